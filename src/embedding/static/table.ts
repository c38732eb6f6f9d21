import type { Embedder } from '../../contract/embedder.ts';
import { normalize } from '../vectors.ts';
import type { Numbers, Tensor } from './safetensors.ts';

/** A static model, as Model2Vec stores one: a vector for each token. */
export interface Table {
  tokenCount: number;
  dimensions: number;
  rows: Numbers;
  /** A factor for each token. */
  weights: Numbers | undefined;
  /** Each token's row, where tokens share rows. */
  mapping: Numbers | undefined;
}

/** How a model reads a text. */
export interface Reading {
  /** Calls `add` with each token of the text. */
  tokenize: (text: string, add: (token: number) => void) => void;
  /** How much a token counts for, given how often it occurs. */
  emphasis: (occurrences: number) => number;
}

// A batch holds the calling thread for some milliseconds.
const BATCH_SIZE = 256;

/** An embedder whose vector for a text is the weighted sum of its tokens' vectors. */
export function tableEmbedder(id: string, table: Table, reading: Reading): Embedder {
  const embed = createPooling(table, reading);
  return {
    id,
    dimensions: table.dimensions,
    batchSize: BATCH_SIZE,
    embedDocuments: (texts, options) =>
      options?.signal?.aborted
        ? Promise.reject(options.signal.reason as Error)
        : Promise.resolve(texts.map(embed)),
    embedQuery: (query) => Promise.resolve(embed(query)),
    close: () => Promise.resolve(),
  };
}

export function tableOf(tensors: Map<string, Tensor>): Table {
  // The second name is that of Sentence Transformers' static models.
  const embeddings = tensors.get('embeddings') ?? tensors.get('embedding.weight');
  const [rowCount, dimensions] = embeddings?.shape ?? [];
  if (!embeddings || !rowCount || !dimensions) {
    throw new Error('it has no table of token vectors, so it is not static. For a transformer, use onnx:');
  }
  const mapping = tensors.get('mapping')?.data;
  const weights = tensors.get('weights')?.data;
  return { tokenCount: mapping?.length ?? rowCount, dimensions, rows: embeddings.data, weights, mapping };
}

/** Counting first means that a repeated token's row is added once, and code repeats most of its tokens. */
function createPooling(table: Table, { tokenize, emphasis }: Reading): (text: string) => Float32Array {
  const { dimensions, rows, weights, mapping } = table;
  const counts = new Uint32Array(table.tokenCount);
  const seen: number[] = [];
  const count = (token: number) => {
    const before = counts[token] ?? 0;
    if (before === 0) seen.push(token);
    counts[token] = before + 1;
  };
  const sum = new Float64Array(dimensions);
  return (text) => {
    tokenize(text, count);
    sum.fill(0);
    for (const token of seen) {
      const factor = emphasis(counts[token] ?? 0) * (weights?.[token] ?? 1);
      addRow(sum, rows, (mapping?.[token] ?? token) * dimensions, factor);
      counts[token] = 0;
    }
    seen.length = 0;
    return normalize(new Float32Array(sum));
  };
}

function addRow(sum: Float64Array, rows: Numbers, start: number, factor: number): void {
  for (let i = 0; i < sum.length; i++) sum[i] = (sum[i] ?? 0) + factor * (rows[start + i] ?? 0);
}
