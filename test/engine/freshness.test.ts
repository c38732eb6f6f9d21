import assert from 'node:assert/strict';
import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Indexer } from '../../src/engine/indexing/indexer.ts';
import { folderSite } from '../../src/engine/site.ts';
import { withLock } from '../../src/store/sqlite/lock.ts';
import { Watcher } from '../../src/workspace/watcher.ts';
import { folder, sample, write } from '../support/folders.ts';
import { exported, pathsFound, projects, storedTexts, until } from '../support/projects.ts';

describe('freshness', () => {
  const open = projects();
  const stored = async (project) => (await project.files()).map(({ path }) => path).join();

  async function watched(root, options = {}) {
    let runs = 0;
    const project = await open(root, {}, { inThread: false, onIndexed: () => runs++, ...options });
    project.watch();
    await until(() => runs > 0);
    return project;
  }

  it('answers hurried searches while the indexer is held up, and freshens for them again afterwards', async () => {
    const root = folder({ 'a.md': 'Heron.' });
    const project = await open(root);
    await project.index();
    const finds = async (query) => (await project.search({ query }, { hurry: true })).total > 0;
    const options = { onWait: () => undefined, signal: new AbortController().signal };
    await withLock(join(root, '.nuvos/index/write.lock'), options, async () => {
      write(root, { 'b.md': 'Egret.' });
      project.hint(['b.md']);
      assert.deepEqual(
        [await finds('heron'), await finds('heron'), await finds('egret')],
        [true, true, false],
      );
    });
    await until(() => finds('egret'));
    write(root, { 'c.md': 'Stork.' });
    await until(() => finds('stork'));
  });

  it('compares a large watched tree in a hurry only after a sweep, or while it is paused', async () => {
    const root = folder({ 'a.md': 'Heron.' });
    const quiet = () => undefined;
    const events = { progress: quiet, warning: assert.fail, change: quiet, indexed: quiet };
    const indexer = new Indexer(folderSite(root), { embedder: 'none' }, events, 1);
    const leftOut = async () => (await indexer.compareInHurry()).excluded.map(({ path }) => path).sort();
    try {
      await indexer.index({});
      assert.deepEqual(await leftOut(), []);
      write(root, { 'a.lock': '' });
      assert.deepEqual(await leftOut(), ['a.lock'], 'nothing watches it yet');

      indexer.watch();
      await until(async () => (await indexer.compareInHurry()) === (await indexer.compareInHurry()));
      write(root, { 'b.lock': '' });
      await indexer.index({});
      assert.deepEqual(await leftOut(), ['a.lock', 'b.lock']);

      indexer.setPaused(true);
      write(root, { 'b.md': 'Egret.' });
      assert.equal((await indexer.compareInHurry()).result.document_info[0].path, 'b.md');
    } finally {
      await indexer.close();
    }
  });

  it("has reported every change once a barrier passes, so an agent's edit is found at once", async () => {
    const root = folder({ 'docs/a.md': 'Old.' });
    const watcher = new Watcher(root, { onHint: (path) => hints.add(path), onWarning: assert.fail });
    const hints = new Set();
    try {
      watcher.follow(['', 'docs']);
      assert.equal(await watcher.barrier(), false, 'there is no index folder yet');
      await (await open(root)).index();
      watcher.follow(['', 'docs']);
      write(root, { 'docs/a.md': 'New.' });
      await until(() => watcher.barrier());
      assert.ok(hints.has('docs/a.md') && !hints.has(''));
    } finally {
      watcher.close();
    }
    const project = await watched(root);
    for (const word of ['kiwi', 'mango', 'guava']) {
      write(root, { [`${word}/a.md`]: word });
      project.hint(['']);
      assert.deepEqual(await pathsFound(project, word), [`${word}/a.md`]);
    }
  });

  it('exports the files as they are now, however recent the last run', async () => {
    const root = folder({ 'a.md': 'Gone.', 'b.md': 'Old.' });
    const project = await open(root);
    await project.index();
    write(root, { 'a.md': null, 'b.md': 'Newer.' });
    assert.deepEqual(
      (await exported(project)).map(({ Text }) => Text),
      ['Newer.'],
    );
  });

  it('builds an index for the first search, which finds a class by its name', async () => {
    const { results } = await (await open(sample())).search({ query: 'LoanManager' });
    assert.deepEqual(
      [results[0].path, results[0].symbol],
      ['src/Lending.Core/Managers/LoanManager.cs', 'LoanManager'],
    );
  });

  it('never shows text that is gone, even right after a sweep', async () => {
    const root = folder({ 'a.txt': 'kiwi', 'b.txt': 'kiwi', 'c.txt': 'kiwi' });
    const project = await open(root);
    await project.index();
    write(root, { 'a.txt': 'lime', 'b.txt': null, 'c.txt': '\n\nkiwi moved' });
    const { results } = await project.search({ query: 'kiwi' });
    assert.deepEqual(
      results.map(({ path, content, end_line }) => [path, content, end_line]),
      [['c.txt', 'kiwi moved', 3]],
    );
  });

  it('follows saves, new nested folders, moves and ignore rules with no request', async () => {
    const root = folder({ 'a.txt': 'one' });
    const project = await watched(root);
    write(root, { 'x/y/z/b.txt': 'two' });
    await until(async () => (await stored(project)) === 'a.txt,x/y/z/b.txt');
    write(root, { 'x/y/z/b.txt': 'three' });
    await until(() => storedTexts(root).some(({ text }) => text === 'three'));
    renameSync(join(root, 'x'), join(root, 'w'));
    await until(async () => (await stored(project)) === 'a.txt,w/y/z/b.txt');
    write(root, { '.gitignore': 'w/' });
    await until(async () => (await stored(project)) === '.gitignore,a.txt');
    await until(async () => (await project.status()).active.length === 0);
  });

  it('keeps searches fresh while paused, and catches up when resumed', async () => {
    const root = folder({ 'a.txt': 'one' });
    const project = await watched(root);
    project.setPaused(true);
    write(root, { 'a.txt': 'kiwi' });
    project.hint(['a.txt']);
    assert.deepEqual(await pathsFound(project, 'kiwi'), ['a.txt']);
    assert.deepEqual((await project.status()).active, ['a.txt']);
    project.setPaused(false);
    await until(async () => (await project.status()).active.length === 0);
  });

  it('reports broken settings while watching, and goes on when they are mended', async () => {
    const root = folder({ 'a.txt': 'one', '.nuvos/kindex.json': '{}' });
    const warnings = [];
    const project = await watched(root, { onWarning: (message) => warnings.push(message) });
    write(root, { '.nuvos/kindex.json': '{', 'b.txt': 'two' });
    await until(() => warnings.some((message) => message.includes('kindex.json is not valid JSON')));
    write(root, { '.nuvos/kindex.json': '{ "exclude": ["a.txt"] }' });
    await until(async () => (await stored(project)) === 'b.txt');
  });

  it('searches unsaved text in place of the saved, and stores none of it', async () => {
    const root = folder({ 'Cart.cs': 'class Cart { void Empty() {} }', '.env': '' });
    const project = await open(root);
    await project.index();
    project.setUnsaved('Cart.cs', 'class Cart {\r\n  void Zanzibar() {}\r\n}');
    project.setUnsaved('.env', 'Zanzibar');

    const { results } = await project.search({ query: 'zanzibar' });
    assert.deepEqual(
      results.map(({ path, start_line, unsaved }) => [path, start_line, unsaved]),
      [['Cart.cs', 2, true]],
    );
    assert.deepEqual(await pathsFound(project, 'empty'), []);
    assert.ok((await project.outline('Cart.cs')).chunks.some(({ symbol }) => symbol === 'Zanzibar'));
    await project.index();
    project.setUnsaved('Cart.cs', undefined);
    assert.deepEqual(await pathsFound(project, 'zanzibar'), []);
    await project.close();
    for (const name of readdirSync(join(root, '.nuvos/index'))) {
      assert.ok(!readFileSync(join(root, '.nuvos/index', name)).includes('Zanzibar'), name);
    }
  });

  it('finds a chunk again by its id, and code like a selection', async () => {
    const project = await open(sample());
    const [hit] = (await project.search({ query: 'AddBookAsync kind:repository' })).results;
    assert.ok(
      (await project.payloadsAround(hit.id)).some(
        ({ ChunkId, Text }) => ChunkId === hit.id && Text === hit.content,
      ),
    );
    const { results } = await project.similar(hit.content, {
      path: hit.path,
      startLine: hit.start_line,
      endLine: hit.end_line,
    });
    assert.ok(results.some(({ symbol }) => symbol === 'AddLoanAsync'));
    assert.ok(!results.some(({ id }) => id === hit.id));
  });

  it('keeps two roots apart, though each has a file of the same name', async () => {
    const [one, two] = await Promise.all(
      ['Apple', 'Melon'].map((name) => open(folder({ 'Program.cs': `class ${name} {}` }))),
    );
    assert.deepEqual(
      [await pathsFound(one, 'apple'), await pathsFound(two, 'apple'), await pathsFound(two, 'melon')],
      [['Program.cs'], [], ['Program.cs']],
    );
  });
});
