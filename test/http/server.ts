import assert from 'node:assert/strict';
import { request } from 'undici';
import { start } from '../support/cli.ts';
import { until } from '../support/projects.ts';

/** Starts `kindex serve` on a free loopback port. */
export async function serve(root, args = ['--embedder', 'none'], env = {}) {
  const { child, output, ended } = start(['serve', '--port', '0', '--json', '--root', root, ...args], {
    env,
  });
  await until(() => output.stdout.includes('\n') || child.exitCode !== null);
  assert.equal(child.exitCode, null, output.stderr);
  const { url } = JSON.parse(output.stdout);

  async function send(method, path, body?, headers = {}) {
    const response = await request(url + path, {
      method,
      headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...headers },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    const text = await response.body.text();
    return { status: response.statusCode, body: text && JSON.parse(text) };
  }
  async function ok(...args: Parameters<typeof send>) {
    const { status, body } = await send(...args);
    assert.ok(status < 300, JSON.stringify(body));
    return body;
  }
  /** One connection's view of one store. */
  function as(connection, store = 'default') {
    const at = (method, path, body?) =>
      ok(method, `/v1/stores/${store}/${path}`, body, connection ? { 'x-connection-id': connection } : {});
    const search = (query, rest = {}) => at('POST', 'search', { query, ...rest });
    return {
      at,
      search,
      post: (files, rest = {}) =>
        at('POST', 'index', {
          documents: Object.entries(files).map(([path, content]) => ({ path, content })),
          ...rest,
        }),
      found: async (query, rest = {}) =>
        (await search(query, rest)).results.map((hit) => `${hit.connection_id} ${hit.path}`),
    };
  }
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => (child.kill(signal), ended);
  return { url, pid: child.pid, send, ok, as, stop };
}

/** Starts servers that are stopped after each test. */
export function servers() {
  const started = [];
  afterEach(() => Promise.all(started.splice(0).map((server) => server.stop())));
  return async (...args: Parameters<typeof serve>) => {
    started.push(await serve(...args));
    return started.at(-1);
  };
}
