import type { Linked } from './linker.ts';
import type { Run } from './run.ts';

/** A derived fact rests on only a few others, so a few passes find them all. */
const MAX_PASSES = 50;

export type LinkRun = Pick<Run, 'index' | 'signal' | 'progress' | 'warn'>;

/** Runs passes until no file is left to link, or one gives true. */
export async function inPasses({ index }: LinkRun, pass: () => Promise<unknown>): Promise<void> {
  for (let count = 1; index.countUnlinked() > 0; count++) {
    if (count > MAX_PASSES)
      throw new Error(`Linking does not converge: ${index.unlinked(1)[0]?.path} keeps changing.`);
    if (await pass()) return;
  }
}

/** Stores all but the derived facts. */
export function storeLinked({ index, warn }: LinkRun, results: Linked[]): void {
  for (const { row, links, graph, warning } of results) {
    if (warning) warn(warning);
    index.markLinked(row);
    index.graph.put(row.id, graph);
    if (links) index.putLinks(row, links);
  }
  for (const { row, reads } of results.toSorted((a, b) => a.row.id - b.row.id))
    index.facts.readers.put(row.id, reads);
}
