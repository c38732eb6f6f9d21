import assert from 'node:assert/strict';
import { existsSync, readFileSync, renameSync, truncateSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { VERSIONS } from '../../src/contract/versions.ts';
import { openProject } from '../../src/engine/index.ts';
import { folder, write } from '../support/folders.ts';
import { exported, pathsFound, projects } from '../support/projects.ts';
import { alter, assertClean, INDEX, indexedPets, indexOnce, PETS, TINY, using } from './support/checkouts.ts';

const PAGE = 8192;

function overwrite(root, name, from, to) {
  const file = join(root, INDEX, name);
  writeFileSync(file, readFileSync(file).fill('garbage', from, to));
}

/** Each gives the database that must be made again. */
const DAMAGE = {
  'the header of index.db': ['index.db', (root) => overwrite(root, 'index.db', 0, 100)],
  'the version in that header': ['index.db', (root) => overwrite(root, 'index.db', 60, 64)],
  'the middle pages of index.db': ['index.db', (root) => overwrite(root, 'index.db', 2 * PAGE, 12 * PAGE)],
  'an index.db that is cut short': [
    'index.db',
    (root) => truncateSync(join(root, INDEX, 'index.db'), 3 * PAGE),
  ],
  'a table that is missing': ['index.db', (root) => alter(root, 'index.db', 'DROP TABLE keywords')],
  'stored links': ['index.db', (root) => alter(root, 'index.db', "UPDATE links SET links = '{\"a'")],
  'stored keywords': ['index.db', (root) => alter(root, 'index.db', "UPDATE keywords SET chunks = '7'")],
  'sources that are missing': ['index.db', (root) => alter(root, 'index.db', 'DELETE FROM sources')],
  'the header of vectors.db': ['vectors.db', (root) => overwrite(root, 'vectors.db', 0, 100)],
  'the middle pages of vectors.db': [
    'vectors.db',
    (root) => overwrite(root, 'vectors.db', 2 * PAGE, 4 * PAGE),
  ],
  'a vector of the wrong width': [
    'vectors.db',
    (root) => alter(root, 'vectors.db', "UPDATE vectors SET vector = x'01' WHERE id = 1"),
  ],
  'the note that names the model': [
    'vectors.db',
    (root) => alter(root, 'vectors.db', "UPDATE notes SET value = '{' WHERE name = 'active'"),
  ],
};

// Windows lets no one delete a database that is open.
(process.platform === 'win32' ? describe.skip : describe)('a damaged index', () => {
  const open = projects();

  for (const [what, [name, damage]] of Object.entries(DAMAGE)) {
    it(`is rebuilt by the next run, with its store, model and overrides: ${what}`, async () => {
      const root = await indexedPets();
      damage(root);
      const { warnings, indexed, embedded } = await indexOnce(root);
      assert.deepEqual(warnings, [
        `${join(root, INDEX, name)} was corrupt, and is being rebuilt. Overrides are kept.`,
      ]);
      assert.equal(name === 'index.db' ? embedded : indexed, 0, 'the other database is kept');
      await assertClean(root);
    });

    it(`does not stop a search: ${what}`, async () => {
      const root = await indexedPets();
      damage(root);
      assert.ok((await using(root, {}, (project) => pathsFound(project, 'noon'))).includes('dog.md'));
    });
  }

  it('is named by a command that only reads, with what to do', async () => {
    const root = await indexedPets();
    alter(root, 'index.db', "UPDATE links SET links = '{'");
    await assert.rejects(using(root, {}, exported), /is corrupt\. Run "kindex index --force"/);
    await indexOnce(root, {}, { force: true });
    await assertClean(root);
  });

  it('is rebuilt from another thread too', async () => {
    const root = await indexedPets();
    alter(root, 'index.db', "UPDATE keywords SET chunks = '['");
    assert.deepEqual(await pathsFound(await open(root, {}, { inThread: false }), 'noon'), ['dog.md']);
  });

  it('needs no rebuild for garbage in its locks', async () => {
    const root = await indexedPets();
    for (const name of ['write', 'vectors', 'open'])
      write(root, { [`${INDEX}/${name}.lock`]: 'garbage'.repeat(99) });
    const { indexed, warnings } = await indexOnce(root);
    assert.deepEqual([indexed, warnings], [0, []]);
  });

  for (const phase of ['reading', 'linking', 'embedding']) {
    for (const removed of [INDEX, `${INDEX}/index.db`, `${INDEX}/vectors.db`]) {
      it(`is whole after a run in which ${removed} went while ${phase}`, async () => {
        const root = folder(PETS);
        let gone = false;
        const onProgress = (progress) => {
          if (gone || progress.phase !== phase) return;
          gone = true;
          write(root, { [removed]: null });
        };
        const project = await openProject(
          root,
          { embedder: TINY, store: 'pets' },
          { inThread: true, onProgress },
        );
        const { indexed, skipped } = await project.index().finally(() => project.close());
        assert.deepEqual([gone, indexed + skipped], [true, 3]);
        await assertClean(root);
      });
    }
  }

  it('comes back when it is removed under a watcher', async () => {
    const root = await indexedPets();
    const project = await open(root, {}, { inThread: false });
    project.watch();
    await pathsFound(project, 'noon');
    // The watcher may write a file between the emptying of the folder and its removal.
    await rm(join(root, INDEX), { recursive: true, maxRetries: 10 });
    assert.deepEqual(await pathsFound(project, 'noon'), ['dog.md']);
    assert.equal((await project.files())[0].sub_kind, 'Model');
  });

  it('does not bring back a root that was moved away', async () => {
    const root = await indexedPets();
    const project = await open(root);
    await project.index();
    renameSync(root, `${root}-moved`);
    await assert.rejects(project.index(), /is gone/);
    assert.equal(existsSync(root), false);
  });
});

describe('an index from a newer release', () => {
  const NEWER = /written by a newer version of Kindex .* left untouched/;
  const bytes = (root) =>
    ['index.db', 'vectors.db', 'local-index.json'].map((name) => readFileSync(join(root, INDEX, name)));
  const CHANGES = {
    'format of index.db': (root) => alter(root, 'index.db', 'PRAGMA user_version = 99'),
    'format of vectors.db': (root) => alter(root, 'vectors.db', 'PRAGMA user_version = 99'),
    chunker: (root) =>
      alter(
        root,
        'index.db',
        `UPDATE notes SET value = ${VERSIONS.analysis + 1} WHERE name = 'version:analysis'`,
      ),
    'format and seal': (root) => {
      alter(root, 'index.db', 'PRAGMA user_version = 99');
      write(root, { [`${INDEX}/seal`]: '2\n' });
    },
  };

  for (const [what, change] of Object.entries(CHANGES)) {
    it(`is left untouched, with a message, for its ${what}`, async () => {
      const root = await indexedPets();
      change(root);
      write(root, { 'new.md': 'More.' });
      const before = bytes(root);
      await assert.rejects(indexOnce(root, {}, { force: true }), NEWER);
      await assert.rejects(
        using(root, {}, (project) => pathsFound(project, 'cat')),
        NEWER,
      );
      assert.deepEqual(bytes(root), before);
    });
  }

  it('is not written to by a process that had it open before', async () => {
    const root = await indexedPets();
    await using(root, {}, async (project) => {
      await project.index();
      alter(root, 'index.db', 'PRAGMA user_version = 99');
      await assert.rejects(project.index(), NEWER);
    });
  });
});
