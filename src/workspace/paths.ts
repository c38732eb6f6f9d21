import { existsSync, realpathSync, statSync } from 'node:fs';
import nodePath, { dirname, join, normalize, parse, resolve } from 'node:path';
import { KindexError } from '../contract/errors.ts';

export const STATE_FOLDER = '.nuvos';
export const SETTINGS_FILE = `${STATE_FOLDER}/kindex.json`;
export const OVERRIDES_FILE = `${STATE_FOLDER}/overrides.json`;
export const INDEX_FOLDER = `${STATE_FOLDER}/index`;

/** The nearest folder at or above `start` that has `.nuvos` or `.git`, else `start`. */
export function findRoot(start: string): string {
  const isRoot = (folder: string) => [STATE_FOLDER, '.git'].some((name) => existsSync(join(folder, name)));
  return ancestorsOf(resolve(start)).find(isRoot) ?? resolve(start);
}

/** The one spelling of a root, whatever links or drive-letter case led to it. */
export function realRoot(root: string): string {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new KindexError('usage', `The root ${root} is not a folder.`);
  }
  return realpathSync.native(root);
}

/** `folder` and each folder above it, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

/** A path as the index spells it: relative to the root, with forward slashes. Undefined if it is outside. */
export function relativeToRoot(root: string, file: string, platform = nodePath): string | undefined {
  const path = platform.relative(root, platform.resolve(root, file));
  const segments = path.split(platform.sep);
  return segments[0] === '..' || platform.isAbsolute(path) ? undefined : segments.join('/');
}

export function childPath(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

/** Equal for paths that differ only by case or by Unicode composition. */
export function foldedPath(path: string): string {
  return path.toLowerCase().normalize('NFC');
}

/** Whether `path` is on another network share than `from`. On Windows, a mere look sends it the user's credentials. */
export function isOtherShare(path: string, from: string): boolean {
  return /^[\\/]{2}/.test(path) && parse(normalize(path)).root !== parse(from).root;
}
