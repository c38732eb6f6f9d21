import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { env, window } from 'vscode';
import { messageOf } from '../../contract/errors.ts';
import { pickFolder } from '../folders.ts';
import type { Kindex } from '../kindex.ts';
import { showInformation } from '../messages.ts';
import { launcherName, launcherScript, mcpClients } from './mcp-clients.ts';

/**
 * Agents start a launcher at a path that never changes. The extension's folder and the editor's own Node move
 * with each update, so the launcher is written again at each start.
 */
export function registerMcpCommand({ context, documents, log, command }: Kindex): void {
  const launcher = join(context.globalStorageUri.fsPath, launcherName(process.platform));
  const writeLauncher = async () => {
    const script = launcherScript(process.platform, process.execPath, context.asAbsolutePath('dist/cli.js'));
    await mkdir(dirname(launcher), { recursive: true });
    await writeFile(launcher, script, { mode: 0o755 });
  };
  if (existsSync(launcher)) writeLauncher().catch((error: unknown) => log.warn(messageOf(error)));

  command('kindex.setUpMcp', async () => {
    const folder = await pickFolder();
    if (!folder) return;
    const clients = mcpClients(process.platform, launcher, folder.uri.fsPath);
    const client = await window.showQuickPick(clients, {
      title: 'Set Up an MCP Client',
      placeHolder: 'Select the agent that should use Kindex',
    });
    if (!client) return;
    await writeLauncher();
    await window.showTextDocument(
      await documents.open(`Kindex for ${client.label}.${client.extension}`, client.text),
    );
    await env.clipboard.writeText(client.text);
    showInformation(`Copied. ${client.detail}.`);
  });
}
