import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { assetPath } from '../../assets.ts';
import type { ProjectSettings } from '../../contract/settings/project.ts';
import { keysRead, wordOfKey } from '../../store/sqlite/readers.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import { channelOver } from './channel.ts';
import { inPasses, type LinkRun, storeLinked } from './link-passes.ts';
import type { Linked } from './linker.ts';

/** Beyond this, the one thread that writes cannot keep up. */
const MAX_THREADS = 3;
/** V8 lets a heap with a higher limit grow to four times what it holds. A thread that needs more fails. */
const HEAP = { maxOldGenerationSizeMb: 512 };
/** Few, so that the threads end a pass together even where its files are long. */
const FILES_PER_MESSAGE = 8;
/** Each thread has messages queued, so that it does not idle while this thread writes. */
const MESSAGES_PER_THREAD = 6;
/** Each commit writes the pages of the indexes again, so a large run commits less often. */
const LARGE_TRANSACTION_MS = 400;

export interface LinkThreadStart {
  file: string;
  settings: ProjectSettings;
}

export interface LinkThread {
  link(rows: FileRow[]): Linked[];
  /** Drops what it remembers of derived facts that have changed. */
  forget(keys: string[]): void;
  close(): void;
}

/** Ends early if a thread fails. The caller links the rest, and so meets a lasting fault itself. */
export async function linkInThreads(
  run: LinkRun,
  settings: ProjectSettings,
  advance: (count: number) => void,
): Promise<void> {
  const { index } = run;
  const threads = startLinkThreads({ file: index.database.file, settings });
  let hasFailed = false;

  async function pass(): Promise<boolean> {
    // A thread may have read one of these before it changed, so a file that read one is linked again.
    const changed = new Map<string, string>();
    const waiting: Linked[] = [];
    let [last, committed] = ['', performance.now()];
    const commit = () => {
      index.database.write(() => {
        for (const { row, derived } of waiting)
          for (const key of index.facts.replace(row.id, 'derived', derived)) changed.set(wordOfKey(key), key);
        const current = waiting.filter(({ reads }) => !keysRead(reads).some((key) => changed.has(key)));
        storeLinked(run, current);
      });
      advance(waiting.splice(0).length);
      committed = performance.now();
    };
    const work = async ({ link }: (typeof threads)[number]) => {
      for (let rows; !hasFailed && (rows = index.unlinked(FILES_PER_MESSAGE, last)).length > 0;) {
        last = rows.at(-1)?.path ?? last;
        const results = await link(rows).catch(() => undefined);
        run.signal.throwIfAborted();
        if (!results) hasFailed = true;
        waiting.push(...(results ?? []));
        if (performance.now() - committed > LARGE_TRANSACTION_MS) commit();
      }
    };
    const outcomes = await Promise.allSettled(
      threads.flatMap((thread) => Array.from({ length: MESSAGES_PER_THREAD }, () => work(thread))),
    );
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    commit();
    await Promise.all(
      threads.map(({ forget }) => forget([...changed.values()]).catch(() => (hasFailed = true))),
    );
    return hasFailed;
  }

  try {
    await inPasses(run, pass);
  } finally {
    await Promise.all(threads.map(({ stop }) => stop()));
  }
}

/** Worker threads that link files, each with its own connection to the index. */
function startLinkThreads(start: LinkThreadStart) {
  return Array.from({ length: Math.min(availableParallelism(), MAX_THREADS) }, () => {
    const worker = new Worker(assetPath('link-worker.js'), {
      workerData: start,
      execArgv: [],
      resourceLimits: HEAP,
    });
    const thread = createBirpc<LinkThread>({}, channelOver(worker));
    // Without this, a call to a thread that has died would wait for ever.
    void once(worker, 'exit')
      .catch(() => undefined)
      .finally(() => thread.$close());
    const stop = () =>
      thread
        .close()
        .catch(() => undefined)
        .finally(() => worker.terminate());
    return { link: thread.link, forget: thread.forget, stop };
  });
}
