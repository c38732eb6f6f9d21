import assert from 'node:assert/strict';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { kindex } from '../support/cli.ts';
import { copyOf, sample } from '../support/folders.ts';
import { LENDING } from './support/tools.ts';
import { withInstalledEditor } from './support/suite.ts';
import { eventually } from './support/eventually.ts';
import type { Workbench } from './support/workbench.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

describe('the search panel, in the installed extension', function () {
  let editor: Workbench;
  let root: string;
  const paths = async () => (await editor.fileLabels()).map((label) => label.split(', ')[0]);
  const shows = (...expected: string[]) =>
    eventually(async () => assert.deepEqual((await paths()).sort(), expected));
  const current = () => editor.panel.locator('[aria-selected=true]');

  withInstalledEditor(this, {}, async (started) => {
    editor = started;
    root = copyOf(LENDING);
    await writeFile(join(root, `${MARKUP}.md`), `Zanzibar ${MARKUP}\n`);
    await editor.open('folder', root);
    await editor.indexed();
  });

  it('opens with its key, and answers as one types', async () => {
    await editor.page.keyboard.press('Control+Alt+K');
    await editor.panel.locator('#query:focus').waitFor();
    await editor.page.keyboard.type('LoanManager');
    await eventually(async () =>
      assert.match((await editor.fileLabels())[0], /^Managers\/LoanManager\.cs, Manager, /),
    );
    assert.equal(await editor.files.first().locator('.kind').innerText(), 'Manager');
    assert.match(await editor.panel.getByRole('status').innerText(), /\d+ results in \d+ files/);
  });

  it('marks the matched words, colours the code, and opens a hit at its line', async () => {
    await editor.search('"renewal limit reached"');
    const mark = editor.hits.locator('mark', { hasText: 'renewal limit reached' });
    const colourOf = (element: Element) => getComputedStyle(element).color;
    assert.notEqual(await mark.evaluate(colourOf), await editor.hits.first().evaluate(colourOf));
    await mark.click();
    await eventually(async () => assert.equal(await editor.cursorLine(), 18));
  });

  it('takes typed filters, and names a wrong one', async () => {
    await editor.search('overdue fine lang:ts');
    await shows('web/fines.ts');
    await editor.search('overdue fine kind:manager -path:Legacy/');
    await shows('Managers/LoanManager.cs');
    await editor.search('overdue kind:manger');
    assert.match(await editor.panel.getByRole('status').innerText(), /Unknown SubKind "manger"/);
  });

  it('takes the same filters as controls, and offers to clear those that leave nothing', async () => {
    await editor.search('overdue fine');
    await editor.panel.getByLabel('Toggle Filters').click();
    await editor.panel.getByLabel('files to include').fill('web/, *.py');
    await shows('checks/fines.py', 'web/fines.ts');
    await editor.panel.getByLabel('files to exclude').fill('web/');
    await shows('checks/fines.py');
    await editor.panel.getByLabel('language').selectOption('csharp');
    await editor.panel.getByText('No results found.').waitFor();
    await editor.panel.getByText('Clear filters').click();
    await editor.panel.getByLabel('SubKind', { exact: true }).selectOption('Manager');
    await eventually(async () =>
      assert.ok(
        (await editor.fileLabels()).every((label) => label.includes(', Manager, ')) && (await paths()).length,
      ),
    );
    await editor.panel.getByLabel('repository').fill('another');
    await editor.panel.getByText('Clear filters').click();
    await editor.panel.getByLabel('Toggle Filters').click();
  });

  it('works by keyboard alone, and says why a hit ranked where it did', async () => {
    const { keyboard } = editor.page;
    await editor.search('OverdueFineAsync kind:manager');
    await keyboard.press('Control+ArrowDown');
    const tree = editor.panel.getByRole('tree');
    await eventually(async () => assert.equal(await tree.getAttribute('aria-activedescendant'), 'hit-0'));
    await keyboard.press('?');
    assert.match(
      await current().locator('.explanation').innerText(),
      /^Ranked 1, with a score of [\d.]+\s+\S/,
    );
    await keyboard.press('ArrowLeft');
    await keyboard.press('ArrowLeft');
    assert.equal(await current().getAttribute('aria-expanded'), 'false');
    await keyboard.press('ArrowRight');
    await keyboard.press('ArrowDown');
    await keyboard.press('Enter');
    await editor.page.locator('.monaco-editor.focused').waitFor();
    await eventually(async () => assert.equal(await editor.cursorLine(), 24));
  });

  it('marks the best hit when the keyboard takes over from the mouse', async () => {
    await editor.search('Reshelve');
    await editor.query.click();
    await editor.page.keyboard.press('Control+ArrowDown');
    await eventually(async () => assert.equal(await current().getAttribute('id'), 'hit-0'));
  });

  it('keeps a history, across a reload', async () => {
    for (const text of ['fortnight', 'barcode']) {
      await editor.search(text);
      await editor.query.press('Enter');
    }
    await editor.query.press('ArrowUp');
    assert.equal(await editor.query.inputValue(), 'fortnight');
    await editor.command('Developer: Reload Window');
    await editor.page.waitForEvent('load');
    await editor.indexed();
    await editor.search('something new');
    await editor.query.press('ArrowUp');
    assert.equal(await editor.query.inputValue(), 'barcode');
  });

  it('copies results as context', async () => {
    await editor.search('overdueFine lang:ts');
    await editor.panel.getByText('Copy as context', { exact: true }).click();
    const source = await readFile(join(root, 'web', 'fines.ts'), 'utf8');
    await eventually(async () =>
      assert.equal(await editor.clipboard(), `web/fines.ts:1-4\n\`\`\`typescript\n${source}\`\`\`\n`),
    );
  });

  it('shows paths and code as text, under a policy that allows only its own script', async () => {
    await editor.search('"Zanzibar"');
    await shows(`${MARKUP}.md`);
    assert.equal(await editor.hits.locator('code').innerText(), `Zanzibar ${MARKUP}`);
    assert.equal(await editor.panel.locator('img').count(), 0);
    const policy = await editor.panel
      .locator('meta[http-equiv=Content-Security-Policy]')
      .getAttribute('content');
    assert.match(policy!, /^default-src 'none';.*script-src 'nonce-[^' ]+'$/);
  });

  it('finds unsaved text, stores none of it, and forgets it when it is discarded', async () => {
    await editor.openFile('fines.ts');
    await editor.page.keyboard.insertText('// quokka\n');
    await editor.search('"quokka"');
    await eventually(async () =>
      assert.match((await editor.fileLabels()).join(), /^web\/fines\.ts, .*unsaved$/),
    );
    const { stdout } = await kindex(['export', '--root', root]);
    assert.ok(stdout.includes('overdueFine') && !stdout.includes('quokka'));
    await editor.tidy();
    await shows();
  });

  it('follows files that change outside the editor', async () => {
    await editor.search('"wombat"');
    await mkdir(join(root, 'notes', 'deep'), { recursive: true });
    await writeFile(join(root, 'notes', 'deep', 'animals.md'), 'A wombat.\n');
    await shows('notes/deep/animals.md');
    await rm(join(root, 'notes'), { recursive: true });
    await shows();
  });

  it('searches for the selection, and for similar code', async () => {
    await editor.openFile('fines.ts');
    await editor.page.locator('.view-line').getByText('overdueFine').dblclick();
    await editor.command('Kindex: Search for Selection');
    await eventually(async () => assert.equal(await editor.query.inputValue(), 'overdueFine'));
    await editor.openFile('fines.ts');
    await editor.goToLine(2);
    await editor.command('Kindex: Find Similar Code');
    await editor.panel.getByText('similar to fines.ts:1').waitFor();
    assert.ok((await paths()).slice(0, 2).includes('Managers/LoanManager.cs'));
    assert.ok(!(await paths()).includes('web/fines.ts'));
  });

  it('searches from a quick-pick', async () => {
    await editor.command('Kindex: Quick Search...');
    await editor.picker.getByPlaceholder('Search code by name').fill('Reshelve');
    await editor.pick('Legacy/ShelfDesk.cs');
    await eventually(async () => assert.match(await editor.editorText(), /void Reshelve/));
  });

  it('finds a word that was typed into the sample and saved', async () => {
    await editor.open('folder', sample());
    await editor.indexed();
    await editor.openFile('Manager.cs');
    await editor.page.keyboard.type('// marmalade\n');
    await editor.page.keyboard.press('Control+S');
    await editor.page.locator('.tab.dirty').waitFor({ state: 'detached' });
    await editor.search('marmalade');
    await eventually(async () =>
      assert.match((await editor.fileLabels())[0], /Manager\.cs, \w+, \d+ results?$/),
    );
    await editor.hits.locator('mark', { hasText: 'marmalade' }).click();
    await eventually(async () => assert.equal(await editor.cursorLine(), 1));
  });
});
