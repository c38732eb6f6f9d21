import { posix } from 'node:path';
import type { Fact } from '../../contract/links.ts';
import { memo } from '../../model/collections.ts';
import type { Lookups, Remembered } from '../../resolve/lookups.ts';
import type { Program } from '../../resolve/program.ts';

const projectKey = (folder: string) => `project:${folder}`;

const shared = new WeakMap<Program, Projects>();

export function projectsOf(program: Program): Projects {
  return memo(shared, program, () => new Projects(program.lookups));
}

/** Which project a file belongs to, and what it can see from there. A project is known by its folder. */
export class Projects {
  readonly #projects = new Map<string, Remembered<string>>();
  readonly #visible = new Map<string, Remembered<Set<string>>>();

  constructor(private readonly lookups: Lookups) {}

  /** Files outside any project share the root. */
  of(path: string): string {
    const { lookups } = this;
    const find = () => foldersAbove(path).find((folder) => lookups.find(projectKey(folder)).length > 0) ?? '';
    return lookups.remember(this.#projects, path, find) ?? '';
  }

  /** The project of `path`, and all that it references. */
  visibleFrom(path: string): ReadonlySet<string> {
    const { lookups } = this;
    const project = this.of(path);
    const find = () => {
      const visible = new Set([project]);
      for (const folder of visible) {
        for (const { value } of lookups.find(projectKey(folder)))
          for (const next of value as string[]) visible.add(next);
      }
      return visible;
    };
    return lookups.remember(this.#visible, project, find) ?? new Set();
  }
}

/** Says that the manifest at `path` makes a project, which references the manifests at these relative paths. */
export function projectFact(path: string, references: string[]): Fact {
  const [folder = ''] = foldersAbove(path);
  const folders = references.map(
    (target) => foldersAbove(posix.join(folder, target.replaceAll('\\', '/')))[0] ?? '',
  );
  return { key: projectKey(folder), value: folders };
}

/** Nearest first, and ending with the root, which is empty. */
export function foldersAbove(path: string): string[] {
  const names = path.split('/');
  return names.map((_, index) => names.slice(0, -1 - index).join('/'));
}
