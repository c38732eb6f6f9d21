import { existsSync, lstatSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KindexError } from '../contract/errors.ts';

/** Refuses a link on the way to `folder`, through which a clone could have Kindex write anywhere. */
export function refuseLinks(root: string, folder: string): void {
  let path = '';
  for (const name of folder.split('/')) {
    path = join(path, name);
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
    if (!stats) return;
    if (!stats.isDirectory()) throw refusal(path);
  }
}

/** Refuses a link to, or in, a folder where Kindex keeps its own files. */
export function checkPrivateFolder(root: string, folder: string): void {
  refuseLinks(root, folder);
  if (!existsSync(join(root, folder))) return;
  const link = readdirSync(join(root, folder), { withFileTypes: true }).find((entry) =>
    entry.isSymbolicLink(),
  );
  if (link) throw refusal(join(folder, link.name));
}

/** Makes a folder that hides itself from git. */
export function makePrivateFolder(root: string, folder: string): void {
  checkPrivateFolder(root, folder);
  mkdirSync(join(root, folder), { recursive: true });
  const ignoreFile = join(root, folder, '.gitignore');
  if (!lstatSync(ignoreFile, { throwIfNoEntry: false })?.size) writeFileSync(ignoreFile, '*\n');
}

function refusal(path: string): KindexError {
  return new KindexError(
    'failure',
    `${path} is a link, or not what Kindex keeps there. Remove it and try again.`,
  );
}
