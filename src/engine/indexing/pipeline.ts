import type { IndexResult } from '../../contract/api/indexing.ts';
import { messageOf } from '../../contract/errors.ts';
import type { UserSettings } from '../../contract/settings/user.ts';
import { choicesOf, remember } from '../choices.ts';
import { keepsVanishing } from '../recovery/faults.ts';
import { ATTEMPTS } from '../recovery/recovery.ts';
import type { Site } from '../site.ts';
import type { Activity } from './embed.ts';
import { writeLocalIndex } from './local-index.ts';
import { ParserPool } from './parser-pool.ts';
import { reconcile, type ReconcileRequest } from './reconcile.ts';
import { Report } from './report.ts';
import type { Run } from './run.ts';
import { Runner, type RunnerEvents } from './runner.ts';
import { SweepSchedule } from './sweep-schedule.ts';
import { Syncer } from './syncer.ts';

export interface PipelineEvents extends RunnerEvents {
  change: () => void;
  /** A sweep has listed these folders. */
  swept: (folders: string[]) => void;
}

/** The note that an index has been compared with its whole source at least once. */
const SWEPT = 'swept';
const LAST_WRITE_PATIENCE_MS = 5000;

/** The stages of a folder's run: reconcile keywords and links, sync vectors and Qdrant, write `local-index.json`. */
export class Pipeline {
  readonly runner: Runner;
  readonly syncer: Syncer;
  readonly parsers = new ParserPool();
  readonly schedule = new SweepSchedule();
  private announced = '';
  private localIndexLags = false;

  constructor(
    private readonly site: Site,
    private readonly settings: UserSettings,
    private readonly events: PipelineEvents,
  ) {
    this.runner = new Runner(site, settings, events);
    this.syncer = new Syncer(settings);
  }

  /** Runs a step under the write lock. It may be started again, so only its last attempt is counted. */
  async write(report: Report, step: (run: Run) => Promise<void>): Promise<void> {
    const attempt = await this.runner.run('write', report, async (run) => {
      const counted = new Report();
      await step({ ...run, report: counted });
      return counted;
    });
    report.including(attempt);
  }

  /** With `remembering`, the index keeps the user's choices for later runs. */
  async reconcile(run: Run, request: ReconcileRequest, remembering = false): Promise<void> {
    const finished = this.schedule.start();
    this.localIndexLags = true;
    const { whole, folders } = await reconcile(run, request, this.parsers);
    if (remembering) remember(['store', 'repoUrl', 'projectId'], this.settings, run.index);
    finished({ swept: whole, changed: run.report.changed });
    if (whole) {
      run.index.notes.set(SWEPT, 1);
      this.events.swept(folders);
    }
    this.parsers.rest();
    this.announce(run);
  }

  /** Reconciles the hinted files, or the whole source if a sweep is due. */
  refresh(report: Report): Promise<void> {
    return this.write(report, (run) => {
      const hints = this.schedule.takeHints();
      return this.reconcile(run, { hints: isSwept(run) ? hints : undefined }, this.schedule.watched);
    });
  }

  /** An index that was lost since its sweep is filled first. Syncing it empty would empty Qdrant too. */
  async sync(report: Report, activity?: Activity, attempt = 1): Promise<IndexResult> {
    const result = await this.runner.run('vectors', report, async (run) => {
      if (!isSwept(run)) return undefined;
      await this.syncer.sync(run, activity);
      this.localIndexLags = true;
      this.announce(run);
      return report.result(choicesOf(this.site, this.settings, run.index).store);
    });
    if (result) return result;
    if (attempt === ATTEMPTS) throw keepsVanishing(this.site);

    const again = new Report();
    again.warnings.push(...report.warnings);
    await this.write(again, (run) => this.reconcile(run, {}, true));
    return this.sync(again, activity, attempt + 1);
  }

  async syncAndFlush(report: Report): Promise<IndexResult> {
    const result = await this.sync(report).catch(async (error: unknown) => {
      // The first failure is the one to show.
      await this.flush().catch(() => undefined);
      throw error;
    });
    await this.flush();
    return result;
  }

  /** Writes `local-index.json`. Gives the milliseconds that it took, less any wait for the lock. */
  async flush(signal?: AbortSignal): Promise<number> {
    if (!this.localIndexLags || this.runner.removal.isSet) return 0;
    const timedWrite = (run: Run) => {
      const started = performance.now();
      const wrote = writeLocalIndex(run);
      // Not after the lock's release, by when a sync or a save may have set it again.
      this.localIndexLags = false;
      return wrote ? performance.now() - started : 0;
    };
    return this.runner.run('write', new Report(), timedWrite, signal);
  }

  async close(): Promise<void> {
    const aborted = this.runner.abort();
    this.parsers.close();
    await aborted;
    await this.syncer.close();
    await this.flush(AbortSignal.timeout(LAST_WRITE_PATIENCE_MS)).catch((error: unknown) => {
      this.events.warning(`local-index.json lags until the next run. ${messageOf(error)}`);
    });
    this.runner.close();
  }

  /** Another process's change is announced too, when the same file event brings this one here. */
  private announce({ index }: Run): void {
    const state = `${index.id} ${index.revision} ${index.countActive()}`;
    if (state !== this.announced) this.events.change();
    this.announced = state;
  }
}

function isSwept({ index }: Run): boolean {
  return index.notes.number(SWEPT) === 1;
}
