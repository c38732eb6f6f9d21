// Runs one ONNX model, off the thread that answers the user.
import { readFile } from 'node:fs/promises';
import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { SparseVector } from '../../contract/embedder.ts';
import { type ModelFiles, modelId } from '../files/model-files.ts';
import type { ModelSource } from '../names.ts';
import { denseVector, relevance, sparseVector } from './outputs.ts';
import { openTransformer, type Transformer } from './transformer.ts';

export type OnnxWorker = typeof functions;

let model: Transformer;

const functions = {
  /** Loads the model, and returns its id. */
  async open(source: ModelSource, files: ModelFiles): Promise<string> {
    const weights = await readFile(files.weightsPath);
    const id = modelId('onnx', source, weights);
    model = await openTransformer(weights, files.folder, id);
    return id;
  },
  async embed(text: string): Promise<Float32Array> {
    return denseVector(await model.run(text), model.pooling);
  },
  async score(query: string, text: string): Promise<number> {
    return relevance(await model.run(query, text));
  },
  async expand(text: string): Promise<SparseVector> {
    return sparseVector(await model.run(text), model.vocabularySize);
  },
};

createBirpc(functions, {
  post: (data) => parentPort?.postMessage(data),
  on: (receive) => parentPort?.on('message', receive),
});
