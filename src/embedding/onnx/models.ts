import type { Embedder, Reranker, SparseEncoder } from '../../contract/embedder.ts';
import type { ModelSource } from '../names.ts';
import type { LoadOptions } from '../options.ts';
import { promptsFor } from '../prompts.ts';
import { startModel } from './thread.ts';

const BATCH_SIZE = 16;
const TRIAL = 'kindex';

export async function loadOnnxEmbedder(source: ModelSource, options: LoadOptions): Promise<Embedder> {
  const { id, trial, each, close } = await startModel(source, (model) => model.embed(TRIAL), options);
  const prompts = promptsFor(id);
  return {
    id,
    dimensions: trial.length,
    batchSize: BATCH_SIZE,
    embedDocuments: (texts, { signal } = {}) =>
      each(texts, (model, text) => model.embed(prompts.document + text), signal),
    async embedQuery(query, { signal } = {}) {
      const [vector] = await each([query], (model, text) => model.embed(prompts.query + text), signal);
      return vector as Float32Array;
    },
    close,
  };
}

export async function loadOnnxReranker(source: ModelSource, options: LoadOptions): Promise<Reranker> {
  const { each, close } = await startModel(source, (model) => model.score(TRIAL, TRIAL), options);
  return { score: (query, texts) => each(texts, (model, text) => model.score(query, text)), close };
}

export async function loadOnnxSparseEncoder(
  source: ModelSource,
  options: LoadOptions,
): Promise<SparseEncoder> {
  const { id, each, close } = await startModel(source, (model) => model.expand(TRIAL), options);
  return { id, encode: (texts) => each(texts, (model, text) => model.expand(text)), close };
}
