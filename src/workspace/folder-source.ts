import { lstatSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ProjectSettings } from '../contract/settings/project.ts';
import type { SubKind } from '../contract/sub-kinds.ts';
import { Checkouts } from './checkouts.ts';
import { ownerOfRoot } from './identity.ts';
import { LastSweep } from './last-sweep.ts';
import { OVERRIDES_FILE, SETTINGS_FILE, STATE_FOLDER } from './paths.ts';
import { readDocument } from './reading.ts';
import { FileSelection } from './selection.ts';
import type {
  DocumentSource,
  IdentityChoices,
  Listing,
  OverrideEdit,
  Reading,
  ReadOptions,
} from './source.ts';
import { statFile, trustedStamp } from './stamps.ts';
import { refuseLinks } from './state-folder.ts';
import { Walk } from './walk.ts';

// Validation is loaded only for a project that has something to validate.
const projectFiles = () => import('./project-files.ts');

/** The files under a root. */
export class FolderSource implements DocumentSource {
  private readonly checkouts = new Checkouts();
  private lastSweep: LastSweep | undefined;

  constructor(private readonly root: string) {}

  async list(choices: IdentityChoices, hints?: readonly string[]): Promise<Listing> {
    const project = { settings: await this.settings(), overrides: await this.overrides() };
    const walk = (only?: ReadonlySet<string>) => {
      const owner = ownerOfRoot(this.root, {
        ...choices,
        projectId: choices.projectId ?? project.settings.projectId,
      });
      return new Walk(this.root, owner, this.checkouts, new FileSelection(project.settings), only);
    };
    // Only a sweep shows where the file of an override has gone.
    const mayBeRenamed = () => [...project.overrides.keys()].some((path) => !statFile(join(this.root, path)));
    const hinted =
      hints &&
      this.lastSweep?.update(hints, (only, areEdits) =>
        !areEdits && mayBeRenamed() ? undefined : walk(only),
      );
    if (hinted) return { ...project, ...hinted, whole: false, excluded: [], folders: [] };

    const { documents, excluded, folders } = walk();
    this.lastSweep = new LastSweep(this.root, folders);
    return {
      ...project,
      whole: true,
      documents,
      excluded,
      folders: [...folders.keys(), STATE_FOLDER, '.git/info'],
    };
  }

  read(path: string, options: ReadOptions): Reading {
    return readDocument(this.root, path, options);
  }

  stampOf(path: string): string | undefined {
    const stats = statFile(join(this.root, path));
    return stats && trustedStamp(stats);
  }

  async setOverrides(changes: ReadonlyMap<string, OverrideEdit>): Promise<void> {
    refuseLinks(this.root, STATE_FOLDER);
    mkdirSync(join(this.root, STATE_FOLDER), { recursive: true });
    (await projectFiles()).editOverrides(this.root, changes);
  }

  async settings(): Promise<ProjectSettings> {
    return this.has(SETTINGS_FILE) ? (await projectFiles()).readSettings(this.root) : {};
  }

  async overrides(): Promise<Map<string, SubKind>> {
    return this.has(OVERRIDES_FILE) ? (await projectFiles()).readOverrides(this.root) : new Map();
  }

  private has(path: string): boolean {
    refuseLinks(this.root, STATE_FOLDER);
    return lstatSync(join(this.root, path), { throwIfNoEntry: false }) !== undefined;
  }
}
