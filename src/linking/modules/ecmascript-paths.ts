import { posix } from 'node:path';
import type { Facts, FoundFact } from '../../contract/links.ts';
import { SCRIPT_EXTENSION, scriptKey } from './facts.ts';
import { compilerKey, type CompilerPaths, type PackageEntries, packageKey } from './manifests.ts';

/** TypeScript's own order, but with code before its declarations. */
const PREFERRED = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.d.ts', '.d.mts', '.d.cts'];

/** A package's entry is often compiled output, which is not indexed. Its source stands in for it. */
const OUTPUT_FOLDER = /^(?:\.\/)?(?:dist|lib|build|out)\/(?:(?:esm?|cjs|types)\/)?/;

const MOST_EXTENDS = 8;

type Patterns = [pattern: string, targets: string[]][];

/** The file that `specifier` names in `importer`: a relative one, an alias of its `tsconfig.json`, or a package of the workspace. */
export function findScript(specifier: string, importer: string, facts: Facts): FoundFact | undefined {
  const folder = posix.dirname(importer);
  if (/^\.\.?(?:\/|$)/.test(specifier))
    return scriptAt(posix.join(folder, specifier.replace(/(^|\/)(\.\.?)$/, '$1$2/')), facts);
  if (specifier.startsWith('node:')) return undefined;
  return firstOf(aliased(specifier, folder, facts), facts) ?? firstOf(packaged(specifier, facts), facts);
}

function firstOf(paths: string[], facts: Facts): FoundFact | undefined {
  for (const path of paths) {
    const found = scriptAt(path, facts);
    if (found) return found;
  }
  return undefined;
}

function scriptAt(path: string, facts: Facts): FoundFact | undefined {
  const file = path.endsWith('/') ? undefined : best(facts.find(scriptKey(path)), path);
  return file ?? best(facts.find(scriptKey(posix.join(path, 'index'))), path);
}

function best(found: readonly FoundFact[], wanted: string): FoundFact | undefined {
  const rank = ({ path }: FoundFact) =>
    path === wanted ? -1 : PREFERRED.indexOf(SCRIPT_EXTENSION.exec(path)?.[0] ?? '');
  return found.toSorted((a, b) => rank(a) - rank(b))[0];
}

function aliased(specifier: string, from: string, facts: Facts): string[] {
  for (let folder = from; ; folder = posix.dirname(folder)) {
    const configs = facts.find(compilerKey(folder));
    // Tools such as Vite keep the aliases in a second file beside the main one.
    const ordered = configs.toSorted((a, b) => a.path.length - b.path.length);
    if (ordered.length > 0) return ordered.flatMap((config) => targetsIn(config, specifier, facts));
    if (folder === posix.dirname(folder)) return [];
  }
}

function targetsIn(config: FoundFact, specifier: string, facts: Facts): string[] {
  const chain = withBases(config, facts).map(({ path, value }) => ({
    folder: posix.dirname(path),
    ...(value as CompilerPaths),
  }));
  const withBase = chain.find(({ baseUrl }) => baseUrl !== undefined);
  const base = withBase && posix.join(withBase.folder, withBase.baseUrl ?? '');
  const withPaths = chain.find(({ paths }) => paths);
  const mapped = substitute(withPaths?.paths ?? [], specifier).map((target) =>
    posix.join(base ?? withPaths?.folder ?? '', target),
  );
  return base === undefined ? mapped : [...mapped, posix.join(base, specifier)];
}

/** A configuration, followed by those that it extends. */
function withBases(config: FoundFact, facts: Facts): FoundFact[] {
  const chain = [config];
  for (const { path, value } of chain) {
    for (const base of (value as CompilerPaths).extends.toReversed()) {
      const wanted = posix.join(posix.dirname(path), base.endsWith('.json') ? base : `${base}.json`);
      const found = facts.find(compilerKey(posix.dirname(wanted))).find((each) => each.path === wanted);
      if (found && chain.length < MOST_EXTENDS) chain.push(found);
    }
  }
  return chain;
}

/** The targets of the pattern that matches most exactly. */
function substitute(patterns: Patterns, name: string): string[] {
  const exact = patterns.find(([pattern]) => pattern === name);
  if (exact) return exact[1];
  const matches = patterns.flatMap(([pattern, targets]) => {
    const [before = '', after] = pattern.split('*');
    if (after === undefined || !name.startsWith(before) || !name.endsWith(after)) return [];
    const middle = name.slice(before.length, name.length - after.length);
    return [{ middle, targets }];
  });
  const closest = matches.toSorted((a, b) => a.middle.length - b.middle.length)[0];
  return closest?.targets.map((target) => target.replace('*', () => closest.middle)) ?? [];
}

function packaged(specifier: string, facts: Facts): string[] {
  const name = /^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? '';
  const [manifest, rival] = facts.find(packageKey(name));
  if (!manifest || rival) return [];
  const subpath = `.${specifier.slice(name.length)}`;
  const named = substitute(manifest.value as PackageEntries, subpath);
  const candidates = [
    ...named.map((target) => target.replace(OUTPUT_FOLDER, 'src/')),
    ...named,
    `src/${subpath}`,
    `${subpath}${subpath === '.' ? '/' : ''}`,
  ];
  return [...new Set(candidates)].map((target) => posix.join(posix.dirname(manifest.path), target));
}
