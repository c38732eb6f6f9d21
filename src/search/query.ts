import type { SearchFilter } from '../contract/api/search.ts';
import { conditionOn, type Condition, type Field } from './filters.ts';

export interface Query {
  /** The query without its filters and quotation marks. It is what the model is given, and may be empty. */
  text: string;
  /** Text that each hit must hold, or must not. */
  phrases: { text: string; negated: boolean }[];
  conditions: Condition[];
  /** Whether it is code to find the like of, rather than a question. */
  isCode: boolean;
}

const FIELDS = new Map<string, Field>([
  ['kind', 'kind'],
  ['subkind', 'kind'],
  ['lang', 'lang'],
  ['language', 'lang'],
  ['path', 'path'],
  ['repo', 'repo'],
]);

// A filter or a phrase stands alone between spaces, so `log("x")` and `path::join` stay words.
const OPERATOR = /(?<!\S)(-?)(?:([a-z]+):(?!:))?(?:["“]([^"“”]*)["”]|([^\s"“]*))(?!\S)/gi;

/**
 * Reads what a user typed, and adds the request's own filters. A text with a line break is code to find the
 * like of, and has no operators. An unknown SubKind or language is a usage error.
 */
export function parseQuery(typed: string, filter: SearchFilter = {}): Query {
  const text = typed.trim();
  const query: Query = { text, phrases: [], conditions: conditionsOf(filter), isCode: typed.includes('\n') };
  if (query.isCode) return query;

  const wanted = new Map<Field, string[]>();
  const takeOperator = (whole: string, minus: string, key?: string, quoted?: string, bare = '') => {
    if (key === undefined) {
      if (quoted === undefined) return whole;
      if (quoted.trim()) query.phrases.push({ text: quoted.trim(), negated: minus !== '' });
      return minus ? '' : quoted;
    }
    const field = FIELDS.get(key.toLowerCase());
    if (!field) return whole;
    const values = (quoted === undefined ? bare.split(',') : [quoted]).filter(Boolean);
    if (values.length === 0) return '';
    if (minus) query.conditions.push(conditionOn(field, values, true));
    else wanted.set(field, [...(wanted.get(field) ?? []), ...values]);
    return '';
  };
  query.text = query.text.replace(OPERATOR, takeOperator).replace(/\s+/g, ' ').trim();
  for (const [field, values] of wanted) query.conditions.push(conditionOn(field, values));
  return query;
}

function conditionsOf(filter: SearchFilter): Condition[] {
  const lists: [Field, string[] | undefined][] = [
    ['prefix', filter.path_prefix ? [filter.path_prefix] : []],
    ['lang', filter.languages],
    ['kind', filter.sub_kinds],
    ['repo', filter.repositories],
  ];
  return lists.flatMap(([field, values]) => (values?.length ? [conditionOn(field, values)] : []));
}
