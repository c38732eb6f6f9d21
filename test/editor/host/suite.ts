import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { fileUri } from '../../../src/extension/places.ts';
import { until } from '../support/until.ts';

const extension = vscode.extensions.getExtension('kindex.kindex')!;
const root = vscode.workspace.workspaceFolders![0].uri;
const manager = vscode.Uri.joinPath(root, 'Managers', 'LoanManager.cs');

async function lensTitles(uri: vscode.Uri): Promise<string[]> {
  const lenses = await vscode.commands.executeCommand<vscode.CodeLens[]>(
    'vscode.executeCodeLensProvider',
    uri,
  );
  return lenses.map(({ range, command }) => `${range.start.line + 1}: ${command?.title}`);
}

async function recordedHash(): Promise<string> {
  const entries = JSON.parse(
    await readFile(vscode.Uri.joinPath(root, '.nuvos/index/local-index.json').fsPath, 'utf8'),
  );
  return entries.find(({ FilePath }) => FilePath.endsWith('/loanmanager.cs')).ContentHash;
}

describe('Kindex', () => {
  before(() => extension.activate());

  it('registers every command of its manifest', async () => {
    const registered = new Set(await vscode.commands.getCommands());
    assert.deepEqual(
      extension.packageJSON.contributes.commands.filter(({ command }) => !registered.has(command)),
      [],
    );
  });

  it('indexes the folder unasked, and puts lenses on declarations', async () => {
    await vscode.workspace.openTextDocument(manager);
    await until(async () =>
      assert.match(
        (await lensTitles(manager)).join('\n'),
        /^5: SubKind: Manager$[^]*^24: chunk \d+ of \d+$/m,
      ),
    );
  });

  it('moves lenses with unsaved text, and reindexes a file when it is saved', async () => {
    const before = await until(recordedHash);
    const editor = await vscode.window.showTextDocument(manager);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '// marmalade\n\n'));
    await until(async () => assert.match((await lensTitles(manager)).join('\n'), /^26: chunk \d+ of \d+$/m));
    assert.equal(await recordedHash(), before);
    await editor.document.save();
    await until(async () => assert.notEqual(await recordedHash(), before));
  });

  it('refuses to open a path that leads out of the workspace', () => {
    assert.equal(fileUri(root.toString(), 'Managers/LoanManager.cs').toString(), manager.toString());
    for (const path of ['../secret.txt', 'web/../../secret.txt', '../lending-other/a.cs']) {
      assert.throws(() => fileUri(root.toString(), path), /outside the workspace/);
    }
    assert.throws(() => fileUri(vscode.Uri.joinPath(root, '..').toString(), 'a.cs'), /outside the workspace/);
  });
});
