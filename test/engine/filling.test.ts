import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { listStored, removeStored } from '../../src/engine/index.ts';
import { Database } from '../../src/store/sqlite/database.ts';
import { SharedVectors } from '../../src/store/sqlite/shared-vectors.ts';
import { ONNX_STATES, TOKENIZER } from '../embedding/tiny-models.ts';
import { folder, write } from '../support/folders.ts';
import { LOCAL_INDEX, localIndex, projects, until } from '../support/projects.ts';

describe('vectors that fill in behind', () => {
  const open = projects();
  const NOTES = 200;
  let service, batches: string[][], held: (() => void)[], queries: string[], project, root;

  /** Lets the batch that the service is holding through, and gives the one after it. */
  const nextBatch = async () => {
    const count = batches.length;
    held.shift()();
    await until(() => batches.length > count);
    return batches.at(-1);
  };

  // Note 0 was edited last, and note 199 first.
  beforeEach(async () => {
    [batches, held, queries] = [[], [], []];
    service = createServer(async (request, response) => {
      const input = [(await json(request)).input].flat();
      if (input[0].includes('arrived')) {
        batches.push(input.map((text) => /parcel (\w+)/.exec(text)[1]));
        await new Promise<void>((resolve) => held.push(resolve));
      } else queries.push(...input);
      const data = input.map((text, index) => ({ index, embedding: [1, text.length, 3] }));
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
    });
    await once(service.listen(0, '127.0.0.1'), 'listening');
    root = folder();
    for (let n = 0; n < NOTES; n++) {
      write(root, { [`${n}.txt`]: `The parcel no${n} has arrived.` });
      utimesSync(join(root, `${n}.txt`), 1e9 - n, 1e9 - n);
    }
    const models = { url: `http://127.0.0.1:${service.address().port}/v1` };
    project = await open(root, { embedder: 'openai:test', models });
    project.setOpenFiles(['150.txt']);
    project.watch();
    await until(() => batches.length > 0);
  });
  afterEach(() => service.close().closeAllConnections());

  it('go to open files first, and to a save before all that still waits', async () => {
    assert.equal(batches[0][0], 'no150');
    write(root, { 'new.txt': 'The parcel saved has arrived.' });
    project.hint(['new.txt']);
    await project.search({ query: 'saved', dense_weight: 0 });
    project.setOpenFiles(['199.txt']);
    const second = await nextBatch();
    assert.deepEqual(second.slice(0, 2), ['no199', 'saved']);
    const numbers = second.slice(2).map((name) => Number(name.slice(2)));
    assert.deepEqual(
      numbers,
      numbers.toSorted((a, b) => a - b),
    );
  });

  it('are used as they come, by a search that says how many are missing', async () => {
    const before = await project.search({ query: 'parcel no190' });
    assert.deepEqual([before.results[0].path, before.metadata.keyword_only], ['190.txt', true]);
    await nextBatch();
    const { results, metadata } = await project.search({ query: 'parcel no190' });
    assert.deepEqual([results[0].path, metadata.keyword_only], ['190.txt', false]);
    assert.match(metadata.notices.join(), new RegExp(`yet to read ${NOTES - batches[0].length} chunks`));
  });

  it('are not asked for by a name that keywords find', async () => {
    await nextBatch();
    queries.length = 0;
    for (const query of ['no190', '190.txt'])
      assert.equal((await project.search({ query })).results[0].path, '190.txt');
    assert.deepEqual(queries, []);
    for (const query of ['parcel', 'lostParcel7x_unknown no1', 'Zeppelin']) await project.search({ query });
    assert.deepEqual(queries.slice(-3), ['parcel', 'lostParcel7x_unknown no1', 'Zeppelin']);
  });

  it('are recorded in local-index.json, though it was written while they were made', async () => {
    const countActive = () => localIndex(root).filter(({ ContentHash }) => !ContentHash).length;
    await until(() => existsSync(join(root, LOCAL_INDEX)));
    assert.equal(countActive(), NOTES);
    await until(() => (held.shift()?.(), countActive() === 0));
  });

  it('stop for a pause, and go on from there', async () => {
    project.setPaused(true);
    held.shift()();
    await until(async () => (await project.status()).vectors.ready > 0);
    assert.deepEqual([batches.length, (await project.status()).active.length], [1, NOTES]);
    project.setPaused(false);
    await until(async () => (held.shift()?.(), (await project.status()).active.length === 0));
    assert.equal(batches.flat().length, NOTES);
    assert.deepEqual((await project.search({ query: 'parcel no190' })).metadata.notices, []);
  });
});

describe("the vector cache of a user's checkouts", () => {
  const open = projects();
  const PETS = { 'a.txt': 'cats', 'b.txt': 'dogs' };
  let settings;
  const indexed = async (root) => {
    const project = await open(root, settings);
    return project.index().finally(() => project.close());
  };
  beforeEach(() => {
    const embedder = `onnx:${folder({ 'model.onnx': ONNX_STATES, 'tokenizer.json': TOKENIZER })}`;
    settings = { embedder, models: { folder: folder() } };
  });

  it('spares a second checkout the texts of the first, until that is removed', async () => {
    const first = folder(PETS);
    assert.equal((await indexed(first)).embedded, 2);
    const second = folder({ ...PETS, 'c.txt': 'cats and dogs' });
    assert.equal((await indexed(second)).embedded, 1);
    assert.equal((await (await open(second, settings)).status()).vectors.ready, 3);

    const stored = await listStored(first, settings);
    assert.match(stored.items[0].what, /copies of its vectors in .*vectors\.db/);
    await removeStored(first, settings, stored);
    assert.equal((await indexed(folder({ ...PETS, 'c.txt': 'cats and dogs' }))).embedded, 2);
  });

  it('costs one warning when it is damaged, and then starts again', async () => {
    writeFileSync(join(settings.models.folder, 'vectors.db'), 'not a database'.repeat(100));
    const { embedded, warnings } = await indexed(folder(PETS));
    assert.deepEqual([embedded, warnings.length], [2, 1]);
    assert.deepEqual((await indexed(folder(PETS))).warnings, []);
  });

  it('is passed over, without a warning, while another process writes to it', async () => {
    await indexed(folder(PETS));
    const other = new Database(join(settings.models.folder, 'vectors.db'));
    other.exec('BEGIN IMMEDIATE');
    const { embedded, warnings } = await indexed(folder({ ...PETS, 'c.txt': 'a dog' })).finally(() =>
      other.close(),
    );
    assert.deepEqual([embedded, warnings], [1, []]);
  });

  it('drops its oldest vectors at its limit', () => {
    const shared = new SharedVectors(join(folder(), 'vectors.db'), assert.fail, 2);
    for (const key of ['a', 'b', 'c']) shared.put('model', [[key, new Int8Array(4)]]);
    assert.deepEqual(
      shared.find('model', ['a', 'b', 'c']).map(([key]) => key),
      ['b', 'c'],
    );
    shared.close();
  });
});
