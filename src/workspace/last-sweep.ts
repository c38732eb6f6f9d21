import { realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { groupBy } from '../model/collections.ts';
import { foldedPath, relativeToRoot } from './paths.ts';
import type { ListedDocument } from './source.ts';
import { statFile, trustedStamp } from './stamps.ts';
import { STEERING_NAMES, type Walk } from './walk.ts';

interface Update {
  documents: ListedDocument[];
  absent: string[];
}

/** What the last sweep listed. It is kept current from hints, so that a save does not list the whole tree again. */
export class LastSweep {
  /** By `foldedPath`. Made at the first hint, which a one-shot command never gives. */
  private foldersAlike: Map<string, string[]> | undefined;

  constructor(
    private readonly root: string,
    private readonly folders: Map<string, ListedDocument[]>,
  ) {}

  /** The hinted files as they are now. Undefined if a hint may stand for more than its file, and a sweep is needed. */
  update(
    hints: readonly string[],
    walk: (only: ReadonlySet<string>) => Walk | undefined,
  ): Update | undefined {
    const edited: ListedDocument[] = [];
    const others: string[] = [];
    for (const path of new Set(hints)) {
      if (!this.folders.has(parentOf(path)) || this.folders.has(path)) return undefined;
      if (STEERING_NAMES.has(posix.basename(path))) return undefined;
      const alike = this.alike(path);
      const known = alike.find((document) => document.path === path);
      const stats = statFile(join(this.root, path));
      if (stats && !this.isSpelled(path)) return undefined;
      if (known && stats) edited.push({ ...known, stamp: trustedStamp(stats) });
      // The ids of files whose paths differ only by case depend on each other.
      else if (alike.some((document) => document !== known)) return undefined;
      else others.push(path);
    }
    if (new Set(others.map(foldedPath)).size < others.length) return undefined;
    if (others.length === 0) return { documents: edited, absent: [] };

    const walked = walk(new Set(others.flatMap(withAncestors)));
    if (!walked) return undefined;
    const { documents, folders } = walked;
    if (others.some((path) => folders.has(path) || !folders.has(parentOf(path)))) return undefined;
    const walkedPaths = new Set(others);
    for (const [folder, found] of folders) {
      const rest = this.folders.get(folder)?.filter(({ path }) => !walkedPaths.has(path));
      if (rest) this.folders.set(folder, [...rest, ...found]);
    }
    const listed = new Set(documents.map(({ path }) => path));
    return { documents: [...edited, ...documents], absent: others.filter((path) => !listed.has(path)) };
  }

  /** The documents whose paths are this one in any case. */
  private alike(path: string): ListedDocument[] {
    const folded = foldedPath(path);
    this.foldersAlike ??= groupBy(this.folders.keys(), foldedPath);
    return (this.foldersAlike.get(parentOf(folded)) ?? []).flatMap(
      (folder) => this.folders.get(folder)?.filter((document) => foldedPath(document.path) === folded) ?? [],
    );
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
