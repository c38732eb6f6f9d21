import { lstatSync, type Stats } from 'node:fs';
import { sep } from 'node:path';

// A file system's clock ticks coarsely, so a second write within one tick leaves the same times.
const FINE_TICK_MS = 30;
const COARSE_TICK_MS = 2000;

/** Changes whenever the file does. Empty while the file is so new that a further write could go unseen. */
export function trustedStamp(stats: Stats): string {
  const tick = stats.ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return Math.abs(Date.now() - stats.ctimeMs) < tick ? '' : stampOf(stats);
}

/** The trusted stamp of a path under a root. Empty if it is no file. */
export function stampIn(root: string, path: string): string {
  const stats = statFile(root + sep + path);
  return stats ? trustedStamp(stats) : '';
}

export function stampOf(stats: Stats): string {
  // A template would keep its seven pieces, and a sweep holds a stamp for every file.
  return [stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino].join(':');
}

/** When the file of a stamp was last written. One that is too new to have a stamp was written just now. */
export function modifiedAt(stamp: string): number {
  return Number(stamp.split(':')[1]) || Date.now();
}

/** A regular file's details. Undefined for a link, a folder, or a path that leads nowhere. */
export function statFile(path: string): Stats | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}
