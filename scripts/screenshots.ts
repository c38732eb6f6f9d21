// Makes the README's pictures from the sample, in a real editor with the VSIX installed.
import { join } from 'node:path';
import { startCodeServer } from '../test/editor/support/code-server.ts';
import { findTools } from '../test/editor/support/tools.ts';
import { Workbench } from '../test/editor/support/workbench.ts';
import { PROJECT, sample } from '../test/support/folders.ts';

const settings = {
  'workbench.colorTheme': 'Dark Modern',
  'editor.fontSize': 13,
  'breadcrumbs.enabled': false,
};
const editor = new Workbench(await startCodeServer(await findTools(), { install: true, settings }));
const { page } = editor;

async function shoot(name: string): Promise<void> {
  await page.locator('.codelens-decoration a').first().waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(PROJECT, 'media', 'screenshots', `${name}.png`) });
}

try {
  await page.setViewportSize({ width: 1100, height: 620 });
  await editor.open('folder', sample());
  await editor.indexed();
  await editor.resizeSidebar(400);

  await editor.search('when is a member refused a book');
  await editor.hits.first().dblclick();
  await shoot('search');

  await editor.tidy();
  await editor.openFile('LoansController.cs');
  await page.locator('.codelens-decoration a', { hasText: 'trace' }).first().click();
  await editor.pane('Trace').locator('.monaco-list-row').first().waitFor();
  await editor.tree('Trace');
  await editor.pane('SubKinds').locator('.pane-header').click();
  await shoot('trace');
} finally {
  await editor.server.stop();
}
