import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { copyOf, folder, PROJECT } from '../support/folders.ts';
import { findToolsOrSkip, LENDING } from './support/tools.ts';
import { startCodeServer } from './support/code-server.ts';

const OLDEST_EDITOR = '1.101.0';
const RUNNER = join(PROJECT, '.cache', 'host-tests.cjs');

describe('the extension host', function () {
  this.timeout(600_000);

  it('passes the suite in host/', async function () {
    const entryPoints = [join(import.meta.dirname, 'host', 'runner.ts')];
    await build({
      entryPoints,
      outfile: RUNNER,
      bundle: true,
      platform: 'node',
      external: ['vscode', 'mocha'],
    });
    const scratch = folder();
    const root = copyOf(LENDING);
    const environment = { KINDEX_TEST_REPORT: join(scratch, 'report.json') };

    const desktop = await downloadDesktop();
    if (desktop) {
      await runTests({
        vscodeExecutablePath: desktop,
        extensionDevelopmentPath: PROJECT,
        extensionTestsPath: RUNNER,
        extensionTestsEnv: environment,
        launchArgs: [root, '--disable-extensions', '--user-data-dir', join(scratch, 'data')],
      });
    } else {
      await runInCodeServer(this, root, environment);
    }

    const report: { title: string; failure?: string }[] = JSON.parse(
      await readFile(environment.KINDEX_TEST_REPORT, 'utf8'),
    );
    for (const { title, failure } of report) console.log(`      ${failure ? '✘' : '✔'} ${title}`);
    assert.ok(report.length > 0);
    assert.deepEqual(
      report.filter(({ failure }) => failure),
      [],
    );
  });
});

/** Desktop VS Code, where there is a display for it and it can be downloaded. */
async function downloadDesktop(): Promise<string | undefined> {
  if (process.platform === 'linux' && !process.env.DISPLAY) return undefined;
  return downloadAndUnzipVSCode({ version: OLDEST_EDITOR }).catch((error) => {
    console.warn(`    Desktop VS Code could not be downloaded: ${error.message}`);
    return undefined;
  });
}

async function runInCodeServer(
  suite: Mocha.Context,
  root: string,
  environment: Record<string, string>,
): Promise<void> {
  const { page, port, stop } = await startCodeServer(await findToolsOrSkip(suite), { environment });
  try {
    let onExit: (code: number) => void;
    const exited = new Promise<number>((resolve) => (onExit = resolve));
    await page.exposeFunction('codeAutomationLog', () => undefined);
    await page.exposeFunction('codeAutomationExit', (code: number) => onExit(code));
    const remote = (path: string) => `vscode-remote://127.0.0.1:${port}${path}`;
    const payload = JSON.stringify([
      ['extensionDevelopmentPath', remote(PROJECT)],
      ['extensionTestsPath', remote(RUNNER)],
    ]);
    await page.goto(`http://127.0.0.1:${port}/?${new URLSearchParams({ folder: root, payload })}`);
    assert.equal(await exited, 0);
  } finally {
    await stop();
  }
}
