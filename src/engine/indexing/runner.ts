import pLimit from 'p-limit';
import type { Progress } from '../../contract/api/indexing.ts';
import type { UserSettings } from '../../contract/settings/user.ts';
import { faultOf } from '../../store/sqlite/faults.ts';
import type { IndexWriter } from '../../store/sqlite/index-writer.ts';
import { withLock } from '../../store/sqlite/lock.ts';
import type { DocumentSource } from '../../workspace/source.ts';
import { indexPath, type Site, sourceOf } from '../site.ts';
import { explainFault, Storage, type Stores } from '../storage.ts';
import type { Report } from './report.ts';
import type { Run } from './run.ts';

/** Keywords and vectors have a lock each, so that a save never waits for a slow model or service. */
export type LockName = 'write' | 'vectors';

export interface RunnerEvents {
  progress: (progress: Progress) => void;
  warning: (message: string) => void;
}

const ATTEMPTS = 3;

/** Gives a step the stores under a lock, and starts it again if they turn out corrupt or are removed. */
export class Runner {
  readonly source: DocumentSource;
  private readonly storage: Storage<IndexWriter>;
  private readonly queues = { write: pLimit(1), vectors: pLimit(1) };
  private readonly closing = new AbortController();
  private shown: { progress: Progress; lock: LockName } | undefined;

  constructor(
    private readonly site: Site,
    private readonly settings: UserSettings,
    private readonly events: RunnerEvents,
  ) {
    this.source = sourceOf(site);
    this.storage = Storage.forWriting(site);
  }

  run<Result>(
    lock: LockName,
    report: Report,
    step: (run: Run) => Promise<Result> | Result,
    signal = this.closing.signal,
  ): Promise<Result> {
    const { site, settings, source } = this;
    const progress = (progress: Progress) => this.show(lock, progress);
    const warn = (message: string) => {
      report.warnings.push(message);
      this.events.warning(message);
    };
    const options = { signal, onWait: () => progress({ phase: 'waiting', done: 0, total: 0 }) };

    return this.queues[lock](async () => {
      try {
        return await this.recovering(warn, signal, (stores) =>
          withLock(indexPath(site, `${lock}.lock`), options, () =>
            step({ ...stores, site, settings, source, report, signal, progress, warn }),
          ),
        );
      } finally {
        if (this.shown?.lock === lock) this.show(lock, { phase: 'idle', done: 0, total: 0 });
      }
    });
  }

  /** Deletes a database that a reader found corrupt. */
  discardCorrupt(warn = this.events.warning): void {
    warn(`The index in ${indexPath(this.site)} was corrupt, and is being rebuilt. Overrides are kept.`);
    this.storage.discardCorrupt();
  }

  /** Stops the steps under way, and waits until they have. */
  async abort(): Promise<void> {
    this.closing.abort();
    await Promise.all(Object.values(this.queues).map((queue) => queue(() => undefined)));
  }

  close(): void {
    this.storage.close();
  }

  private async recovering<Result>(
    warn: (message: string) => void,
    signal: AbortSignal,
    work: (stores: Stores<IndexWriter>) => Promise<Result>,
  ): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted();
      let stores: Stores<IndexWriter> | undefined;
      try {
        stores = this.storage.current();
        const result = await work(stores);
        if (this.storage.holds(stores) || attempt === ATTEMPTS) return result;
      } catch (error) {
        const removed = stores !== undefined && !this.storage.holds(stores);
        const corrupt = !removed && faultOf(error) === 'corrupt';
        if (attempt === ATTEMPTS || !(removed || corrupt)) throw explainFault(error, this.site) ?? error;
        if (corrupt) this.discardCorrupt(warn);
      }
    }
  }

  /** Keywords matter most, so their progress is not drawn over by that of vectors. */
  private show(lock: LockName, progress: Progress): void {
    if (lock === 'vectors' && this.shown?.lock === 'write') return;
    this.shown = progress.phase === 'idle' ? undefined : { progress, lock };
    this.events.progress(progress);
  }
}
