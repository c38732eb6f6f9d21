import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { cachePath } from '../../src/embedding/files/cache.ts';
import { servers } from '../http/server.ts';
import { kindex, kindexJson } from '../support/cli.ts';
import { copyOf, folder } from '../support/folders.ts';

// Each fixture is what a release stored, and is never edited. A new format adds one beside it.
//   kennel/ is the checkout, and state/ its .nuvos/: the store "pets", one override and one posted document.
//   seal-key is the throwaway key of the user who made it, and chunks.json what the export said then.
const FIXTURES = globSync('format-*', {
  cwd: join(import.meta.dirname, 'fixtures'),
  onlyDirectories: true,
  absolute: true,
});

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

describe('what an earlier release stored', function () {
  this.timeout(600_000);
  const serve = servers();

  it('has fixtures', () => assert.ok(FIXTURES.length > 0));

  for (const fixture of FIXTURES) {
    const name = /format-\d+/.exec(fixture)[0];

    it(`opens whole, with its store, override and vectors: ${name}`, async () => {
      const { root, env } = await restore(fixture);
      const { store, embedded, warnings } = await kindexJson(root, ['index'], { env });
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
});
