import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

// What Qdrant Cloud turns on for every new collection.
const STRICT = { enabled: true, unindexed_filtering_retrieve: false, unindexed_filtering_update: false };

export interface Exchange {
  method: string;
  path: string;
  headers: Record<string, string>;
  body: string;
}

/** `undefined` passes the request on, and `'hang'` never answers it. */
type Fault = (request: Exchange) => { status: number; headers?: object; body?: unknown } | 'hang' | undefined;

/** Stands before a Qdrant, to record what is sent to it, to take it away, and to answer in its place. */
export async function startGateway(upstream: string, prefix = '') {
  const server = createServer(async (request, response) => {
    try {
      const { method, url, headers } = request;
      const exchange = { method, path: url, headers, body: await text(request) };
      gateway.requests.push(exchange);
      const fault = await gateway.fault?.(exchange);
      if (fault === 'hang') return;
      const { status, headers: extra, body = '' } = fault ?? (await forward(exchange));
      response
        .writeHead(status, { connection: 'close', ...extra })
        .end(typeof body === 'string' ? body : JSON.stringify(body));
    } catch {
      response.destroy();
    }
  });

  async function forward({ method, path, body }: Exchange) {
    // A request that names its host has come to a proxy.
    const { pathname, search } = new URL(path, upstream);
    if (!pathname.startsWith(`${prefix}/`)) return { status: 404 };
    const target = pathname.slice(prefix.length);
    if (method === 'PUT' && /^\/collections\/[^/]+$/.test(target)) {
      body = JSON.stringify({ ...JSON.parse(body), strict_mode_config: STRICT });
    }
    const headers = { 'content-type': 'application/json', 'api-key': process.env.QDRANT_API_KEY ?? '' };
    const answer = await fetch(upstream + target + search, { method, headers, body: body || undefined });
    return { status: answer.status, body: await answer.text() };
  }

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const gateway = {
    url: `http://127.0.0.1:${port}${prefix}`,
    requests: [] as Exchange[],
    fault: undefined as Fault | undefined,
    async stop() {
      server.close();
      server.closeAllConnections();
    },
    async start() {
      await once(server.listen(port, '127.0.0.1'), 'listening');
    },
    /** Asks the Qdrant itself, unrecorded. */
    async ask(method: string, path: string, body?: object) {
      const answer = await forward({ method, path: prefix + path, headers: {}, body: JSON.stringify(body) });
      if (answer.status !== 200) throw new Error(`${method} ${path}: ${answer.body}`);
      return JSON.parse(answer.body).result;
    },
  };
  return gateway;
}

export const isUpsert = ({ method, path }: Exchange) =>
  method === 'PUT' && /\/kindex-[^/]+\/points\?/.test(path);
