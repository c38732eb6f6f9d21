import { realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { groupBy } from '../model/collections.ts';
import { childPath, foldedPath, relativeToRoot } from './paths.ts';
import type { ListedDocument } from './source.ts';
import { statFile } from './stamps.ts';
import { STEERING_NAMES, type Walk } from './walk.ts';

interface Update {
  documents: ListedDocument[];
  absent: string[];
}

/** The names that the last sweep listed, by folder. Hints keep them current, so that a save lists only its own folders. */
export class LastSweep {
  /** By `foldedPath`. Made at the first hint, which a one-shot command never gives. */
  private foldersAlike: Map<string, string[]> | undefined;

  constructor(
    private readonly root: string,
    private readonly folders: Map<string, string[]>,
  ) {}

  /** The hinted files as they are now. Undefined if a hint may stand for more than its file, and a sweep is needed. */
  update(
    hints: readonly string[],
    walk: (only: ReadonlySet<string>, areEdits: boolean) => Walk | undefined,
  ): Update | undefined {
    const paths = new Set(hints);
    let areEdits = true;
    for (const path of paths) {
      if (!this.folders.has(parentOf(path)) || this.folders.has(path)) return undefined;
      if (STEERING_NAMES.has(posix.basename(path))) return undefined;
      const alike = this.alike(path);
      // The ids of files whose paths differ only by case depend on each other.
      if (alike.some((other) => other !== path)) return undefined;
      const isFile = statFile(join(this.root, path)) !== undefined;
      if (isFile && !this.isSpelled(path)) return undefined;
      areEdits &&= isFile && alike.length > 0;
    }
    if (paths.size === 0) return { documents: [], absent: [] };
    if (new Set(hints.map(foldedPath)).size < paths.size) return undefined;

    const walked = walk(new Set(hints.flatMap(withAncestors)), areEdits);
    if (!walked) return undefined;
    const { documents, folders } = walked;
    if (hints.some((path) => folders.has(path) || !folders.has(parentOf(path)))) return undefined;
    for (const [folder, found] of folders) {
      const rest = this.folders.get(folder)?.filter((name) => !paths.has(childPath(folder, name)));
      if (rest) this.folders.set(folder, [...rest, ...found]);
    }
    for (const { path } of documents) paths.delete(path);
    return { documents, absent: [...paths] };
  }

  /** The listed paths that are this one in any case. */
  private alike(path: string): string[] {
    const folded = foldedPath(path);
    this.foldersAlike ??= groupBy(this.folders.keys(), foldedPath);
    return (this.foldersAlike.get(parentOf(folded)) ?? [])
      .flatMap((folder) => this.folders.get(folder)?.map((name) => childPath(folder, name)) ?? [])
      .filter((other) => foldedPath(other) === folded);
  }

  /** Where the disk ignores case, a file still answers to the name that it had before a change of case. */
  private isSpelled(path: string): boolean {
    try {
      return relativeToRoot(this.root, realpathSync.native(join(this.root, path))) === path;
    } catch {
      return false;
    }
  }
}

function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

function withAncestors(path: string): string[] {
  return path === '' ? [] : [path, ...withAncestors(parentOf(path))];
}
