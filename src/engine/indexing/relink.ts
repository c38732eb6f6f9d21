import { setImmediate as breathe } from 'node:timers/promises';
import type { ProjectSettings } from '../../contract/settings/project.ts';
import { inPasses, type LinkRun, storeLinked } from './link-passes.ts';
import { linkInThreads } from './link-threads.ts';
import { LARGE_RUN_FILES, TRANSACTION_MS } from './run.ts';

const BATCH_FILES = 200;

/** Links each file that changed, and each that read a fact that changed, until none is left. */
export async function relink(run: LinkRun, settings: ProjectSettings): Promise<void> {
  const { index } = run;
  let left = index.countUnlinked();
  let [done, total] = [0, left];
  const advance = (count: number) => {
    done += count;
    // Files that are linked again add to the work, so that the progress does not rest at its end.
    if (done >= total) total = done + index.countUnlinked();
    run.progress({ phase: 'linking', done, total });
  };

  // A thread that runs out of memory has got somewhere first, and new ones go on from there.
  for (let before = Infinity; left >= LARGE_RUN_FILES && left < before;) {
    index.graph.dropIndexesIfEmpty();
    await linkInThreads(run, settings, advance);
    [before, left] = [left, index.countUnlinked()];
  }
  if (left === 0) return;
  const { Linker } = await import('./linker.ts');
  await index.facts.remembering(async (find) => {
    const linker = new Linker(index, settings, find);
    await inPasses(run, async () => {
      let last = '';
      for (
        let rows = index.unlinked(BATCH_FILES);
        rows.length > 0;
        rows = index.unlinked(BATCH_FILES, last)
      ) {
        run.signal.throwIfAborted();
        const deadline = performance.now() + TRANSACTION_MS;
        const count = index.database.write(() => {
          const stop = rows.findIndex((row) => {
            const linked = linker.link(row);
            storeLinked(run, [linked]);
            index.facts.replace(row.id, 'derived', linked.derived);
            return performance.now() > deadline;
          });
          return stop < 0 ? rows.length : stop + 1;
        });
        last = rows[count - 1]?.path ?? last;
        advance(count);
        await breathe();
      }
    });
  });
}
