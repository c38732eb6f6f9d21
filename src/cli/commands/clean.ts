import { createInterface } from 'node:readline/promises';
import type { StoredItem } from '../../contract/api/status.ts';
import { listStored, removeStored } from '../../engine/index.ts';
import { type CommonFlags, projectCommand } from '../options.ts';
import { plain, print } from '../output.ts';
import { rootOf } from '../session.ts';
import { settingsOf } from '../settings.ts';

interface Flags extends CommonFlags {
  dryRun?: boolean;
  yes?: boolean;
}

export const cleanCommand = projectCommand(
  'clean',
  'List and remove what Kindex stored, keeping settings and overrides',
)
  .option('--dry-run', 'only list it')
  .option('-y, --yes', 'do not ask first on a terminal')
  .action(async (flags: Flags) => {
    const [root, settings] = [rootOf(flags), settingsOf(flags)];
    const items = await listStored(root, settings);
    if (!flags.json) await print(items.map(describe).join('\n') || 'Kindex has stored nothing here.');

    const removed = items.length > 0 && !flags.dryRun && (flags.yes === true || (await agreed()));
    if (removed) await removeStored(root, settings);
    if (flags.json) await print(JSON.stringify({ items, removed }));
    else if (items.length > 0)
      await print(removed ? 'Removed. Settings and overrides are kept.' : 'Nothing was removed.');
  });

function describe({ what, where, bytes }: StoredItem): string {
  return plain(`${what}, in ${where}${bytes === undefined ? '' : ` (${(bytes / 1e6).toFixed(1)} MB)`}`);
}

/** A script is not asked, since all that is removed can be made again. */
async function agreed(): Promise<boolean> {
  if (!process.stdin.isTTY) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('Remove this? [y/N] ').finally(() => terminal.close());
  return /^y(es)?$/i.test(answer.trim());
}
