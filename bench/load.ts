// Clients that search and index at once over loopback: npx tsx bench/load.ts DIR QUERIES.json [CLIENTS] [SECONDS]
// DIR is served, and its files are what the clients post, to a store that is deleted afterwards. Each client
// repeats: post a file, find it, search its connection, search every connection, search the folder.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { openProject } from '../src/engine/index.ts';

const [root, file, clients = '50', seconds = '30'] = process.argv.slice(2);
if (!file) throw new Error('Usage: npx tsx bench/load.ts DIR QUERIES.json [CLIENTS] [SECONDS]');
const queries = JSON.parse(readFileSync(file, 'utf8')).map(({ query }) => query);
const project = await openProject(root);
await project.index();
const paths = (await project.files())
  .filter(({ language }) => language !== 'unknown')
  .map(({ path }) => path);
await project.close();

const cli = join(import.meta.dirname, '../dist/cli.js');
const server = spawn(process.execPath, [cli, 'serve', '--port', '0', '--json', '--root', root], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
const { url } = JSON.parse(await once(server.stdout, 'data'));
const store = `load-${Date.now()}`;
const times = new Map<string, number[]>();
let turn = 0;

try {
  await send('POST', '', { name: store });
  await send('POST', '/default/search', { query: queries[0] });
  const started = performance.now();
  const posted = await Promise.all(
    Array.from({ length: Number(clients) }, (_, n) => client(`client${n}`, started + seconds * 1000)),
  );
  const elapsed = (performance.now() - started) / 1000;
  for (const [n, documents] of posted.entries()) await assertStored(`client${n}`, documents);

  console.log(
    `${clients} clients, ${elapsed.toFixed(1)} s, load average ${loadavg()[0].toFixed(1)}: no error, nothing lost`,
  );
  for (const [kind, all] of [...times, ['all', [...times.values()].flat()]]) {
    const at = (share) => all.toSorted((a, b) => a - b)[Math.floor(all.length * share)].toFixed(0);
    console.log(
      `${kind}: ${all.length} requests, ${(all.length / elapsed).toFixed(1)}/s, p50 ${at(0.5)} ms, p95 ${at(0.95)} ms`,
    );
  }
} finally {
  await send('DELETE', `/${store}`).finally(() => server.kill());
}

async function client(id, deadline) {
  const documents = new Map();
  const timed = async (kind, path, body) => {
    const started = performance.now();
    const answer = await send('POST', path, body, id);
    times
      .set(kind, times.get(kind) ?? [])
      .get(kind)
      .push(performance.now() - started);
    return answer;
  };
  while (performance.now() < deadline) {
    const mark = `mark${++turn}x`;
    const [path, query] = [paths[(turn * 7919) % paths.length], queries[turn % queries.length]];
    const content = `${readFileSync(join(root, path), 'utf8')}\n// ${mark}\n`;
    assert.equal((await timed('index', `/${store}/index`, { documents: [{ path, content }] })).indexed, 1);
    documents.set(path, hash('sha256', content));
    assert.equal(
      (await timed('search own', `/${store}/search`, { query: `"${mark}"` })).results[0]?.path,
      path,
    );
    await timed('search own', `/${store}/search`, { query });
    await timed('search all', `/${store}/search`, { query, filter: { connection_id: '*' } });
    await timed('search folder', '/default/search', { query, filter: { connection_id: '*' } });
  }
  return documents;
}

async function assertStored(id, expected) {
  const stored = new Map();
  for (let after = ''; after !== undefined;) {
    const page = await send('GET', `/${store}/index?after=${encodeURIComponent(after)}`, undefined, id);
    for (const document of page.documents) stored.set(document.path, document.hash);
    after = page.next;
  }
  assert.deepEqual(stored, expected);
}

async function send(method, path, body?, connection = '') {
  const headers = { 'x-connection-id': connection, ...(body && { 'content-type': 'application/json' }) };
  const response = await fetch(`${url}/v1/stores${path}`, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  assert.ok(response.ok, text);
  return text && JSON.parse(text);
}
