import type { SearchRequest } from '../contract/api/search.ts';
import type { SearchableFile } from '../contract/searchable.ts';
import { corpusOf, type Sources } from './corpus.ts';
import { admitsChunk, admitsFile } from './filters.ts';
import { keywordsOf } from './keywords.ts';
import { findMatches } from './matches.ts';
import { phraseTest } from './phrases.ts';
import type { Query } from './query.ts';
import { select } from './select.ts';
import { cosinesOf } from './signals/meaning.ts';
import { routeFits } from './signals/routes.ts';
import { chunkWords } from './signals/words.ts';

export type RankOptions = Pick<
  SearchRequest,
  'top_k' | 'sparse_weight' | 'dense_weight' | 'group_by_file' | 'max_per_file' | 'explain'
>;

export interface Hit {
  /** The very object that the sources hold. */
  file: SearchableFile;
  /** An index into `file.chunks`. */
  chunk: number;
  score: number;
  sparseRank?: number;
  denseRank?: number;
  /** The values add up to `score`. */
  explanation?: { rule: string; detail: string; value: number }[];
}

/** The best chunks for a query, best first. */
export function rank(query: Query, sources: Sources, options: RankOptions = {}): Hit[] {
  const corpus = corpusOf(sources);
  const keywords = keywordsOf(query.text);
  const words = chunkWords(corpus, keywords, findMatches(corpus, keywords));
  const [cosines, routes] = [cosinesOf(corpus, sources), routeFits(corpus, query.text)];
  const scores = new Float32Array(corpus.chunkCount);
  for (const { file, first } of corpus.entries.filter(
    ({ file, candidate }) => candidate && admitsFile(query.conditions, file),
  )) {
    file.chunks.forEach((chunk, i) => {
      if (!admitsChunk(query.conditions, chunk)) return;
      scores[first + i] =
        (keywords.length === 0 ? 1 : (words[first + i] ?? 0) * (options.sparse_weight ?? 0.5)) +
        5 * ((cosines?.[first + i] ?? 0) || 0) * (options.dense_weight ?? 0.5) +
        20 * (routes?.[first + i] ?? 0);
    });
  }
  const passes = phraseTest(query);
  return select(corpus.entries, scores, {
    count: options.top_k ?? 20,
    perFile: options.max_per_file ?? (options.group_by_file ? 3 : Infinity),
    repeatFactor: 0.5,
    accepts: ({ file }, chunk) =>
      !!file.chunks[chunk] && passes(file.chunks[chunk], () => sources.textOf(file, chunk)),
  }).map(({ entry, chunk, score }) => ({ file: entry.file, chunk, score }));
}
