import type { SearchRequest } from '../contract/api/search.ts';
import { ordinal } from '../contract/order.ts';
import type { SearchableFile } from '../contract/searchable.ts';
import { rarity, saturate } from './bm25.ts';
import type { Catalog } from './catalog.ts';
import { admitsChunk, admitsFile } from './filters.ts';
import { keywordsOf } from './keywords.ts';
import { phraseTest } from './phrases.ts';
import type { Query } from './query.ts';
import { countIn, hashIn, placeIn } from './terms.ts';
import { cosine, quantize, type VectorMatrix } from './vectors.ts';

export interface Sources {
  catalog: Catalog;
  /** Each stands in for the catalog's file of the same path. */
  unsaved?: readonly SearchableFile[] | undefined;
  /** Other connections' files, each with only the chunks that a store proposed. */
  proposed?: readonly SearchableFile[] | undefined;
  vectors?: VectorMatrix | undefined;
  /** The model's vector for `query.text`. Without it, keywords rank alone. */
  queryVector?: Float32Array | undefined;
  /** Asked only when the query has a phrase, for the best candidates first. */
  textOf(file: SearchableFile, chunk: number): string;
}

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
  const { unsaved = [], proposed = [] } = sources;
  const saved = [...sources.catalog.files()].filter(
    ({ path }) => !unsaved.some((file) => file.path === path),
  );
  const keywords = new Map(
    keywordsOf(query.text).map((keyword) => [keyword.hash, { ...keyword, holders: 0 }]),
  );
  const chunks = [...saved, ...unsaved, ...proposed].flatMap((file) =>
    file.chunks.map((summary, chunk) => {
      const matched = summary.terms.filter((term) => keywords.has(hashIn(term)));
      for (const term of matched) {
        const keyword = keywords.get(hashIn(term));
        if (keyword) keyword.holders++;
      }
      return { file, chunk, summary, matched };
    }),
  );
  const meanLength = chunks.reduce((sum, { summary }) => sum + summary.terms.length, 0) / chunks.length;
  const queryVector = sources.queryVector && quantize(sources.queryVector);
  const cosines = queryVector && sources.vectors?.scan(queryVector);
  const passes = phraseTest(query);
  const scored = chunks
    .filter(
      ({ file, summary }) => admitsFile(query.conditions, file) && admitsChunk(query.conditions, summary),
    )
    .map(({ file, chunk, summary, matched }) => {
      const words = matched.reduce((sum, term) => {
        const { weight = 0, holders = 0 } = keywords.get(hashIn(term)) ?? {};
        const strength = saturate(countIn(term) + placeIn(term), summary.terms.length / meanLength);
        return sum + weight * rarity(holders, chunks.length) * strength;
      }, 0);
      const meaning =
        queryVector && summary.vector
          ? cosine(queryVector, summary.vector)
          : (cosines?.[sources.vectors?.rowOf(summary.vectorKey) ?? -1] ?? 0);
      return {
        file,
        chunk,
        score: words * (options.sparse_weight ?? 0.5) + 5 * meaning * (options.dense_weight ?? 0.5),
      };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || ordinal(a.file.path, b.file.path) || a.chunk - b.chunk);
  return scored
    .filter(({ file, chunk }) => query.phrases.length === 0 || passes(sources.textOf(file, chunk)))
    .slice(0, options.top_k ?? 20);
}
