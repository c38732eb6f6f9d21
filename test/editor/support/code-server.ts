import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { folder, PROJECT, write } from '../../support/folders.ts';
import { run, type Tools } from './tools.ts';
import { PATIENCE_MS } from './eventually.ts';

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.reduceMotion': 'on',
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'editor.minimap.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
};

export interface EditorOptions {
  /** Packages the built extension, and installs it as a user would. */
  install?: boolean;
  /** Folders open in Restricted Mode until they are trusted. */
  workspaceTrust?: boolean;
  settings?: Record<string, unknown>;
  environment?: Record<string, string>;
}

export interface CodeServer {
  page: Page;
  port: number;
  pid: number;
  /** A scratch folder that holds the profile. */
  home: string;
  stop(): Promise<void>;
}

/** Starts VS Code in a clean profile on a loopback port, with a browser page that has yet to open it. */
export async function startCodeServer(tools: Tools, options: EditorOptions = {}): Promise<CodeServer> {
  const home = folder({}, 'editor');
  write(home, {
    'data/User/settings.json': JSON.stringify(QUIET_SETTINGS),
    'data/Machine/settings.json': JSON.stringify(options.settings ?? {}),
    'config.yaml': 'auth: none\n',
  });
  const profile = [
    tools.entry,
    '--config',
    join(home, 'config.yaml'),
    '--user-data-dir',
    join(home, 'data'),
    '--extensions-dir',
    join(home, 'extensions'),
  ];
  const env = { ...process.env, EXTENSIONS_GALLERY: '{}', ...options.environment };
  if (options.install)
    await run(tools.node, [...profile, '--install-extension', await packageExtension()], { env });

  const flags = [
    '--bind-addr',
    '127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-proxy',
    '--disable-getting-started-override',
  ];
  if (!options.workspaceTrust) flags.push('--disable-workspace-trust');
  const browser = await chromium.launch({ executablePath: tools.browser });
  const server = spawn(tools.node, [...profile, ...flags], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const ended = once(server, 'exit');
  const kill = () =>
    server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, 'SIGKILL');
  process.once('exit', kill);
  const port = await new Promise<number>((resolve, reject) => {
    server.stdout.on('data', (data) => {
      const listening = /listening on http:\/\/127\.0\.0\.1:(\d+)/.exec(String(data));
      if (listening) resolve(Number(listening[1]));
    });
    ended.then(() => reject(new Error('code-server ended before it listened.')), reject);
  });

  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const stop = async () => {
    await browser.close();
    kill();
    await ended;
  };
  return { page: await context.newPage(), port, pid: server.pid!, home, stop };
}

let packaged: Promise<string> | undefined;

/** Packages what is in dist/, once for all suites. */
export function packageExtension(): Promise<string> {
  packaged ??= (async () => {
    const vsix = join(PROJECT, '.cache', 'kindex-test.vsix');
    await mkdir(join(PROJECT, '.cache'), { recursive: true });
    await run(process.execPath, [join(PROJECT, 'scripts', 'package.mjs'), vsix], { cwd: PROJECT });
    return vsix;
  })();
  return packaged;
}
