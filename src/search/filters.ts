import { parseLanguage } from '../contract/languages.ts';
import type { SearchableChunk, SearchableFile } from '../contract/searchable.ts';
import { parseSubKind } from '../contract/sub-kinds.ts';

/** `prefix` is the start of a path, in its real case. `path` and `repo` are found anywhere, in any case. */
export type Field = 'kind' | 'lang' | 'path' | 'prefix' | 'repo';

/** Holds when the field matches any of the values or, if negated, none. */
export interface Condition {
  field: Field;
  values: string[];
  negated: boolean;
}

const withSlashes = (path: string) => path.normalize('NFC').replaceAll('\\', '/');

const CANONICAL: Record<Field, (typed: string) => string> = {
  kind: parseSubKind,
  lang: parseLanguage,
  path: (typed) => withSlashes(typed).toLowerCase(),
  prefix: (typed) => withSlashes(typed).replace(/^\.?(\/|$)/, ''),
  repo: (typed) => typed.toLowerCase().replace(/\.git$|\/$/, ''),
};

export function conditionOn(field: Field, typed: string[], negated = false): Condition {
  return { field, values: typed.map((value) => CANONICAL[field](value)), negated };
}

export function admitsFile(conditions: readonly Condition[], file: SearchableFile): boolean {
  return conditions.every(
    ({ field, values, negated }) =>
      field === 'lang' || values.some((value) => fileMatches(file, field, value)) !== negated,
  );
}

/** Language is decided chunk by chunk, since one file may embed several. */
export function admitsChunk(conditions: readonly Condition[], chunk: SearchableChunk): boolean {
  return conditions.every(
    ({ field, values, negated }) => field !== 'lang' || values.includes(chunk.language) !== negated,
  );
}

function fileMatches(file: SearchableFile, field: Exclude<Field, 'lang'>, value: string): boolean {
  switch (field) {
    case 'kind':
      return file.subKind === value;
    case 'prefix':
      return file.path.normalize('NFC').startsWith(value);
    case 'path':
      return holdsPattern(`./${file.path.normalize('NFC')}`, value);
    case 'repo':
      return file.repoUrl.toLowerCase().includes(value);
  }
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
