import type { Fact, FoundFact } from '../../contract/links.ts';
import { lastName } from '../../model/expressions.ts';
import type { Import } from '../../model/file-model.ts';
import type { Lookups } from '../../resolve/lookups.ts';
import { foldersAbove, type Projects } from './projects.ts';

const ownKey = (path: string) => `imports:${path}`;
const globalKey = (folder: string) => `globalImports:${folder}`;

// Each import is a fact of its own name, so that a new one relinks only the files that it could concern.
const bindingName = (name: string) => `=${name}`;
const STATIC_WILDCARD = '*';

/** A global import goes under each folder above its file, which does not know which of them is its project's. */
export function importFacts(path: string, imports: Import[]): Fact[] {
  return imports.flatMap((each) => {
    const keys = each.global ? foldersAbove(path).map(globalKey) : [ownKey(path)];
    const names =
      each.name === '*'
        ? [lastName(each.module), ...(each.static ? [STATIC_WILDCARD] : [])]
        : [bindingName(each.alias ?? each.name ?? '')];
    return keys.flatMap((key) => names.map((name) => ({ key, name, value: { ...each, at: 0 } })));
  });
}

/** The imports that hold in a file: its own, and then its project's global ones. */
export class Imports {
  /** Those of the last file that was asked about. A key that is spelt afresh must also be hashed afresh. */
  #keys = { path: '', own: '', global: '' };

  constructor(
    private readonly lookups: Lookups,
    private readonly projects: Projects,
  ) {}

  /** Those that give the file this name. */
  binding(name: string, path: string): Import[] {
    return this.#find(bindingName(name), path);
  }

  /** The wildcards that may import a namespace, since they end as it does. */
  wildcards(namespace: string, path: string): Import[] {
    return this.#find(lastName(namespace), path);
  }

  /** The wildcards that may import the members of a type. */
  staticWildcards(path: string): Import[] {
    return this.#find(STATIC_WILDCARD, path);
  }

  #find(name: string, path: string): Import[] {
    const { lookups, projects } = this;
    const project = projects.of(path);
    if (this.#keys.path !== path) this.#keys = { path, own: ownKey(path), global: globalKey(project) };
    const { own, global } = this.#keys;
    const isInProject = (found: FoundFact) => projects.of(found.path) === project;
    const found = lookups.find(own, name).concat(lookups.find(global, name).filter(isInProject));
    return found.map(({ value }) => value as Import);
  }
}
