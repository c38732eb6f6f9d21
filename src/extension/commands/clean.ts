import { ProgressLocation, window } from 'vscode';
import type { StoredItem } from '../../contract/api/status.ts';
import { pickFolder } from '../folders.ts';
import type { Kindex } from '../kindex.ts';
import { plain, showInformation } from '../messages.ts';
import { readUserSettings } from '../settings.ts';

const MEGABYTE = 1024 * 1024;

/** Lists what Kindex has stored for a folder, and removes it. The folder is then off, or it would be indexed again. */
export function registerCleanCommand({ engine, folders, keys, consent, command }: Kindex): void {
  command('kindex.clean', async () => {
    const root = await pickFolder();
    if (!root) return;
    const target = {
      folder: root.uri.toString(),
      settings: folders.settingsOf(root, await readUserSettings(keys)),
    };
    const stored = await engine.request('kindex/listStored', target);
    if (stored.length === 0) {
      showInformation(`Kindex has stored nothing for "${root.name}".`);
      return;
    }

    const question = plain(`Remove what Kindex has stored for "${root.name}"?`);
    const detail = [
      ...stored.map(describe),
      '',
      'Overrides and project settings are kept. Indexing stops until you start it again.',
    ];
    if (
      !(await window.showWarningMessage(
        question,
        { modal: true, detail: plain(detail.join('\n')) },
        'Remove',
      ))
    )
      return;
    await window.withProgress(
      { location: ProgressLocation.Window, title: 'Removing the index' },
      async () => {
        await consent.setToIndex(root, false);
        await folders.ready();
        await engine.request('kindex/removeStored', target);
      },
    );
    showInformation(`Removed what Kindex had stored for "${root.name}".`);
  });
}

function describe({ what, where, bytes }: StoredItem): string {
  return `${what}: ${where}${bytes === undefined ? '' : ` (${(bytes / MEGABYTE).toFixed(1)} MB)`}`;
}
