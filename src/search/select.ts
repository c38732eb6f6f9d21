import TinyQueue from 'tinyqueue';
import { ordinal } from '../contract/order.ts';
import type { SearchableChunk, SearchableFile } from '../contract/searchable.ts';
import type { Entry } from './corpus.ts';

export interface Selection {
  entry: Entry;
  /** An index into the file's chunks. */
  chunk: number;
  /** The chunk's score, less what it loses for following other hits of its file. */
  score: number;
}

export interface SelectionRules {
  count: number;
  perFile: number;
  /** What each further hit from a file keeps of the one before. */
  repeatFactor: number;
  /** The last word on a chunk. It may be slow, so it is asked only of one that would otherwise be next. */
  accepts: (file: SearchableFile, summary: SearchableChunk, chunk: number) => boolean;
}

/** One file's offer: its best chunk that has not been looked at. */
interface Offer {
  entry: Entry;
  score: number;
  /** The chunks still to look at, best last. Most files never reach the front, so it is made late. */
  waiting?: number[];
  taken?: SearchableChunk[];
}

/** Picks the best chunks among those with a positive score. Ties go by path, then by line. */
export function select(entries: readonly Entry[], scores: Float32Array, rules: SelectionRules): Selection[] {
  const offers: Offer[] = [];
  for (const entry of entries) {
    let score = 0;
    for (let chunk = entry.first; chunk < entry.end; chunk++) score = Math.max(score, scores[chunk] ?? 0);
    if (score > 0) offers.push({ entry, score });
  }

  const queue = new TinyQueue(offers, bestFirst);
  const selected: Selection[] = [];
  for (let offer = queue.pop(); offer && selected.length < rules.count; offer = queue.pop()) {
    const { entry, score, waiting = chunksWorstFirst(entry, scores), taken = [] } = offer;
    const chunk = waiting.pop() ?? 0;
    const summary = entry.file.chunks[chunk];
    if (
      summary &&
      !taken.some((other) => showsTheSame(summary, other)) &&
      rules.accepts(entry.file, summary, chunk)
    ) {
      selected.push({ entry, chunk, score });
      taken.push(summary);
    }
    const next = waiting.at(-1);
    if (next === undefined || taken.length >= rules.perFile) continue;
    queue.push({
      entry,
      waiting,
      taken,
      score: (scores[entry.first + next] ?? 0) * rules.repeatFactor ** taken.length,
    });
  }
  return selected;
}

function bestFirst(a: Offer, b: Offer): number {
  const [x, y] = [a.entry, b.entry];
  return (
    b.score - a.score ||
    ordinal(x.file.path, y.file.path) ||
    ordinal(x.file.repoUrl, y.file.repoUrl) ||
    x.index - y.index
  );
}

function chunksWorstFirst({ file, first }: Entry, scores: Float32Array): number[] {
  return file.chunks
    .map(({ startLine }, chunk) => ({ chunk, startLine, score: scores[first + chunk] ?? 0 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => a.score - b.score || b.startLine - a.startLine || b.chunk - a.chunk)
    .map(({ chunk }) => chunk);
}

/**
 * A structured chunk describes lines that a raw one quotes, and embedded code is in its container's chunk too.
 * Neighbours of one sort may meet on a line and still hold different text.
 */
function showsTheSame(a: SearchableChunk, b: SearchableChunk): boolean {
  const sharedLines = Math.min(a.endLine, b.endLine) - Math.max(a.startLine, b.startLine) + 1;
  const sameSort = a.structured === b.structured && a.language === b.language;
  return sharedLines > (sameSort ? 1 : 0);
}
