import type { Entry } from './corpus.ts';
import { type Rule, RULES } from './rules.ts';

export interface Reason {
  rule: string;
  detail: string;
  value: number;
}

/** How the files of a corpus score for one query, in three steps that are ever dearer and ever more exact. */
export interface Scores {
  /** For each admitted file, a figure that its estimate is not above. Zero means that it has no hit. */
  ceilings(): Float32Array;
  /** The score of a file's best chunk. Without a model it is exact, and with one it is seldom too low. */
  estimate(entry: Entry): number;
  /** For a file that has been estimated: the exact score of each chunk, and how many vectors were compared for them. */
  ofChunks(entry: Entry): { values: Float32Array; compared: number };
  /** The parts of a chunk's score, which add up to it. */
  reasons(entry: Entry, chunk: number): Reason[];
}

export function reason(rule: Rule, value: number): Reason {
  return { rule, detail: RULES[rule].detail, value };
}
