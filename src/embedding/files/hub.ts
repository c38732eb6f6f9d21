import { KindexError } from '../../contract/errors.ts';
import { describeNetworkError, request, type Response } from '../../network/index.ts';
import type { LoadOptions } from '../options.ts';

export interface HubFile {
  model: string;
  revision: string;
  path: string;
}

const STALL_SECONDS = 30;

/** Downloads one file from the Hugging Face hub or its mirror. Undefined if the model has no such file. */
export async function download(file: HubFile, options: LoadOptions): Promise<Buffer | undefined> {
  const hub = hubUrl();
  const url = new URL(`${file.model}/resolve/${file.revision}/${file.path}`, hub);
  const token = process.env.HF_TOKEN?.trim();
  const headers = token ? { authorization: `Bearer ${token}` } : {};

  // A slow line may take as long as it needs; only silence ends a download.
  const stalled = new AbortController();
  const seconds = options.models?.timeoutSeconds ?? STALL_SECONDS;
  const watchdog = setTimeout(() => {
    stalled.abort(new DOMException(`nothing came for ${seconds} s`, 'TimeoutError'));
  }, seconds * 1000);
  const signal = AbortSignal.any([stalled.signal, ...(options.signal ? [options.signal] : [])]);

  try {
    const response = await request(url, { headers, signal }, options.network);
    if (response.ok && !isWebPage(response)) {
      return await readBody(response, (done, total) => {
        watchdog.refresh();
        options.onProgress?.({ step: 'downloading', done, total });
      });
    }
    await response.body?.cancel();
    if (response.status === 404) return undefined;
    throw new KindexError('failure', `Cannot download ${file.model} from ${hub.host}. ${refusal(response)}`);
  } catch (cause) {
    options.signal?.throwIfAborted();
    if (cause instanceof KindexError) throw cause;
    const reason = describeNetworkError(cause);
    throw new KindexError('failure', `Cannot download ${file.model} from ${hub.host}. ${reason}`, { cause });
  } finally {
    clearTimeout(watchdog);
  }
}

function hubUrl(): URL {
  const endpoint = process.env.HF_ENDPOINT || 'https://huggingface.co';
  if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint)) {
    throw new KindexError('usage', 'HF_ENDPOINT is not a URL. Write it as https://host.');
  }
  return new URL(endpoint.endsWith('/') ? endpoint : `${endpoint}/`);
}

async function readBody(response: Response, onData: (done: number, total: number) => void): Promise<Buffer> {
  // The stated length of a compressed body is not that of the file.
  const total = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
  const pieces: Uint8Array[] = [];
  let done = 0;
  for await (const piece of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    pieces.push(piece);
    done += piece.length;
    onData(done, total);
  }
  return Buffer.concat(pieces);
}

function isWebPage(response: Response): boolean {
  return response.headers.get('content-type')?.startsWith('text/html') ?? false;
}

function refusal({ ok, status }: Response): string {
  if (ok)
    return 'A web page came instead of the file; check HF_ENDPOINT, and any login that the network wants.';
  // The hub answers 401 for a model that does not exist, so as not to reveal private ones.
  if (status === 401 || status === 403) {
    return `It answered ${status}: check the model's name, and HF_TOKEN if the model is private or gated.`;
  }
  return `It answered ${status}; try again later.`;
}
