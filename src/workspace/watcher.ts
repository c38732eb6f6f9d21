import { type FSWatcher, lstatSync, watch } from 'node:fs';
import { join, sep } from 'node:path';
import { codeOf } from '../contract/errors.ts';
import { childPath, OVERRIDES_FILE, SETTINGS_FILE, STATE_FOLDER } from './paths.ts';

export interface WatcherEvents {
  /** Something may have changed at this path. An empty path stands for anything. */
  onHint: (path: string) => void;
  onWarning: (message: string) => void;
}

// Linux has no recursive watch of its own, and Node's stand-in would descend into ignored folders.
const RECURSIVE = process.platform === 'darwin' || process.platform === 'win32';

/** Turns file events in the listed folders into hints. */
export class Watcher {
  private readonly watches = new Map<string, { watcher: FSWatcher; identity: string }>();
  private folders = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly events: WatcherEvents,
  ) {}

  /** Returns whether a folder is newly watched. What changed in it before that gave no event. */
  follow(folders: readonly string[]): boolean {
    this.folders = new Set(folders);
    const wanted = RECURSIVE ? new Set(['']) : this.folders;
    for (const [folder, { identity }] of this.watches) {
      if (!wanted.has(folder) || this.identityOf(folder) !== identity) this.stop(folder);
    }
    const kept = this.watches.size;
    for (const folder of wanted) {
      if (!this.watches.has(folder)) this.start(folder);
    }
    return this.watches.size > kept;
  }

  close(): void {
    for (const folder of this.watches.keys()) this.stop(folder);
  }

  private start(folder: string): void {
    const identity = this.identityOf(folder);
    if (identity === undefined) return;
    try {
      const watcher = watch(join(this.root, folder), { recursive: RECURSIVE }, (_event, name) => {
        this.report(name === null ? '' : childPath(folder, name.replaceAll(sep, '/')));
      });
      watcher.on('error', () => this.stop(folder));
      this.watches.set(folder, { watcher, identity });
    } catch (error) {
      if (codeOf(error) !== 'ENOSPC' && codeOf(error) !== 'EMFILE') return;
      this.events.onWarning(
        "The system's limit on file watches is reached. Changes are still found by each search, and every ten minutes.",
      );
    }
  }

  private stop(folder: string): void {
    this.watches.get(folder)?.watcher.close();
    this.watches.delete(folder);
  }

  private report(path: string): void {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    const relevant =
      folder === STATE_FOLDER ? [SETTINGS_FILE, OVERRIDES_FILE].includes(path) : this.folders.has(folder);
    if (relevant) this.events.onHint(path);
  }

  /** Tells a folder from a new one of the same name, which the old watch would not see. */
  private identityOf(folder: string): string | undefined {
    try {
      const stats = lstatSync(join(this.root, folder), { throwIfNoEntry: false });
      return stats?.isDirectory() ? `${stats.ino}:${stats.birthtimeMs}` : undefined;
    } catch {
      return undefined;
    }
  }
}
