import { parseLanguage } from '../contract/languages.ts';
import type { SearchableFile } from '../contract/searchable.ts';
import { parseSubKind } from '../contract/sub-kinds.ts';
import { only } from '../model/collections.ts';
import { globFromRoot, matchesGlob } from './globs.ts';

/**
 * `prefix` is the start of a path, in its real case. `path` and `repo` are found anywhere, and `glob` matches whole
 * names, all in any case.
 */
export type Field = 'kind' | 'lang' | 'path' | 'glob' | 'prefix' | 'repo';

/** Holds when the field matches any of the values or, if negated, none. */
export interface Condition {
  field: Field;
  values: string[];
  negated: boolean;
}

/** All that a filter asks of a file. */
export type FileTraits = Omit<SearchableFile, 'chunks'>;

const withSlashes = (path: string) => path.normalize('NFC').replaceAll('\\', '/');
const foldedPath = (path: string) => withSlashes(path).toLowerCase();

const CANONICAL: Record<Field, (typed: string) => string> = {
  kind: parseSubKind,
  lang: parseLanguage,
  path: foldedPath,
  glob: (typed) => globFromRoot(foldedPath(typed)),
  prefix: (typed) => withSlashes(typed).replace(/^\.?(\/|$)/, ''),
  repo: (typed) => typed.toLowerCase().replace(/\.git$|\/$/, ''),
};

/** A path or a glob that starts with one of `rootNames` also stands for the rest of it, from the root. */
export function conditionOn(
  field: Field,
  typed: string[],
  negated = false,
  rootNames: readonly string[] = [],
): Condition {
  const rooted =
    field === 'path' || field === 'glob' ? typed.flatMap((path) => fromRoot(path, rootNames)) : [];
  return { field, values: [...typed, ...rooted].map((value) => CANONICAL[field](value)), negated };
}

/** Whether a file passes the conditions. It is made once, since an index may have a hundred thousand to ask about. */
export function fileTest(conditions: readonly Condition[]): (file: FileTraits) => boolean {
  const tests = conditions.flatMap(({ field, values, negated }) =>
    field === 'lang' ? [] : { matchers: values.map((value) => matcherOf(field, value)), negated },
  );
  const passes = tests.map(({ matchers, negated }) => {
    const matches = only(matchers) ?? ((file: FileTraits) => matchers.some((each) => each(file)));
    return negated ? (file: FileTraits) => !matches(file) : matches;
  });
  return only(passes) ?? ((file) => passes.every((each) => each(file)));
}

/** Language is decided chunk by chunk, since one file may embed several. */
export function admitsLanguage(conditions: readonly Condition[], language: string): boolean {
  return conditions.every(
    ({ field, values, negated }) => field !== 'lang' || values.includes(language) !== negated,
  );
}

function fromRoot(typed: string, rootNames: readonly string[]): string[] {
  const path = foldedPath(typed).replace(/^(?:\.|\*\*)\//, '');
  return rootNames
    .map((name) => `${foldedPath(name)}/`)
    .filter((root) => `${path}/`.startsWith(root))
    .map((root) => `./${path.slice(root.length)}`);
}

function matcherOf(field: Exclude<Field, 'lang'>, value: string): (file: FileTraits) => boolean {
  switch (field) {
    case 'kind':
      return ({ subKind }) => subKind === value;
    case 'prefix':
      return withStart(value);
    case 'path':
      return withPiece(value, (path) => holdsPattern(`./${path}`, value));
    case 'glob':
      return withPiece(value, (path) => matchesGlob(path.toLowerCase(), value));
    case 'repo':
      return ({ repoUrl }) => repoUrl.toLowerCase().includes(value);
  }
}

/** Only a path that has the prefix's ASCII start is normalised. */
function withStart(prefix: string): (file: FileTraits) => boolean {
  const plain = prefix.replace(/[^ -~].*/s, '');
  return ({ path }) => path.startsWith(plain) && path.normalize('NFC').startsWith(prefix);
}

/** A path can match only if it has the pattern's longest run of plain letters, which is quick to look for. */
function withPiece(pattern: string, matches: (path: string) => boolean): (file: FileTraits) => boolean {
  const runs = pattern.replace(/[[{].*/s, '').match(/\w{1,50}(?!\p{M})/gu) ?? [];
  const piece = new RegExp(
    runs.reduce((longest, run) => (run.length > longest.length ? run : longest), ''),
    'i',
  );
  return ({ path }) => piece.test(path) && matches(path.normalize('NFC'));
}

/**
 * A pattern starts where a word does, so `test/` is in `src/test/a` and `UnitTest/a`, but not in `latest/a`.
 * `./` is the root. `*` stands for any text, and a pattern that has one must reach the end of the path or of a folder's name.
 */
function holdsPattern(path: string, pattern: string): boolean {
  const folded = path.toLowerCase();
  const [first = '', ...rest] = pattern.replaceAll('**/', '*').split('*');
  let at = folded.indexOf(first);
  while (at > 0 && /^(?:\p{L}\p{Ll}|\p{Lu}{2}\P{Ll})/u.test(path.slice(at - 1, at + 2))) {
    at = folded.indexOf(first, at + 1);
  }
  if (at < 0) return false;
  at += first.length;
  const last = rest.pop();
  for (const piece of rest) {
    at = folded.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return last === undefined || `${folded}/`.includes(last.endsWith('/') ? last : `${last}/`, at);
}
