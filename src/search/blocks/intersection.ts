import { chunkIn } from './postings.ts';

/** The chunks that are in every one of the lists, which must be at least one. */
export function chunksInAll(lists: readonly Uint32Array[]): number[] {
  const [shortest = new Uint32Array(), ...others] = lists.toSorted((a, b) => a.length - b.length);
  const finders = others.map(seeker);
  const chunks: number[] = [];
  for (let i = 0; i < shortest.length; i++) {
    const chunk = chunkIn(shortest[i] ?? 0);
    if (finders.every((find) => find(chunk) !== undefined)) chunks.push(chunk);
  }
  return chunks;
}

/** Gives the posting that a chunk has in a list. The chunks must be asked for in rising order. */
export function seeker(postings: Uint32Array): (chunk: number) => number | undefined {
  let at = 0;
  return (chunk) => {
    // Strides that double pass a long stretch in few steps.
    for (let stride = 1; at < postings.length && chunkIn(postings[at] ?? 0) < chunk;) {
      const isBefore = at + stride < postings.length && chunkIn(postings[at + stride] ?? 0) < chunk;
      at += isBefore ? stride : 1;
      stride = isBefore ? 2 * stride : 1;
    }
    return at < postings.length && chunkIn(postings[at] ?? 0) === chunk ? postings[at] : undefined;
  };
}
