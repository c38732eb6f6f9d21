import { setImmediate as nextTurn } from 'node:timers/promises';
import type { IndexRequest, IndexResult } from '../../contract/api/indexing.ts';
import type { Rename } from '../../contract/api/project.ts';
import { KindexError } from '../../contract/errors.ts';
import type { UserSettings } from '../../contract/settings/user.ts';
import type { SubKind } from '../../contract/sub-kinds.ts';
import { faultOf } from '../../store/sqlite/faults.ts';
import { OVERRIDES_FILE } from '../../workspace/paths.ts';
import { explainFault } from '../recovery/faults.ts';
import type { Site } from '../site.ts';
import { Storage } from '../storage.ts';
import { compare, type Comparison } from './comparison.ts';
import { Pipeline } from './pipeline.ts';
import type { ParseJob, Prepared } from './prepare.ts';
import { moveOverrides } from './renames.ts';
import { Report } from './report.ts';
import type { RunnerEvents } from './runner.ts';
import { warmUp } from './warm-up.ts';
import { ANYTHING, Watching } from './watching.ts';

export interface IndexerEvents extends RunnerEvents {
  change: () => void;
  indexed: (result: IndexResult) => void;
}

/** Comparing fewer files than this is too quick to hold up a save. */
const FILES_OF_A_SLOW_COMPARISON = 20_000;

/** The requests that change one index. They take and give plain data, so that it can run in another thread. */
export class Indexer {
  private readonly pipeline: Pipeline;
  private readonly activity = { openFiles: new Set<string>(), paused: false };
  private watching: Watching | undefined;
  /** A slow comparison since the last sweep, without the files that it found changed. */
  private settled: Comparison | undefined;

  constructor(
    private readonly site: Site,
    private readonly settings: UserSettings,
    private readonly events: IndexerEvents,
    private readonly filesOfASlowComparison = FILES_OF_A_SLOW_COMPARISON,
  ) {
    this.pipeline = new Pipeline(site, settings, {
      ...events,
      swept: (folders) => {
        this.settled = undefined;
        this.watching?.follow(folders);
      },
    });
  }

  async index(request: IndexRequest): Promise<IndexResult> {
    const { pipeline } = this;
    const { recovery, removal } = pipeline.runner;
    const report = new Report();
    removal.clear();
    pipeline.syncer.forgetFailure();
    try {
      const warn = pipeline.runner.warningIn(report);
      if (request.force && !request.paths) recovery.discardDamaged(warn);
      else recovery.auditIfDoubtful(warn);
    } catch (error) {
      throw explainFault(error, this.site) ?? error;
    }
    await pipeline.write(report, (run) =>
      pipeline.reconcile(run, { ...request, checkSettings: !request.paths }, true),
    );
    return pipeline.syncAndFlush(report);
  }

  /** Brings keywords up to date. Returns why it could not, if the index can still be read as it is. */
  async freshen(): Promise<string | undefined> {
    const { schedule, runner } = this.pipeline;
    const report = new Report();
    // The event of a write that came before this request is delivered by the loop's next turn.
    if (this.watching) await this.watching.delivered.then(() => nextTurn()).then(nextTurn);
    if (!schedule.hasHints && !schedule.isSweepDue && runner.isAtRest()) return undefined;
    runner.removal.clear();
    try {
      await this.pipeline.refresh(report);
      if (report.changed) this.watching?.syncSoon(report);
      return undefined;
    } catch (error) {
      if (!(error instanceof KindexError && faultOf(error.cause))) throw error;
      return (await this.isUpToDate().catch(() => false)) ? undefined : error.message;
    }
  }

  async compare(request: IndexRequest): Promise<Comparison> {
    const { site, settings } = this;
    const storage = Storage.forReading(site);
    try {
      return await compare(
        { site, settings, source: this.pipeline.runner.source, index: storage.current().index },
        request,
      );
    } finally {
      storage.close();
    }
  }

  /** While a watcher takes in each change, a large tree is compared only once from one sweep to the next. */
  async compareInHurry(): Promise<Comparison> {
    if (this.settled && this.watching && !this.activity.paused) return this.settled;
    const comparison = await this.compare({});
    if (comparison.result.skipped >= this.filesOfASlowComparison)
      this.settled = { ...comparison, result: { ...comparison.result, document_info: [] } };
    return comparison;
  }

  async override(paths: string[], subKind: SubKind | undefined): Promise<void> {
    const { pipeline } = this;
    const report = new Report();
    pipeline.runner.removal.clear();
    await pipeline.write(report, async (run) => {
      await run.source.setOverrides(new Map(paths.map((path) => [path, subKind])));
      await pipeline.reconcile(run, { force: true, paths });
    });
    if (this.watching) this.watching.syncSoon(report);
    else await pipeline.syncAndFlush(report);
  }

  async renamed(renames: Rename[]): Promise<void> {
    await this.pipeline.write(new Report(), (run) => moveOverrides(run.source, renames));
    this.hint([OVERRIDES_FILE]);
  }

  /** Analyses unsaved text with the parsers that are already running. */
  prepare(job: ParseJob): Promise<Prepared> {
    return this.pipeline.parsers.prepare(job);
  }

  hint(paths: string[]): void {
    for (const path of paths) {
      if (path === ANYTHING && this.watching) this.watching.awaitEvents();
      else this.pipeline.schedule.hint(path);
    }
    this.watching?.refreshSoon();
  }

  watch(): void {
    const { pipeline } = this;
    const { runner, schedule, parsers } = pipeline;
    runner.removal.clear();
    schedule.watched = true;
    this.watching ??= new Watching(this.site.root, {
      hint: (path) => schedule.hint(path),
      // A search may have taken the hints first.
      refresh: (report) => (schedule.hasHints ? pipeline.refresh(report) : Promise.resolve()),
      flush: async () => {
        const cost = await pipeline.flush();
        // Otherwise each command that starts beside this process would audit the whole index.
        runner.recovery.checkpoint();
        return cost;
      },
      sync: async (report) => {
        if (parsers.isEmpty) await runner.run('vectors', report, (run) => warmUp(run, parsers));
        this.events.indexed(await pipeline.sync(report, this.activity));
      },
      warn: this.events.warning,
    });
  }

  setPaused(paused: boolean): void {
    this.activity.paused = paused;
    this.watching?.setPaused(paused);
  }

  setOpenFiles(paths: string[]): void {
    const { openFiles } = this.activity;
    openFiles.clear();
    for (const path of paths) openFiles.add(path);
  }

  async rebuildDamaged(): Promise<void> {
    if (this.pipeline.runner.recovery.discardDamaged(this.events.warning)) await this.freshen();
  }

  async close(): Promise<void> {
    this.watching?.close();
    await this.pipeline.close();
  }

  /** An index that cannot be written may need no change. */
  private async isUpToDate(): Promise<boolean> {
    const { result, unlinked } = await this.compare({});
    return result.indexed + result.deleted + unlinked === 0;
  }
}
