import { B, K1, rarity } from '../bm25.ts';
import type { Corpus, Entry } from '../corpus.ts';
import type { Keyword } from '../keywords.ts';
import { standings } from '../standings.ts';
import { countIn, HASH_SHIFT, placeIn } from '../terms.ts';

/** A keyword with its postings in each section of the corpus. */
export interface Match {
  keyword: Keyword;
  lists: Uint32Array[];
}

/** What the query's words say of each chunk and each file. */
export interface WordSignals {
  /** For each chunk, BM25. A word counts for more in a doc comment or a declared name. */
  words: Float32Array;
  /** For each file, the best BM25 of its chunks. */
  bestInFile: Float32Array;
  /** The best BM25 of a chunk that may be a hit. */
  best: number;
  /**
   * For each file, its best chunks' BM25, the second at a half, the third at a third and so on. The largest is exact.
   * Another may be too high until `settle` has had its file.
   */
  spread: Float32Array;
  settle: (entry: Entry) => void;
  /** For each file, the summed rarity of the keywords that it has anywhere. */
  coverage: Float32Array;
  /** For each file, the share of the query's identifiers that it has whole. */
  identifiers: Float32Array;
  /** How far the query is in the code's own words: the best BM25, over the summed rarity of its words. */
  literalness: number;
}

/** By the low bits of a posting, how many occurrences it counts as. */
const OCCURRENCES = new Float64Array(1 << HASH_SHIFT).map((_, bits) => countIn(bits) + placeIn(bits));
const SPREAD_CHUNKS = 10;
/** The sum of their shares, and the largest share but the first, each with room for rounding. */
const MOST_SPREAD = 2.93;
const MOST_OF_REST = 0.501;

export function matchesOf(corpus: Corpus, keywords: readonly Keyword[]): Match[] {
  const matches = keywords.map((keyword): Match => ({ keyword, lists: [] }));
  // One section is read at a time, since each may have a database of its own to open.
  for (const section of corpus.sections)
    for (const { keyword, lists } of matches) lists.push(corpus.postings(section, keyword.hash));
  return matches;
}

export function wordSignals(corpus: Corpus, matches: readonly Match[]): WordSignals {
  const { scratch, fileSlots, chunkSlots, admitted, admittedFiles } = corpus;
  const ofFiles = () => scratch.array(Float32Array, fileSlots);
  const words = scratch.array(Float32Array, chunkSlots);
  const columns = {
    words,
    bestInFile: ofFiles(),
    spread: ofFiles(),
    coverage: ofFiles(),
    identifiers: ofFiles(),
  };
  const identifierCount = matches.filter(({ keyword }) => keyword.kind === 'identifier').length;
  const weighed = matches
    .filter(({ keyword }) => keyword.kind !== 'definition')
    .map(({ keyword: { kind, weight }, lists }) => {
      const holders = lists.reduce((sum, { length }) => sum + length, 0);
      const asIdentifier = kind === 'identifier' ? 1 / identifierCount : 0;
      return { kind, lists, asIdentifier, worth: weight * rarity(holders, corpus.chunkCount) };
    });

  const { bestInFile, spread, coverage, identifiers } = columns;
  const bm25 = [scratch.copyOf(OCCURRENCES), K1, B, 1 / corpus.meanLength] as const;
  corpus.sections.forEach(({ block, firstFile, firstChunk }, s) => {
    const own = (column: Float32Array) => column.subarray(firstFile);
    const ofChunks = [block.shapes, block.fileOf, words.subarray(firstChunk)] as const;
    const ofOwnFiles = [own(bestInFile), own(spread), own(coverage), own(identifiers)] as const;
    for (const { lists, worth, asIdentifier } of weighed) {
      const list = lists[s];
      if (list?.length)
        scratch.run(
          'addKeyword',
          list,
          list.length,
          ...ofChunks,
          ...ofOwnFiles,
          ...bm25,
          worth,
          asIdentifier,
        );
    }
  });

  const settle = ({ index, first, end }: Entry) => void (spread[index] = spreadOf(words, first, end));
  // Until here, `spread` has held the sum of all the file's chunks.
  scratch.run('boundSpread', spread, fileSlots, bestInFile, MOST_SPREAD, MOST_OF_REST);
  // Only a file whose bound is above the widest spread so far can be wider.
  const highest = scratch.run('largest', spread, fileSlots, admittedFiles);
  let widest = 0;
  const widen = (lowest: number) => {
    for (const file of scratch.placesAtLeast(spread, admittedFiles, lowest)) {
      if ((spread[file] ?? 0) <= widest) continue;
      settle(corpus.entry(file));
      widest = Math.max(widest, spread[file] ?? 0);
    }
  };
  widen(highest);
  widen(widest);

  const best = scratch.run('largest', words, chunkSlots, admitted);
  const wordsWorth = weighed.reduce((sum, { kind, worth }) => sum + (kind === 'part' ? worth : 0), 0);
  return { ...columns, settle, best, literalness: best / wordsWorth || 0 };
}

/** The places of some chunks by BM25, among all that may be hits. */
export function wordStandings(
  { admitted, scratch }: Corpus,
  words: Float32Array,
  chunks: number[],
): (number | undefined)[] {
  const few = chunks.map((chunk) => words[chunk] ?? 0);
  const lowest = few.reduce((least, value) => (value > 0 && value < least ? value : least), Infinity);
  const places = scratch.placesAtLeast(words, admitted, lowest);
  const rivals = scratch.array(Float32Array, places.length);
  scratch.run('pick', rivals, places.length, words, places);
  return standings(scratch, few, rivals);
}

/** The best scores of one file, in falling order. */
const top = new Float32Array(SPREAD_CHUNKS + 1);

function spreadOf(words: Float32Array, first: number, end: number): number {
  let count = 0;
  for (let chunk = first; chunk < end; chunk++) {
    const score = words[chunk] ?? 0;
    if (score === 0) continue;
    let place = count;
    for (; place > 0 && (top[place - 1] ?? 0) < score; place--) top[place] = top[place - 1] ?? 0;
    top[place] = score;
    if (count < SPREAD_CHUNKS) count++;
  }
  let sum = 0;
  for (let i = 0; i < count; i++) sum += (top[i] ?? 0) / (i + 1);
  return sum;
}
