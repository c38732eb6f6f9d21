// What a search of the whole team costs its client, as the store grows. Build first.
//   npx tsx bench/team-search.ts CHECKOUT [--copies 1,8,64] [--queries 30] [--dimensions 16]
// It uses the Qdrant at QDRANT_URL, or else the embedded engine of the tests. CHECKOUT must be indexed. Its chunks
// are published again and again as other repositories, with random vectors. The queries are its commit subjects.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { docId, sha256 } from '../src/contract/ids.ts';
import { contentOf, sparseVector, termsOf } from '../src/search/index.ts';
import { startQdrant } from '../test/qdrant/server.ts';
import { standInModel } from './large-index/stand-ins.ts';
import { recentSubjects } from './speed/corpus.ts';
import { quantile } from './speed/figures.ts';
import { CLI, run } from './speed/indexing.ts';

const CHUNKS_A_REQUEST = 50;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    copies: { type: 'string', default: '1,8,64' },
    queries: { type: 'string', default: '30' },
    dimensions: { type: 'string', default: '16' },
  },
});
const [checkout] = positionals;
if (!checkout) throw new Error('Usage: npx tsx bench/team-search.ts CHECKOUT');
const queries = recentSubjects(checkout).slice(0, Number(values.queries));
const dimensions = Number(values.dimensions);
const chunks = run([CLI, 'export', '--root', checkout])
  .stdout.trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .map((payload) => ({ payload, terms: termsOf(contentOf(payload)) }));

const qdrant = await startQdrant();
const root = mkdtempSync(join(tmpdir(), 'kindex-bench-'));
const stores = values.copies.split(',').map((copies) => ({ name: `bench-${randomUUID()}`, copies: +copies }));
const flagsOf = ({ name }) => ['--root', root, '--qdrant', qdrant.url, '--store', name];
try {
  writeFileSync(join(root, 'README.md'), 'A checkout with nothing of its own.\n');
  for (const store of stores) await fill(store);
  // The stores are measured in the same minutes, since a shared machine's speed drifts.
  const filtered = queries.slice(0, 10).map((query) => `${query} path:Controller`);
  for (const store of stores) measure(store, '', queries);
  for (const store of stores) measure(store, ', with path:Controller', filtered);
} finally {
  for (const store of stores) await ask(store, 'DELETE', '');
  await qdrant.stop();
  rmSync(root, { recursive: true });
}

/** What a chunk's copies share is sent once for them all, since taking in payloads is most of the engine's work. */
async function fill(store) {
  run([CLI, 'index', ...flagsOf(store), '--embedder', standInModel(queries, dimensions)]);
  const [dense] = Object.keys((await ask(store, 'GET', '')).config.params.vectors);
  for (let start = 0; start < chunks.length; start += CHUNKS_A_REQUEST) {
    const batch = chunks.slice(start, start + CHUNKS_A_REQUEST);
    const copies = batch.map((chunk) =>
      Array.from({ length: store.copies }, (_, i) => copyOf(chunk, i, dense)),
    );
    await ask(store, 'PUT', '/points?wait=true', { points: copies.flat() });
    for (const [at, points] of copies.entries()) {
      const shared = Object.entries(batch[at].payload).filter(([field]) => !(field in points[0].payload));
      const payload = { ...Object.fromEntries(shared), ConnectionId: 'main' };
      await ask(store, 'POST', '/points/payload?wait=true', { points: points.map(({ id }) => id), payload });
    }
  }
}

/** Each copy of the checkout is a repository of its own, with paths and texts that no other has. */
function copyOf({ payload, terms }, copy, dense) {
  const id = randomUUID();
  const RepoUrl = `https://example.com/copy${copy}`;
  const RelativePath = `copy${copy}/${payload.RelativePath}`;
  return {
    id,
    payload: {
      PointId: id,
      RepoUrl,
      RelativePath,
      DocId: docId(RepoUrl, payload.Path),
      ContentHash: sha256(`${copy} ${payload.ContentHash}`),
    },
    vector: {
      keywords: sparseVector(terms, RelativePath),
      [dense]: Array.from({ length: dimensions }, () => Math.round(Math.random() * 254 - 127)),
    },
  };
}

/** One process answers all the queries. What another that answers only the first one uses is taken off. */
function measure(store, label, asked) {
  const search = (lines) =>
    run(
      [CLI, 'search', '--stdin', '--json', '--top-k', '10', '--connection', '*', ...flagsOf(store)],
      `${lines.join('\n')}\n`,
    );
  const [first, all] = [search(asked.slice(0, 1)), search(asked)];
  const answers = all.stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const answered = answers.filter(({ metadata, total }) => metadata.backend === 'qdrant' && total > 0).length;
  const cpu = ((all.cpu - first.cpu) * 1000) / (asked.length - 1);
  const wall = quantile(
    answers.map(({ metadata }) => metadata.search_time_ms),
    0.5,
  );
  console.log(
    `${store.copies * chunks.length} points${label}: ${cpu.toFixed(0)} ms of the client's CPU a query, peak ${all.peak.toFixed(0)} MB; ` +
      `median ${wall} ms with the server's time; Qdrant answered ${answered} of ${asked.length}`,
  );
}

async function ask({ name }, method, path, body?) {
  const headers = { 'content-type': 'application/json', 'api-key': process.env.QDRANT_API_KEY ?? '' };
  const init = { method, headers, body: body && JSON.stringify(body) };
  const response = await fetch(`${qdrant.url}/collections/kindex-${name}${path}`, init);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).result;
}
