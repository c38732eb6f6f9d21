import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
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
  const points = async () =>
    (await gateway.ask('POST', `/collections/kindex-${STORE}/points/scroll`, { limit: 1000 })).points;
  const stored = async (): Promise<string> => (await points()).map(({ payload }) => payload.Text).join('\n');
  const connect = async (url: string) => {
    await editor.command('Kindex: Connect to Qdrant...');
    await editor.answer('The URL of your Qdrant', url);
    await editor.answer('The API key for', 'open-sesame');
  };
  const publish = (checkout: string, name: string) =>
    kindexJson(checkout, [
      'index',
      '--embedder=none',
      `--qdrant=${qdrant.url}`,
      `--store=${STORE}`,
      '--connection=pipeline',
      `--repo-url=https://example.com/library/${name}`,
    ]);
  const answerFor = async (service: string, answer: string) => {
    await editor.command('Kindex: Choose Where Code May Go...');
    await editor.pick(new RegExp(`^To ${service}`));
    await editor.pick(new RegExp(`^${answer}`));
  };
  const startIndexing = async () => {
    await editor.command('Kindex: Start Indexing a Folder');
    await editor.indexed();
  };
  const hasIndex = () => existsSync(join(root, '.nuvos', 'index'));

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

  it('in Restricted Mode, has lenses and traces, and refuses to set up a service', async () => {
    await editor.openFile('LoanController.cs');
    await editor.lenses.getByText('trace').click();
    await editor.traceRows.getByText('LoanManager.RenewLoanAsync').waitFor();
    await editor.command('Kindex: Clear Trace');
    await editor.command('Kindex: Choose a Model...');
    await editor.pick('openai:');
    await editor.notification('no service in Restricted Mode').waitFor();
    await editor.command('Notifications: Clear All Notifications');
    await editor.status(/is not sent to Qdrant/);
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
    await editor.choose(`May Kindex send the code of "lending" to Qdrant at ${gateway.url}?`, 'Keep Local');
    await editor.command('Kindex: Reindex from Nothing');
    await editor.notification(/Indexed \d+ files/).waitFor();
    assert.match(await editor.statusItem.innerText(), /Kindex: local$/);
    assert.deepEqual(gateway.requests, []);
  });

  it('saves nothing from a connection that fails', async () => {
    await connect(`${gateway.url}/wrong`);
    await editor
      .notification(/Qdrant/)
      .locator('.codicon-error')
      .waitFor();
    assert.doesNotMatch(await readFile(editor.settingsFile(), 'utf8'), /sesame|wrong/);
  });

  it('asks again after Connect to Qdrant, shows that the folder is shared, and keeps the key out of the settings', async () => {
    await connect(gateway.url);
    await editor.picker.getByText('Upload and Search').waitFor();
    assert.equal(gateway.requests.at(-1).headers['api-key'], 'open-sesame');
    await editor.pick('Upload and Search');
    await editor.choose(`to Qdrant at ${gateway.url}?`, 'Allow');
    await eventually(async () => assert.match(await stored(), /Reshelve/));
    await editor.status(/"lending" is shared with Qdrant at http/);
    assert.match(await editor.statusItem.innerText(), /shared$/);
    assert.doesNotMatch(await readFile(editor.settingsFile(), 'utf8'), /sesame|wrong/);
  });

  it('once allowed, sends a save to the collection, but not unsaved text', async () => {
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
    await publish(theirs, 'catalogue');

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

  it('removes the row that was picked, and no other repository of that connection', async () => {
    await publish(folder({ 'hours.md': 'Open until dusk.\n' }), 'hours');
    for (const [name, left] of [
      ['catalogue', ['dusk']],
      ['hours', []],
    ] as const) {
      await editor.command('Kindex: Manage Qdrant Connections...');
      await editor.pick(`library/${name}`);
      assert.match(
        await editor.confirm('Remove'),
        new RegExp(`the 1 chunk of "pipeline".*library/${name}`, 's'),
      );
      await eventually(async () =>
        assert.deepEqual([...((await stored()).match(/checksum|dusk/g) ?? [])], left),
      );
    }
    await editor.notification('Removed 1 chunk.').waitFor();
  });

  it('keeps uploading to Qdrant when the code is kept from a model service', async () => {
    await editor.command('Kindex: Choose a Model...');
    await editor.pick('openai:');
    await editor.answer('The URL of the service', service.url);
    await editor.answer('The API key for', 'model-key');
    await editor.choose(`the model service at ${new URL(service.url).origin}?`, 'Keep Local');
    write(root, { 'notes/egret.md': 'An egret.\n' });
    await eventually(async () => assert.match(await stored(), /egret/));
    await editor.status(/is shared with Qdrant .* is not sent to the model service/);
    assert.match(await editor.statusItem.innerText(), /partly shared$/);
    assert.deepEqual(service.requests, []);
  });

  it('embeds and searches with a remote model once that is allowed', async () => {
    await answerFor('the model service', 'Allow');
    await eventually(() => assert.match(JSON.stringify(service.requests), /Reshelve/));
    assert.equal(service.requests[0].authorization, 'Bearer model-key');
    await editor.indexed();
    await editor.search('put a book back');
    await eventually(() => assert.ok(service.requests.some(({ input }) => input[0] === 'put a book back')));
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

  it('removes its points with the rest, and a second window does not store them again', async () => {
    const second = await editor.another();
    try {
      await second.open('folder', root);
      await second.indexed();
      await second.status(/is shared with Qdrant/);
      await editor.page.bringToFront();
      const count = (await points()).length;
      await editor.command('Kindex: Remove Stored Data...');
      assert.match(
        await editor.confirm('Remove'),
        new RegExp(`${count} points of .* Qdrant at ${gateway.url}`),
      );
      await editor.notification('Removed what Kindex had stored').waitFor();
      write(root, { 'notes/stork.md': 'A stork.\n' });
      await second.status(/No folder is indexed/);
    } finally {
      await second.close();
    }
    assert.deepEqual([hasIndex(), await stored()], [false, '']);
  });

  it('switches a folder off when the command line removes its data', async () => {
    await startIndexing();
    await eventually(async () => assert.match(await stored(), /stork/));
    await kindexJson(root, ['clean', '--qdrant', gateway.url]);
    await editor.status(/No folder is indexed/);
    assert.deepEqual([hasIndex(), await stored()], [false, '']);
  });

  it('offers the local part while Qdrant is away, and says what stays', async () => {
    await startIndexing();
    await eventually(async () => assert.match(await stored(), /stork/));
    await gateway.stop();
    await editor.command('Kindex: Remove Stored Data...');
    assert.match(await editor.confirm('Remove the Local Part'), /did not answer/);
    await editor.notification(`Qdrant at ${gateway.url}`).waitFor();
    assert.ok(!hasIndex());
    await editor.command('Kindex: Remove Stored Data...');
    await editor.notification(/Nothing is stored on this machine.*Not removed: The points/).waitFor();
    await gateway.start();
  });

  for (const [choice, stopUploading] of Object.entries({
    'Keep Local': () => answerFor('Qdrant', 'Keep Local'),
    'Search Only': () => connect(gateway.url).then(() => editor.pick('Search Only')),
  })) {
    it(`removes the points that it uploaded before ${choice}`, async () => {
      await startIndexing();
      await answerFor('Qdrant', 'Allow');
      await eventually(async () => assert.match(await stored(), /stork/));
      await stopUploading();
      await editor.status(/^(?!.*is shared with Qdrant)/);
      await editor.command('Kindex: Remove Stored Data...');
      assert.match(await editor.confirm('Remove'), /\d+ points of/);
      await editor.notification('Removed what Kindex had stored').waitFor();
      assert.equal(await stored(), '');
    });
  }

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
