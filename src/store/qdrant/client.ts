import { setTimeout as sleep } from 'node:timers/promises';
import { QdrantClient } from '@qdrant/js-client-rest';
import pRetry from 'p-retry';
import type { Dispatcher } from 'undici';
import type { NetworkSettings } from '../../contract/settings/models.ts';
import type { TeamSettings } from '../../contract/settings/team.ts';
import { dispatcherFor } from '../../network/index.ts';
import { keyHeader, qdrantAddress } from './address.ts';
import { type Answer, explain, notQdrant, QdrantError } from './errors.ts';

type Api = ReturnType<QdrantClient['api']>;
type Request<Data> = (api: Api, init: RequestInit) => Promise<{ data: Data }>;

/** The first version with the `has_vector` condition, which is the newest feature that Kindex cannot do without. */
const OLDEST_VERSION = '1.13';
const LONGEST_WAIT_SECONDS = 120;

export interface ClientOptions {
  team: TeamSettings;
  network?: NetworkSettings | undefined;
  timeoutMs: number;
  /** How long to keep trying a request while Qdrant is away. By default, it is tried once. */
  patienceMs?: number | undefined;
  /** Called when a request first has to wait. */
  onWait?: ((cause: QdrantError) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/**
 * Qdrant's own client, used through its generated API, since only that takes a proxy, a signal and a redirect
 * policy. Every request that Kindex makes is safe to repeat.
 */
export class Client {
  readonly address: string;
  private readonly api: Api;
  private knownVersion: string | undefined;

  constructor(private readonly options: ClientOptions) {
    this.address = qdrantAddress(options.team.qdrantUrl ?? '');
    const { origin } = new URL(this.address);
    // Given a whole URL, the client drops its path, and takes port 6333 for 80 and 443.
    this.api = new QdrantClient({
      url: origin,
      port: null,
      prefix: this.address.slice(origin.length),
      headers: keyHeader(options.team.qdrantApiKey),
      timeout: Infinity,
      checkCompatibility: false,
    }).api();
  }

  version(): Promise<string> {
    return this.patiently(() => this.identify());
  }

  call<Result>(request: Request<{ result?: Result }>): Promise<Result> {
    return this.patiently(() => this.resultOf(request));
  }

  /** Returns only when the change can be read back. */
  write(request: Request<{ result?: { status: string } }>): Promise<void> {
    return this.patiently(async () => {
      const { status } = await this.resultOf(request);
      if (status === 'completed') return;
      throw new QdrantError('away', `Qdrant at ${this.address} has not applied a change (${status}).`);
    });
  }

  private patiently<Result>(attempt: () => Promise<Result>): Promise<Result> {
    const { patienceMs = 0, onWait, signal } = this.options;
    const deadline = performance.now() + patienceMs;
    return pRetry(attempt, {
      retries: Infinity,
      minTimeout: 200,
      maxTimeout: 2000,
      signal,
      async shouldRetry({ error, attemptNumber }) {
        if (!(error instanceof QdrantError) || error.trouble !== 'away') return false;
        if (performance.now() >= deadline || error.waitSeconds > LONGEST_WAIT_SECONDS) return false;
        if (attemptNumber === 1) onWait?.(error);
        await sleep(error.waitSeconds * 1000, undefined, { signal });
        return true;
      },
    });
  }

  /** Nothing else is sent until the address is known to be a Qdrant's. */
  private async identify(): Promise<string> {
    if (this.knownVersion) return this.knownVersion;
    const about = (await this.send((api, init) => api.root({}, init))) as Record<string, unknown> | null;
    const version =
      /qdrant/i.test(String(about?.title)) && /^\d+\.\d+\.\d+/.exec(String(about?.version))?.[0];
    if (!version) throw notQdrant(this.address);
    if (isOlder(version, OLDEST_VERSION)) {
      const message = `Qdrant at ${this.address} is version ${version}. Kindex needs ${OLDEST_VERSION} or later.`;
      throw new QdrantError('refused', message);
    }
    return (this.knownVersion = version);
  }

  private async resultOf<Result>(request: Request<{ result?: Result }>): Promise<Result> {
    await this.identify();
    const data = (await this.send(request)) as { result?: Result } | null;
    if (data?.result === undefined) throw notQdrant(this.address);
    return data.result;
  }

  private async send<Data>(request: Request<Data>): Promise<Data> {
    const { network, timeoutMs, signal } = this.options;
    let answer: Answer | undefined;
    const route = await dispatcherFor(this.address, network);
    const dispatcher = route.compose(observe((seen) => (answer = seen)));
    const stop = new AbortController();
    const abort = () => stop.abort(new DOMException(`no answer in ${timeoutMs / 1000} s`, 'TimeoutError'));
    const timer = setTimeout(abort, timeoutMs);
    signal?.addEventListener('abort', abort);
    try {
      signal?.throwIfAborted();
      // A redirect would carry the key to another host.
      const init = { dispatcher, redirect: 'manual', signal: stop.signal } as RequestInit;
      return (await request(this.api, init)).data;
    } catch (error) {
      signal?.throwIfAborted();
      throw explain(error, this.address, answer);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

/** The client's error for a 429 has no status, and only the first digit of `Retry-After`. */
function observe(see: (answer: Answer) => void): Dispatcher.DispatcherComposeInterceptor {
  return (dispatch) => (options, handler) =>
    dispatch(options, {
      onRequestStart: (...event) => handler.onRequestStart?.(...event),
      onResponseStart(controller, status, headers, text) {
        see({ status, retryAfter: headers['retry-after']?.toString() });
        handler.onResponseStart?.(controller, status, headers, text);
      },
      onResponseData: (...event) => handler.onResponseData?.(...event),
      onResponseEnd: (...event) => handler.onResponseEnd?.(...event),
      onResponseError: (...event) => handler.onResponseError?.(...event),
    });
}
