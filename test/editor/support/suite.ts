import { cp, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { PROJECT } from '../../support/folders.ts';
import { findToolsOrSkip } from './tools.ts';
import { startCodeServer, type EditorOptions } from './code-server.ts';
import { Workbench } from './workbench.ts';

const SUITE_MS = 600_000;

/** Gives a suite one editor with the VSIX installed. A test that fails leaves a screenshot and the logs in `.cache/failures/`. */
export function withInstalledEditor(
  suite: Mocha.Suite,
  options: EditorOptions,
  start: (editor: Workbench) => Promise<void>,
): void {
  let editor: Workbench | undefined;
  suite.timeout(SUITE_MS);

  before(async function () {
    editor = new Workbench(await startCodeServer(await findToolsOrSkip(this), { install: true, ...options }));
    await start(editor);
  });
  afterEach(async function () {
    if (this.currentTest?.state === 'failed') {
      const folder = join(PROJECT, '.cache', 'failures');
      await mkdir(folder, { recursive: true });
      await editor?.page.screenshot({
        path: join(folder, `${this.currentTest.title.replace(/\W+/g, '-')}.png`),
      });
      if (editor)
        await cp(join(editor.server.home, 'data', 'logs'), join(folder, 'logs'), { recursive: true });
    }
    await editor?.tidy();
  });
  after(() => editor?.server.stop());
}
