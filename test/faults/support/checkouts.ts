import assert from 'node:assert/strict';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openProject } from '../../../src/engine/index.ts';
import { Database } from '../../../src/store/sqlite/database.ts';
import { STATIC_WEIGHTS, TOKENIZER } from '../../embedding/tiny-models.ts';
import { copyOf, folder } from '../../support/folders.ts';
import { comparable, exported, localIndex } from '../../support/projects.ts';

export const INDEX = '.nuvos/index';

/** A model that needs no download. */
export const TINY = `static:${folder({ 'tokenizer.json': TOKENIZER, 'model.safetensors': STATIC_WEIGHTS })}`;

export const PETS = {
  'Cat.cs': 'namespace Pets;\npublic class Cat : ICat { public void Purr() {} }\n',
  'ICat.cs': 'namespace Pets;\npublic interface ICat { void Purr(); }\n',
  'dog.md': '# Walks\n\nThe dog goes out at noon, and the cats stay in.\n',
};

/** Opens a project for one piece of work, which is also given the warnings so far. */
export async function using(root, settings, work) {
  const warnings = [];
  const project = await openProject(root, settings, {
    inThread: true,
    onWarning: (text) => warnings.push(text),
  });
  try {
    return await work(project, warnings);
  } finally {
    await project.close();
  }
}

export const indexOnce = (root, settings = {}, request = {}) =>
  using(root, settings, async (project, warnings) => ({ ...(await project.index(request)), warnings }));

/** An indexed folder with vectors, an override and a store of its own. */
export async function indexedPets(root = folder(PETS)) {
  await using(root, { embedder: TINY, store: 'pets' }, async (project) => {
    await project.index();
    await project.override(['Cat.cs'], 'Model');
  });
  return root;
}

/** Asserts that the index as it stands, with no further run, is that of a clean run on a copy of the files. */
export async function assertClean(
  root,
  settings = { embedder: TINY, store: 'pets' },
  queries = ['cat', 'dog'],
) {
  const copy = copyOf(root);
  await indexOnce(copy, settings);
  assert.deepEqual(await observed(root, queries), await observed(copy, queries));
  rmSync(copy, { recursive: true });
}

function observed(root, queries) {
  const records = localIndex(root).map((record) => ({ ...record, LastIndexedUtc: '' }));
  return using(root, {}, async (project) => {
    const payloads = comparable(await exported(project));
    const { active, vectors } = await project.status();
    const rankings = [];
    for (const query of queries) {
      rankings.push((await project.search({ query })).results.map(({ id, score }) => [id, score]));
    }
    return { payloads, records, active, vectors, rankings };
  });
}

/** Changes a database as another program would. */
export function alter(root, name, sql) {
  const database = new Database(join(root, INDEX, name));
  database.exec(`${sql}; PRAGMA wal_checkpoint(TRUNCATE)`);
  database.close();
}

export function bytesOnDisk(root, keep = () => true) {
  const names = readdirSync(join(root, INDEX)).filter(keep);
  return names.reduce(
    (sum, name) => sum + (statSync(join(root, INDEX, name), { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
}
