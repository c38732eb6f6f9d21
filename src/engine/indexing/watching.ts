import { messageOf } from '../../contract/errors.ts';
import { Watcher } from '../../workspace/watcher.ts';
import { limitHeapGrowth } from './heap-growth.ts';
import { Report } from './report.ts';

export interface WatchedWork {
  hint: (path: string) => void;
  refresh: (report: Report) => Promise<void>;
  sync: (report: Report) => Promise<void>;
  /** Writes `local-index.json`, and gives the milliseconds that it took. */
  flush: () => Promise<number>;
  warn: (message: string) => void;
}

/** Lets the several events of one save arrive. */
const GATHER_MS = 10;
/** File events can be lost, so the tree is swept this often even if no search asks for it. */
const SAFETY_SWEEP_MS = 10 * 60_000;
/** Writing `local-index.json` costs more as the index grows, so it is done for several saves at once. */
const FLUSH_MS = { least: 250, timesItsCost: 30 };
const RETRY_MS = { first: 2000, last: 60_000 };
/** The hint that stands for any change. */
export const ANYTHING = '';

/** Decides when a watched index works: soon after a change, now and then without one, and again after a failure. */
export class Watching {
  /** Resolves when every change that came before a call of `awaitEvents` has become a hint. */
  delivered: Promise<unknown> = Promise.resolve();
  private readonly watcher: Watcher;
  private readonly safetySweep: NodeJS.Timeout;
  private refreshTimer: NodeJS.Timeout | undefined;
  private retryTimer: NodeJS.Timeout | undefined;
  private flushTimer: NodeJS.Timeout | undefined;
  private flushMs = FLUSH_MS.least;
  private retryMs = RETRY_MS.first;
  private refreshing = false;
  private refreshWanted = false;
  private restUntil = 0;
  private syncing = false;
  private unsynced: Report | undefined;
  private syncAlways = true;
  private lastProblem: string | undefined;
  private state: 'running' | 'paused' | 'closed' = 'running';

  constructor(
    root: string,
    private readonly work: WatchedWork,
  ) {
    limitHeapGrowth();
    this.watcher = new Watcher(root, {
      onHint: (path) => this.notice(path),
      onWarning: (message) => this.complain(message),
    });
    this.safetySweep = setInterval(() => this.catchUp(), SAFETY_SWEEP_MS);
    this.catchUp();
  }

  follow(folders: string[]): void {
    if (this.state !== 'closed' && this.watcher.follow(folders)) this.notice(ANYTHING);
  }

  /** Waits for the events of changes that were just made. Where events cannot be relied on, it asks for a sweep. */
  awaitEvents(): void {
    this.delivered = this.delivered.then(async () => {
      if (!(await this.watcher.barrier())) this.notice(ANYTHING);
    });
  }

  refreshSoon(): void {
    this.refreshWanted = true;
    if (this.state !== 'running' || this.refreshing) return;
    const delay = Math.max(GATHER_MS, this.restUntil - performance.now());
    this.refreshTimer ??= setTimeout(() => void this.refresh(), delay);
  }

  syncSoon(report: Report): void {
    this.unsynced = this.unsynced?.including(report) ?? report;
    this.flushSoon();
    if (!this.syncing) void this.sync();
  }

  setPaused(paused: boolean): void {
    if (this.state === 'closed') return;
    this.state = paused ? 'paused' : 'running';
    if (!paused) this.catchUp();
  }

  close(): void {
    this.state = 'closed';
    this.watcher.close();
    for (const timer of [this.safetySweep, this.refreshTimer, this.retryTimer, this.flushTimer])
      clearTimeout(timer);
  }

  private notice(path: string): void {
    this.work.hint(path);
    this.refreshSoon();
  }

  /** Sweeps and syncs even if nothing changed here, since another process may have left work. */
  private catchUp(): void {
    this.syncAlways = true;
    this.notice(ANYTHING);
  }

  private async refresh(): Promise<void> {
    this.refreshTimer = undefined;
    if (this.state !== 'running') return;
    const report = new Report();
    const started = performance.now();
    this.refreshing = true;
    this.refreshWanted = false;
    try {
      await this.work.refresh(report);
      if (report.changed || this.syncAlways) this.syncSoon(report);
      // A stream of events that change nothing, as from a build's log, must not keep a core busy.
      const idleCost = report.changed ? 0 : performance.now() - started;
      this.restUntil = performance.now() + Math.min(idleCost * 10, 1000);
    } catch (error) {
      this.fail(error);
    }
    this.refreshing = false;
    this.resume();
  }

  private resume(): void {
    if (this.refreshWanted) this.refreshSoon();
  }

  private async sync(): Promise<void> {
    this.syncing = true;
    while (this.unsynced && this.state === 'running') {
      const report = this.unsynced;
      this.unsynced = undefined;
      this.syncAlways = false;
      try {
        await this.work.sync(report);
        this.retryMs = RETRY_MS.first;
        this.lastProblem = undefined;
      } catch (error) {
        this.fail(error);
      }
      this.flushSoon();
    }
    this.syncing = false;
  }

  private flushSoon(): void {
    if (this.state !== 'closed') this.flushTimer ??= setTimeout(() => void this.flush(), this.flushMs);
  }

  private async flush(): Promise<void> {
    this.flushTimer = undefined;
    try {
      const cost = await this.work.flush();
      if (cost > 0) this.flushMs = Math.max(FLUSH_MS.least, cost * FLUSH_MS.timesItsCost);
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    if (this.state === 'closed') return;
    this.complain(messageOf(error));
    clearTimeout(this.retryTimer);
    this.retryTimer = setTimeout(() => this.catchUp(), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, RETRY_MS.last);
  }

  private complain(problem: string): void {
    if (problem !== this.lastProblem) this.work.warn(problem);
    this.lastProblem = problem;
  }
}
