import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { codeOf, KindexError } from '../../contract/errors.ts';
import { describeNetworkError, request } from '../../network/index.ts';
import type { LoadOptions } from '../options.ts';
import { normalize } from '../vectors.ts';
import type { Endpoint } from './endpoint.ts';
import { refusalOf, ServiceError } from './refusals.ts';

const TIMEOUT_SECONDS = 120;
const IMMEDIATE_TIMEOUT_SECONDS = 10;
const RETRIES = 5;
const FIRST_BACKOFF_MS = 250;
/** A service that asks for more patience than this is reported instead. */
const LONGEST_WAIT_MS = 120_000;
const DROPPED = new Set(['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET']);

/** Asks for one batch of vectors, and asks again while the service is busy. */
export function requestVectors(
  endpoint: Endpoint,
  texts: readonly string[],
  options: LoadOptions,
): Promise<Float32Array[]> {
  const { signal, immediate, onNotice } = options;
  return pRetry(() => requestOnce(endpoint, texts, options), {
    signal,
    retries: immediate ? 0 : RETRIES,
    minTimeout: FIRST_BACKOFF_MS,
    async shouldRetry({ error }) {
      if (!(error instanceof ServiceError) || error.remedy !== 'wait') return false;
      if (error.waitMs === 0) return true;
      const wait = `${Math.ceil(error.waitMs / 1000)} s`;
      if (error.waitMs > LONGEST_WAIT_MS)
        throw new ServiceError(`Try again in ${wait}. ${error.message}`, 'none');
      onNotice?.(`Waiting ${wait}, as the embedding service asks.`);
      await sleep(error.waitMs, undefined, { signal });
      return true;
    },
  });
}

async function requestOnce(endpoint: Endpoint, texts: readonly string[], options: LoadOptions) {
  const { response, body } = await post(endpoint, texts, options);
  if (!response.ok) throw refusalOf(endpoint, response, body);
  const vectors = vectorsIn(body);
  if (!vectors) {
    const fault = `${endpoint.label} did not answer with vectors; check KINDEX_MODEL_URL and the embedder's name.`;
    throw new ServiceError(fault, 'none');
  }
  if (vectors.length !== texts.length) {
    throw new ServiceError(
      `${endpoint.label} gave ${vectors.length} vectors for ${texts.length} texts.`,
      'shrink',
    );
  }
  return vectors.map(normalize);
}

async function post({ name, url, label, headers }: Endpoint, input: readonly string[], options: LoadOptions) {
  const patience = options.models?.timeoutSeconds ?? TIMEOUT_SECONDS;
  const seconds = options.immediate ? Math.min(patience, IMMEDIATE_TIMEOUT_SECONDS) : patience;
  const timeout = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout;
  const format = name.kind === 'openai' ? { encoding_format: 'float' } : {};
  const body = JSON.stringify({ model: name.model, input, dimensions: name.width, ...format });
  try {
    // A redirect is not followed: it would take the code and the key to a host that the user did not choose.
    const init = { method: 'POST', headers, body, signal, redirect: 'manual' } as const;
    const response = await request(url, init, options.network);
    return { response, body: await response.text() };
  } catch (error) {
    options.signal?.throwIfAborted();
    if (error instanceof KindexError) throw error;
    if (timeout.aborted) {
      const advice = 'If it is only slow, raise KINDEX_MODEL_TIMEOUT.';
      throw new ServiceError(`${label} did not answer within ${seconds} s. ${advice}`, 'none');
    }
    const dropped = error instanceof Error && DROPPED.has(codeOf(error.cause) ?? '');
    throw new ServiceError(
      `Cannot reach ${label}. ${describeNetworkError(error)}`,
      dropped ? 'wait' : 'none',
    );
  }
}

/** Reads Ollama's answer or OpenAI's, whose items may come in any order. Undefined for anything else. */
function vectorsIn(body: string): Float32Array[] | undefined {
  try {
    const { embeddings, data } = JSON.parse(body) as {
      embeddings?: unknown[];
      data: { index: number; embedding: unknown }[];
    };
    const vectors = embeddings ?? data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding);
    return vectors.every(isVector) ? vectors.map((vector) => new Float32Array(vector)) : undefined;
  } catch {
    return undefined;
  }
}

function isVector(value: unknown): value is number[] {
  return Array.isArray(value) && value.length > 0 && value.every(Number.isFinite);
}
