import assert from 'node:assert/strict';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startGateway } from '../qdrant/gateway.ts';
import { startQdrantOrSkip } from '../qdrant/server.ts';
import { kindexJson } from '../support/cli.ts';
import { copyOf, folder, git, repository, write } from '../support/folders.ts';
import { LENDING } from './support/tools.ts';
import { startEmbeddingService } from './support/embedding-service.ts';
import { withInstalledEditor } from './support/suite.ts';
import { eventually } from './support/eventually.ts';
import type { Workbench } from './support/workbench.ts';

const STORE = `editor-${process.pid}`;

// Each test goes on from the one before it, as a user would: from an untrusted folder to a connected one.
describe('Qdrant and model services, in the installed extension', function () {
  let editor: Workbench;
  let root: string;
  let qdrant, gateway, proxy, repositorysChoice, service;
  const stored = async (): Promise<string> => {
    const { points } = await gateway.ask('POST', `/collections/kindex-${STORE}/points/scroll`, {
      limit: 1000,
    });
    return points.map(({ payload }) => payload.Text).join('\n');
  };
  const connect = async (url: string) => {
    await editor.command('Kindex: Connect to Qdrant...');
    await editor.answer('The URL of your Qdrant', url);
    await editor.answer('The API key for', 'open-sesame');
  };

  before(async function () {
    qdrant = await startQdrantOrSkip(this);
    gateway = await startGateway(qdrant.url);
    repositorysChoice = await startGateway(qdrant.url);
    proxy = await startGateway(qdrant.url);
    service = await startEmbeddingService();
  });
  withInstalledEditor(
    this,
    { workspaceTrust: true, settings: { 'kindex.model.name': 'none', 'kindex.qdrant.store': STORE } },
    async (started) => {
      editor = started;
      root = copyOf(LENDING);
      await mkdir(join(root, '.vscode'));
      const { url } = repositorysChoice;
      await writeFile(
        join(root, '.vscode', 'settings.json'),
        JSON.stringify({ 'kindex.qdrant.url': url, 'kindex.registryUrl': url, 'http.proxy': url }),
      );
      await editor.configure({ 'kindex.qdrant.url': gateway.url });
      await editor.open('folder', root);
    },
  );
  after(async () => {
    await gateway?.ask('DELETE', `/collections/kindex-${STORE}`).catch(() => undefined);
    for (const running of [gateway, proxy, repositorysChoice, service, qdrant]) await running?.stop();
  });

  it('searches locally in Restricted Mode', async () => {
    await editor.indexed();
    await editor.status(/Restricted Mode/);
    await editor.search('Reshelve');
    assert.match((await editor.fileLabels())[0], /ShelfDesk/);
    assert.deepEqual(gateway.requests, []);
  });

  it('asks before code leaves a trusted folder, and takes no for an answer', async () => {
    await editor.command('Workspaces: Manage Workspace Trust');
    await editor.page
      .getByRole('button', { name: /^Trust\b/ })
      .first()
      .click();
    await editor.page.getByText('You trust this folder').waitFor();
    await editor.command('View: Close All Editors');
    await editor.choose(`May Kindex send the code of "lending" to ${gateway.url}?`, 'Keep Local');
    await editor.command('Kindex: Reindex from Nothing');
    await editor.notification(/Indexed \d+ files/).waitFor();
    assert.deepEqual(gateway.requests, []);
  });

  it('saves nothing from a connection that fails, and keeps the key of one that works out of the settings', async () => {
    await connect(`${gateway.url}/wrong`);
    await editor
      .notification(/Qdrant/)
      .locator('.codicon-error')
      .waitFor();
    await connect(gateway.url);
    await editor.pick('Upload and Search');
    assert.equal(gateway.requests.at(-1).headers['api-key'], 'open-sesame');
    assert.doesNotMatch(await readFile(editor.settingsFile(), 'utf8'), /sesame|wrong/);
  });

  it('once allowed, sends a save to the collection, but not unsaved text', async () => {
    await editor.command('Kindex: Choose Where Code May Go...');
    await editor.pick('Allow');
    await eventually(async () => assert.match(await stored(), /Reshelve/));
    await editor.openFile('fines.ts');
    await editor.page.keyboard.insertText('// marmalade gooseberry\n');
    await editor.search('marmalade');
    await eventually(async () => assert.match((await editor.fileLabels())[0], /fines\.ts.*unsaved/));
    await editor.openFile('fines.ts');
    await editor.command('Kindex: Find Similar Code');
    await editor.notification('Save the file first').waitFor();
    assert.doesNotMatch(JSON.stringify(gateway.requests), /gooseberry/);
    await editor.command('File: Save');
    await eventually(async () => assert.match(await stored(), /marmalade gooseberry/));
    assert.equal(gateway.requests.at(-1).headers['api-key'], 'open-sesame');
  });

  it("searches the team, and opens a teammate's hit read-only", async () => {
    const theirs = repository(
      folder({ 'isbn.py': 'def checksum(isbn):\n    return sum(map(int, isbn)) % 11\n' }),
    );
    git(theirs, 'add', '.');
    git(theirs, 'commit', '--message', 'Check an ISBN');
    const commit = git(theirs, 'rev-parse', 'HEAD').slice(0, 7);
    const team = [
      '--qdrant',
      qdrant.url,
      '--store',
      STORE,
      '--connection',
      'pipeline',
      '--repo-url',
      'https://example.com/library/catalogue',
    ];
    await kindexJson(theirs, ['index', '--embedder', 'none', ...team]);

    await editor.search('checksum');
    await editor.panel.getByText('Search the team', { exact: true }).click();
    assert.match(
      await editor.files.first().locator('.origin').innerText(),
      new RegExp(`^library/catalogue · ${commit} · (just now|\\d minutes? ago)$`),
    );
    await editor.hits.first().dblclick();
    await eventually(async () => assert.match(await editor.editorText(), /def checksum/));
    await editor.page.keyboard.type('x');
    await editor.page.getByText('Cannot edit in read-only editor').first().waitFor();
  });

  it('says when Qdrant is away, and answers from the checkout', async () => {
    await gateway.stop();
    await editor.search('Reshelve');
    await eventually(async () => assert.match(await editor.panel.getByRole('status').innerText(), /Qdrant/));
    assert.match((await editor.fileLabels())[0], /ShelfDesk/);
    await gateway.start();
  });

  it('lists the connections, and removes one', async () => {
    await editor.command('Kindex: Manage Qdrant Connections...');
    await editor.pick('pipeline');
    await editor.page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    await editor.notification('Removed 1 chunk.').waitFor();
    assert.doesNotMatch(await stored(), /checksum/);
  });

  it('asks again before code goes to a model that is a service', async () => {
    await editor.command('Kindex: Choose a Model...');
    await editor.pick('openai:');
    await editor.answer('The URL of the service', service.url);
    await editor.answer('The API key for', 'model-key');
    await editor.page.getByText('May Kindex send the code').first().waitFor();
    assert.deepEqual(service.requests, []);
    await editor.choose(new URL(service.url).origin, 'Allow');
    await eventually(() => assert.match(JSON.stringify(service.requests), /Reshelve/));
    assert.equal(service.requests[0].authorization, 'Bearer model-key');
  });

  it('shows the progress of indexing while the model is at work', async () => {
    const release = service.hold();
    write(root, { 'notes/pelican.md': 'A pelican.\n', 'notes/heron.md': 'A heron.\n' });
    await editor.command('Kindex: Search');
    await editor.status(/Embedding/);
    await editor.panel.locator('.progress.running').waitFor();
    release();
    await editor.indexed();
    await editor.panel.locator('.progress.running').waitFor({ state: 'detached' });
  });

  it('removes its points from Qdrant with the rest of what it stored', async () => {
    await editor.command('Kindex: Remove Stored Data...');
    await editor.page
      .getByRole('dialog')
      .filter({ hasText: 'Qdrant' })
      .getByRole('button', { name: 'Remove' })
      .click();
    await editor.notification('Removed what Kindex had stored').waitFor();
    assert.equal(await stored(), '');
  });

  it("goes through the editor's proxy", async () => {
    // The proxy is an application setting, which this editor reads only when its window loads.
    await editor.configure({ 'http.proxy': proxy.url, 'http.noProxy': ['<-loopback>'] }, 'User');
    await editor.open('folder', root);
    await connect(gateway.url);
    await editor.pick('Search Only');
    assert.ok(proxy.requests.some(({ path }) => path.startsWith(`${gateway.url}/`)));
  });

  it("never used the addresses in the repository's own settings", () => {
    assert.deepEqual(repositorysChoice.requests, []);
  });
});
