import { HAS_SYMBOL } from './blocks/shapes.ts';
import type { Corpus } from './corpus.ts';
import type { Query } from './query.ts';
import type { Reason, Scores } from './scores.ts';

const LISTED: Reason = {
  rule: 'filters',
  detail: 'It passes the filters, and there is no word to rank by',
  value: 1,
};

/** Filters alone list a file by its declarations, if it has any, and not by the imports above them. */
export function listing({ admitted, fileSlots, scratch }: Corpus, { phrases }: Query): Scores {
  return {
    ceilings: () => scratch.array(Float32Array, fileSlots).fill(1),
    estimate: () => 1,
    ofChunks({ section: { block, firstChunk }, first, end }) {
      const values = new Float32Array(admitted.subarray(first, end));
      const isDeclared = (value: number, i: number) =>
        value > 0 && ((block.shapes[first - firstChunk + i] ?? 0) & HAS_SYMBOL) !== 0;
      if (phrases.length === 0) values.fill(0, 0, Math.max(0, values.findIndex(isDeclared)));
      return { values, compared: 0 };
    },
    reasons: () => [LISTED],
  };
}
