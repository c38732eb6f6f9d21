import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { cachePath } from '../../src/embedding/files/cache.ts';
import { servers } from '../http/server.ts';
import { startQdrantOrSkip } from '../qdrant/server.ts';
import { kindex, kindexJson } from '../support/cli.ts';
import { copyOf, folder } from '../support/folders.ts';

// Each fixture is what a release stored, and is never edited. A new format adds one beside it.
//   kennel/ is the checkout, and state/ its .nuvos/: the store "pets", one override and one posted document.
//   qdrant.json, where there is one, has the collections to which it published as the connection "main".
//   breeds.md, where there is one, has enough chunks for a stored block.
//   seal-key is the throwaway key of the user who made it, and chunks.json what the export said then.
const FIXTURES = globSync('format-*', {
  cwd: join(import.meta.dirname, 'fixtures'),
  onlyDirectories: true,
  absolute: true,
});

const nameOf = (fixture) => /format-[\w-]+/.exec(fixture)[0];
const closest = (results) => results.find(({ dense_rank }) => dense_rank === 1)?.path;

/** Puts a fixture back as its user had it, in a home of their own. */
async function restore(fixture) {
  const home = folder();
  const env = { HOME: home, XDG_DATA_HOME: home, LOCALAPPDATA: home, KINDEX_MODEL_FOLDER: cachePath({}) };
  await kindexJson(folder({ 'a.md': 'A run makes a key.' }), ['index', '--embedder', 'none'], { env });
  cpSync(join(fixture, 'seal-key'), globSync('**/seal-key', { cwd: home, absolute: true })[0]);
  const root = copyOf(join(fixture, 'kennel'));
  cpSync(join(fixture, 'state'), join(root, '.nuvos'), { recursive: true });
  return { root, env };
}

async function restoreCollections(fixture, url) {
  const collections = JSON.parse(readFileSync(join(fixture, 'qdrant.json'), 'utf8'));
  for (const [name, { params, indexes, points }] of Object.entries(collections)) {
    const put = async (path, body) => {
      const init = {
        method: 'PUT',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      };
      const response = await fetch(`${url}/collections/${name}${path}`, init);
      assert.equal(response.status, 200, await response.text());
    };
    await put('', params);
    for (const [field_name, field_schema] of Object.entries(indexes))
      await put('/index', { field_name, field_schema });
    await put('/points?wait=true', { points });
  }
}

describe('what an earlier release stored', function () {
  this.timeout(600_000);
  const serve = servers();

  it('has fixtures', () => assert.ok(FIXTURES.length > 0));

  for (const fixture of FIXTURES) {
    const name = nameOf(fixture);

    it(`opens whole, with its store, override and vectors: ${name}`, async () => {
      const { root, env } = await restore(fixture);
      const { store, embedded, warnings } = await kindexJson(root, ['index', '--embedder', 'quick'], { env });
      assert.deepEqual([store, embedded, warnings], ['pets', 0, []]);

      const { stdout } = await kindex(['export', '--root', root], { env });
      const chunks = stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      assert.deepEqual(
        chunks.map(({ DocId, RelativePath, SubKind, Text }) => ({
          DocId,
          RelativePath,
          SubKind,
          Text,
        })),
        JSON.parse(readFileSync(join(fixture, 'chunks.json'), 'utf8')),
      );
      const { results, metadata } = await kindexJson(root, ['search', 'evening meal'], { env });
      assert.deepEqual([results[0].path, metadata.keyword_only], ['feeding.md', false]);
      assert.equal((await kindex(['validate', '--root', root], { env })).code, 0);
    });

    it(`keeps its posted documents: ${name}`, async () => {
      const { root, env } = await restore(fixture);
      const server = await serve(root, [], env);
      assert.deepEqual(await server.as('vet', 'pets').found('vaccination'), ['vet visits.md']);
    });
  }

  // These were made when the default model was the one that is now called quick.
  for (const fixture of FIXTURES.filter((path) => /format-1\b/.test(path))) {
    const name = nameOf(fixture);

    it(`searches with its own vectors until those of the default model are made: ${name}`, async () => {
      const { root, env } = await restore(fixture);
      await kindexJson(folder({ 'a.md': 'The released model is here.' }), ['index', '--embedder', 'quick']);
      const state = async () => {
        const { results, metadata } = await kindexJson(root, ['search', 'evening meal'], { env });
        const { vectors } = await kindexJson(root, ['status'], { env });
        return [closest(results), metadata.keyword_only, vectors.embedder, vectors.model];
      };
      assert.deepEqual(await state(), ['feeding.md', false, 'default', 'minilm-static-v1']);
      assert.deepEqual((await kindexJson(root, ['index'], { env })).warnings, []);
      assert.deepEqual(await state(), ['feeding.md', false, 'default', 'minilm-summary-v1']);
    });
  }

  const PUBLISHED = join(import.meta.dirname, 'fixtures/format-1-published');

  it('keeps the documents that were posted with no connection, in a folder that has moved', async () => {
    const { root, env } = await restore(PUBLISHED);
    const unnamed = (await serve(root, [], env)).as(undefined, 'pets');
    assert.match(JSON.stringify(await unnamed.at('GET', 'index')), /grooming\.md/);
  });

  it("searches a teammate's collection, and goes on publishing to its own", async function () {
    // The fixture's collections have fixed names, which a shared server may be using.
    if (process.env.QDRANT_URL) this.skip();
    const qdrant = await startQdrantOrSkip(this);
    try {
      await restoreCollections(PUBLISHED, qdrant.url);
      const { root, env } = await restore(PUBLISHED);
      const team = ['--store', 'pets', '--qdrant', qdrant.url, '--connection', 'main'];
      const teammate = folder({ 'own.md': 'Nothing of note.' });
      const { results } = await kindexJson(teammate, ['search', 'supper', '--embedder', 'none', ...team]);
      assert.deepEqual([results[0].path, results[0].connection_id], ['feeding.md', 'main']);

      // A teammate on the released model finds its points by meaning, and one on the default model by their words.
      const asTeammate = async (embedder, query) => {
        await kindexJson(teammate, ['index', '--embedder', embedder]);
        const { results, metadata } = await kindexJson(teammate, ['search', query, ...team]);
        return [
          closest(results) ?? results[0]?.path,
          /no vectors of your model/.test(metadata.notices.join()),
        ];
      };
      assert.deepEqual(await asTeammate('quick', 'evening meal'), ['feeding.md', false]);
      assert.deepEqual(await asTeammate('default', 'time of supper'), ['feeding.md', true]);

      await kindexJson(root, ['index', ...team], { env });
      assert.deepEqual(await asTeammate('default', 'evening meal'), ['feeding.md', false]);
      assert.deepEqual(await asTeammate('quick', 'time of supper'), ['feeding.md', true]);
      assert.deepEqual((await kindexJson(root, ['validate', ...team], { env })).problems, []);
      const listed = JSON.stringify(await kindexJson(root, ['connections', ...team], { env }));
      assert.deepEqual(listed.match(/"repo_url":"[^"]*"/g), ['"repo_url":"https://example.com/acme/kennel"']);
    } finally {
      await qdrant.stop();
    }
  });
});
