import type { SparseVector } from '../../contract/embedder.ts';
import { normalize } from '../vectors.ts';
import type { Pooling } from './settings.ts';

interface Output {
  shape: readonly number[];
  data: Float32Array;
}

/** What a model gave for one text, by name and in the model's own order. */
export type Outputs = Map<string, Output>;

/** A model that pools by itself is trusted; otherwise its tokens' states are pooled here. */
export function denseVector(outputs: Outputs, pooling: Pooling): Float32Array {
  const states = outputs.get('sentence_embedding') ?? firstOf(outputs);
  if (!states || outputs.has('logits')) throw new Error('it gives scores, not vectors, so it is no embedder');
  const rows = rowsOf(states);
  const pooled = { mean: rows, first: rows.slice(0, 1), last: rows.slice(-1) }[pooling];
  return normalize(combine(pooled, (sum, value) => sum + value));
}

export function relevance(outputs: Outputs): number {
  const [first, second, third] = firstOf(outputs)?.data ?? [];
  if (first === undefined || third !== undefined) throw new Error('it gives no score, so it is no reranker');
  // A model with two classes scores "not relevant" and then "relevant".
  return second === undefined ? first : second - first;
}

/** SPLADE: each term of the vocabulary weighs log(1 + its highest score at any position), if that is positive. */
export function sparseVector(outputs: Outputs, vocabularySize: number): SparseVector {
  const scores = firstOf(outputs);
  if (scores?.shape.length !== 3 || (scores.shape.at(-1) ?? 0) < vocabularySize) {
    throw new Error('it does not score each term of its vocabulary, so it is no SPLADE model');
  }
  const vector: SparseVector = { indices: [], values: [] };
  combine(rowsOf(scores), Math.max).forEach((highest, term) => {
    if (highest <= 0) return;
    vector.indices.push(term);
    vector.values.push(Math.log1p(highest));
  });
  return vector;
}

function firstOf(outputs: Outputs): Output | undefined {
  return [...outputs.values()][0];
}

function rowsOf({ shape, data }: Output): Float32Array[] {
  const width = shape.at(-1) ?? 1;
  return Array.from({ length: data.length / width }, (_, row) =>
    data.subarray(row * width, (row + 1) * width),
  );
}

/** Folds each column, from zero. */
function combine(rows: Float32Array[], fold: (soFar: number, value: number) => number): Float32Array {
  const result = new Float32Array(rows[0]?.length ?? 0);
  for (const row of rows) for (let i = 0; i < row.length; i++) result[i] = fold(result[i] ?? 0, row[i] ?? 0);
  return result;
}
