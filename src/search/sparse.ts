import type { SparseVector } from '../contract/embedder.ts';
import { saturate } from './bm25.ts';
import { keywordsOf } from './keywords.ts';
import type { Query } from './query.ts';
import { countIn, hashIn, hashOf, placeIn } from './terms.ts';
import { stemsOf, wordsOf } from './words.ts';

/** Stands in for the mean, so that a stored vector does not depend on the other chunks. */
const TYPICAL_TERMS = 60;

/** A chunk's BM25 weights for a store that applies IDF itself. The words of its path count as well. */
export function sparseVector(terms: Uint32Array, path = ''): SparseVector {
  const weights = new Map<number, number>();
  for (const term of terms) {
    weights.set(hashIn(term), saturate(countIn(term) + placeIn(term), terms.length / TYPICAL_TERMS));
  }
  for (const hash of new Set(wordsOf(path).flatMap(stemsOf).map(hashOf))) {
    weights.set(hash, (weights.get(hash) ?? 0) + 0.5);
  }
  return asVector(weights);
}

/** The counterpart of `sparseVector`. It is empty for a query without words. */
export function sparseQuery(query: Query): SparseVector {
  return asVector(new Map(keywordsOf(query.text).map(({ hash, weight }) => [hash, weight])));
}

function asVector(weights: Map<number, number>): SparseVector {
  const entries = [...weights].sort(([a], [b]) => a - b);
  return { indices: entries.map(([index]) => index), values: entries.map(([, value]) => value) };
}
