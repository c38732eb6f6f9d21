import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { assetPath } from '../../assets.ts';
import { type Layout, modelFiles, unreadable, unusable } from '../files/model-files.ts';
import type { ModelSource } from '../names.ts';
import type { LoadOptions } from '../options.ts';
import type { OnnxWorker } from './onnx-worker.ts';
import { POOLING_FILE, TOKENIZER_SETTINGS_FILE } from './settings.ts';

const LAYOUT: Layout = {
  description: 'an ONNX model',
  weights: ['onnx/model_quantized.onnx', 'onnx/model.onnx', 'model_quantized.onnx', 'model.onnx'],
  optional: [TOKENIZER_SETTINGS_FILE, POOLING_FILE],
};

/** Loads a model in a worker thread and tries it, so that one made for another task is refused at once. */
export async function startModel<Trial>(
  source: ModelSource,
  tryOut: (model: OnnxWorker) => Promise<Trial>,
  options: LoadOptions,
) {
  const files = await modelFiles(source, LAYOUT, options);
  const { call, close } = startWorker();
  const run = <Result>(work: (model: OnnxWorker) => Promise<Result>) =>
    call(work).catch((cause: unknown) => Promise.reject(unusable(source, cause)));

  /**
   * One text at a time. A query then waits for one text at most, and a quantised model, which scales
   * its numbers by the whole batch, gives a text the same vector whatever its neighbours are.
   */
  async function each<Result>(
    texts: readonly string[],
    work: (model: OnnxWorker, text: string) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (const text of texts) {
      signal?.throwIfAborted();
      results.push(await run((model) => work(model, text)));
    }
    return results;
  }

  try {
    const id = await call((model) => model.open(source, files)).catch((cause: unknown) =>
      Promise.reject(unreadable(source, files.folder, cause)),
    );
    return { id, trial: await run(tryOut), each, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function startWorker() {
  // The parent's flags are not passed on: some, such as --input-type, stop a worker from starting.
  const worker = new Worker(assetPath('onnx-worker.js'), { execArgv: [] });
  const rpc = createBirpc<OnnxWorker>(
    {},
    { post: (data) => worker.postMessage(data), on: (receive) => worker.on('message', receive), timeout: -1 },
  );
  worker.on('error', (error) => rpc.$close(error));
  worker.on('exit', () => rpc.$close(new Error('it was closed')));

  let pending = 0;
  /** An idle model does not keep the process alive. */
  async function call<Result>(work: (model: OnnxWorker) => Promise<Result>): Promise<Result> {
    if (pending++ === 0) worker.ref();
    try {
      return await work(rpc);
    } finally {
      if (--pending === 0) worker.unref();
    }
  }
  async function close(): Promise<void> {
    await call(() => worker.terminate());
  }
  return { call, close };
}
