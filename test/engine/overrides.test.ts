import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyOf, folder, write } from '../support/folders.ts';
import { exported, LOCAL_INDEX, localIndex, projects } from '../support/projects.ts';

const FILES = { 'Cart.cs': 'namespace Shop.Models;\npublic class Cart { public int Total { get; set; } }\n' };
const subKinds = async (project) => [...new Set((await exported(project)).map(({ SubKind }) => SubKind))];

describe('overrides and the local index', () => {
  const open = projects();
  let root, project;
  const editRecord = (change) =>
    write(root, { [LOCAL_INDEX]: JSON.stringify([{ ...localIndex(root)[0], ...change }]) });

  beforeEach(async () => {
    root = folder(FILES);
    project = await open(root);
    await project.index();
  });

  it('sets an override, and clears it back to what is detected', async () => {
    assert.deepEqual(await project.override(['Cart.cs'], 'Service'), [
      { path: 'Cart.cs', sub_kind: 'Service', override: true },
    ]);
    assert.deepEqual([await subKinds(project), localIndex(root)[0].SubKind], [['Service'], 'Service']);
    assert.deepEqual(await project.override(['Cart.cs'], undefined), [
      { path: 'Cart.cs', sub_kind: 'Model', override: false },
    ]);
  });

  it("keeps an override through an edit, the file's absence, a rebuild and a clone", async () => {
    await project.override(['Cart.cs'], 'Service');
    write(root, { 'Cart.cs': null });
    await project.index();
    write(root, { 'Cart.cs': `${FILES['Cart.cs']}// edited` });
    await project.index({ force: true });
    assert.deepEqual(await subKinds(project), ['Service']);
    const clone = await open(copyOf(root));
    await clone.index();
    assert.deepEqual(await subKinds(clone), ['Service']);
  });

  it('refuses an override for a file that is not indexed, and says why', async () => {
    write(root, { 'yarn.lock': '' });
    await assert.rejects(project.override(['Card.cs'], 'Model'), /Did you mean Cart\.cs/);
    await assert.rejects(project.override(['yarn.lock'], 'Model'), /not indexed: lock file/);
    await assert.rejects(project.override(['../Cart.cs'], 'Model'), /outside the root/);
  });

  it('never writes over overrides that it cannot read', async () => {
    const conflicted = '<<<<<<< HEAD\n{ "overrides": { "Cart.cs": "Manager" } }';
    write(root, { '.nuvos/overrides.json': conflicted });
    await assert.rejects(project.override(['Cart.cs'], 'Model'), /overrides\.json is not valid JSON/);
    assert.equal(readFileSync(join(root, '.nuvos/overrides.json'), 'utf8'), conflicted);
  });

  for (const flag of ['chunk', 'full']) {
    it(`honours and clears Reindex "${flag}", keeping the override`, async () => {
      await project.override(['Cart.cs'], 'Service');
      editRecord({ Reindex: flag });
      assert.equal((await project.index()).indexed, 1);
      assert.deepEqual([localIndex(root)[0].Reindex, await subKinds(project)], [undefined, ['Service']]);
    });
  }

  it('takes a SubKind edited by hand as an override', async () => {
    editRecord({ SubKind: 'Manager' });
    await project.index();
    assert.deepEqual(await subKinds(project), ['Manager']);
    assert.deepEqual(JSON.parse(readFileSync(join(root, '.nuvos/overrides.json'), 'utf8')).overrides, {
      'Cart.cs': 'Manager',
    });
  });

  it('does not take a file that lags for an edit', async () => {
    const lagging = readFileSync(join(root, LOCAL_INDEX));
    write(root, { 'Cart.cs': 'public interface ICart {}' });
    await project.index();
    write(root, { [LOCAL_INDEX]: lagging });
    await project.index();
    assert.deepEqual([await subKinds(project), localIndex(root)[0].SubKind], [['Interface'], 'Interface']);
  });

  it('sets a corrupt local index aside, and writes it again without reindexing', async () => {
    const before = localIndex(root);
    write(root, { [LOCAL_INDEX]: '[{"FilePath": ' });
    const { indexed, warnings } = await project.index();
    assert.deepEqual([indexed, localIndex(root)], [0, before]);
    assert.match(warnings[0], /local-index\.corrupt\.json/);
    assert.equal(readFileSync(join(root, '.nuvos/index/local-index.corrupt.json'), 'utf8'), '[{"FilePath": ');
  });

  it('shows a file as Active from a search until the next run', async () => {
    write(root, { 'Cart.cs': 'class Basket {}' });
    const searcher = await open(root);
    assert.equal((await searcher.search({ query: 'Basket' })).results[0].active, true);
    await searcher.close();
    const [active] = localIndex(root);
    assert.notEqual(active.ActiveContentHash, active.ContentHash);
    await project.index();
    assert.equal(localIndex(root)[0].ContentHash, active.ActiveContentHash);
  });
});
