import { readFile } from 'node:fs/promises';
import { KindexError } from '../../contract/errors.ts';
import { cachePath } from '../files/cache.ts';
import { download } from '../files/hub.ts';
import { sha256 } from '../files/model-files.ts';
import type { LoadOptions } from '../options.ts';

/** The token vectors of a trained transformer. Tokens are in falling order of frequency from `firstWord` on. */
export interface Teacher {
  vocabulary: string[];
  firstWord: number;
  /** All vectors share one scale and zero point, which centring and normalising remove. */
  vectorOf: (token: number) => Uint8Array;
}

const MODEL = 'Xenova/all-MiniLM-L6-v2';
const REVISION = '751bff37182d3f1213fa05d7196b954e230abad9';
const TOKENIZER = {
  path: 'tokenizer.json',
  checksum: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
};
const WEIGHTS = {
  path: 'onnx/model_quantized.onnx',
  checksum: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
};
/** Where `embeddings.word_embeddings.weight_quantized` lies in the file, which the checksum fixes. */
const TOKEN_VECTORS = { offset: 288_599, dimensions: 384 };

/**
 * Gets the first layer of all-MiniLM-L6-v2. For finding code, its token vectors do as well as those made by
 * passing each token through the whole transformer, so the model need not be run.
 */
export async function fetchTeacher(options: LoadOptions): Promise<Teacher> {
  const tokenizer = await pinnedFile(TOKENIZER, { ...options, onProgress: undefined });
  const weights = await pinnedFile(WEIGHTS, options);
  const { model } = JSON.parse(tokenizer.toString()) as { model: { vocab: Record<string, number> } };
  const vocabulary = Object.entries(model.vocab)
    .sort(([, a], [, b]) => a - b)
    .map(([piece]) => piece);
  const { offset, dimensions } = TOKEN_VECTORS;
  return {
    vocabulary,
    firstWord: vocabulary.indexOf('the'),
    vectorOf: (token) => weights.subarray(offset + token * dimensions, offset + (token + 1) * dimensions),
  };
}

/** A copy in the models folder serves too, which is how a machine without a network gets the model. */
async function pinnedFile({ path, checksum }: typeof WEIGHTS, options: LoadOptions): Promise<Buffer> {
  const copy = await readFile(cachePath(options, 'hub', MODEL, path)).catch(() => undefined);
  if (copy && sha256(copy) === checksum) return copy;
  const bytes = await download({ model: MODEL, revision: REVISION, path }, options);
  if (bytes && sha256(bytes) === checksum) return bytes;
  const fault = bytes ? 'came with the wrong checksum' : 'is not on the hub';
  throw new KindexError('failure', `${path} of ${MODEL} ${fault}. Check HF_ENDPOINT and the proxy.`);
}
