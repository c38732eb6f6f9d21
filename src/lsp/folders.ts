import { isAbsolute, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { URI } from 'vscode-uri';
import type { Project, ProjectEvents } from '../contract/api/project.ts';
import { KindexError, messageOf } from '../contract/errors.ts';
import type { FolderConfiguration } from '../contract/protocol.ts';
import { openProject } from '../engine/index.ts';

export interface OpenFolder extends FolderConfiguration {
  project: Project;
}

export interface LocatedFile extends OpenFolder {
  path: string;
}

/** The workspace's folders, each with its own project. */
export class Folders {
  private readonly open = new Map<string, OpenFolder>();
  private readonly problems = new Map<string, string>();
  private readonly openListeners: (() => void)[] = [];
  private readonly inTurn = pLimit(1);
  private configured = Promise.resolve();
  paused = false;

  constructor(private readonly eventsOf: (folder: string) => ProjectEvents) {}

  /** Opens and closes projects to match. One whose settings are the same keeps running. */
  configure(wanted: FolderConfiguration[], paused = false): Promise<void> {
    const applied = this.inTurn(async () => {
      this.paused = paused;
      this.problems.clear();
      for (const { folder, settings, project } of this.open.values()) {
        const next = wanted.find((candidate) => candidate.folder === folder);
        if (isDeepStrictEqual(next?.settings, settings)) {
          project.setPaused(paused);
        } else {
          this.open.delete(folder);
          await project.close();
        }
      }
      for (const configuration of wanted) {
        if (!this.open.has(configuration.folder)) await this.add(configuration);
      }
    });
    // The caller hears of a failure; requests that merely wait for their turn carry on.
    this.configured = applied.catch(() => undefined);
    return applied;
  }

  onDidOpen(listener: () => void): void {
    this.openListeners.push(listener);
  }

  /** Throws where there is nothing to ask, with the reason. */
  async all(): Promise<[OpenFolder, ...OpenFolder[]]> {
    await this.configured;
    const [first, ...others] = this.open.values();
    if (first) return [first, ...others];
    throw new KindexError('missing', [...this.problems.values()].join(' ') || 'No folder is indexed.');
  }

  async get(folder: string): Promise<OpenFolder> {
    await this.configured;
    const found = this.open.get(folder);
    if (found) return found;
    throw new KindexError(
      'missing',
      this.problems.get(folder) ?? `${URI.parse(folder).fsPath} is not indexed.`,
    );
  }

  async locate(uri: string): Promise<LocatedFile> {
    await this.configured;
    const [innermost] = this.holding(uri);
    if (innermost) return innermost;
    throw new KindexError('missing', `${URI.parse(uri).fsPath} is not in an indexed folder.`);
  }

  /** The open folders that hold a file, innermost first: workspace folders can nest. */
  holding(uri: string): LocatedFile[] {
    const file = URI.parse(uri);
    if (file.scheme !== 'file') return [];
    return [...this.open.values()]
      .map((open) => ({ open, path: relative(URI.parse(open.folder).fsPath, file.fsPath) }))
      .filter(({ path }) => !isAbsolute(path) && path.split(sep)[0] !== '..')
      .sort((a, b) => a.path.length - b.path.length)
      .map(({ open, path }) => ({ ...open, path: path.split(sep).join('/') }));
  }

  private async add({ folder, settings }: FolderConfiguration): Promise<void> {
    const events = this.eventsOf(folder);
    try {
      const project = await openProject(URI.parse(folder).fsPath, settings, events);
      this.open.set(folder, { folder, settings, project });
      project.setPaused(this.paused);
      project.watch();
      for (const listener of this.openListeners) listener();
    } catch (error) {
      this.problems.set(folder, messageOf(error));
      events.onWarning?.(messageOf(error));
    }
  }
}
