import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { assetPath } from '../../assets.ts';
import type { Embedder, Reranker, SparseEncoder } from '../../contract/embedder.ts';
import { type Layout, modelFiles, unusable } from '../files/model-files.ts';
import type { ModelSource } from '../names.ts';
import type { LoadOptions } from '../options.ts';
import { promptsFor } from '../prompts.ts';
import type { OnnxWorker, Task } from './onnx-worker.ts';
import { POOLING_FILE, TOKENIZER_SETTINGS_FILE } from './settings.ts';

const LAYOUT: Layout = {
  description: 'an ONNX model',
  weights: ['onnx/model_quantized.onnx', 'onnx/model.onnx', 'model_quantized.onnx', 'model.onnx'],
  optional: [TOKENIZER_SETTINGS_FILE, POOLING_FILE],
};
const BATCH_SIZE = 16;

export async function loadOnnxEmbedder(source: ModelSource, options: LoadOptions): Promise<Embedder> {
  const { id, width, each, close } = await startModel(source, 'embed', options);
  const prompts = promptsFor(id);
  return {
    id,
    dimensions: width,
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
  const { each, close } = await startModel(source, 'score', options);
  return { score: (query, texts) => each(texts, (model, text) => model.score(query, text)), close };
}

export async function loadOnnxSparseEncoder(
  source: ModelSource,
  options: LoadOptions,
): Promise<SparseEncoder> {
  const { id, each, close } = await startModel(source, 'expand', options);
  return { id, encode: (texts) => each(texts, (model, text) => model.expand(text)), close };
}

async function startModel(source: ModelSource, task: Task, options: LoadOptions) {
  const files = await modelFiles(source, LAYOUT, options);
  // The parent's flags are not passed on: some, such as --input-type, stop a worker from starting.
  const worker = new Worker(assetPath('onnx-worker.js'), { execArgv: [] });
  const rpc = createBirpc<OnnxWorker>(
    {},
    { post: (data) => worker.postMessage(data), on: (receive) => worker.on('message', receive), timeout: -1 },
  );
  worker.on('error', (error) => rpc.$close(error));
  worker.on('exit', () => rpc.$close(new Error('it was closed')));
  const close = async () => void (await worker.terminate());

  let pending = 0;
  /** An idle model does not keep the process alive. */
  async function call<Result>(work: () => Promise<Result>): Promise<Result> {
    if (pending++ === 0) worker.ref();
    try {
      return await work();
    } catch (cause) {
      throw unusable(source, files.folder, cause);
    } finally {
      if (--pending === 0) worker.unref();
    }
  }

  /**
   * One text at a time. A query then waits for one text at most, and a quantised model, which scales
   * its numbers by the whole batch, gives a text the same vector whatever its neighbours are.
   */
  async function each<Result>(
    texts: readonly string[],
    run: (model: OnnxWorker, text: string) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (const text of texts) {
      signal?.throwIfAborted();
      results.push(await call(() => run(rpc, text)));
    }
    return results;
  }

  try {
    return { ...(await call(() => rpc.open(source, files, task))), each, close };
  } catch (error) {
    await close();
    throw error;
  }
}
