import type { SearchableFile } from '../../contract/searchable.ts';
import type { Corpus } from '../corpus.ts';

/** A sort of file that is seldom the answer, unless the query asks for that sort. */
interface Role {
  rule: 'test' | 'prose' | 'legacy' | 'declarationsOnly';
  has: (file: SearchableFile) => boolean;
  askedFor: RegExp;
}

const TEST_WORD = /(^|[/._-])(tests?|specs?|testing|testdata|fixtures|bench(es|marks?)?|examples?|samples?|demos?)[/._-]/i;
const TEST_SUFFIX = /[a-z\d](Tests?|Specs?)[./]/;
const LEGACY_WORD = /(^|[/_])(legacy|deprecated|obsolete|compat|vendor|third_?party|migrations|v\d+)[/_.]/i;
const NOT_CODE = /\.(md|mdx|markdown|rst|adoc|txt|pdf|json|ya?ml|toml|xml|resx|csv)$/i;
const BODIES = new Set(['Method', 'Function', 'Constructor']);

const ROLES: Role[] = [
  {
    rule: 'test',
    has: ({ path }) => TEST_WORD.test(path) || TEST_SUFFIX.test(path),
    askedFor: /\b(tests?|specs?|testing|fixtures?|benchmarks?|examples?|samples?|demos?)\b/i,
  },
  {
    rule: 'prose',
    has: ({ path }) => NOT_CODE.test(path),
    askedFor: /\b(readme|docs?|documentation|guide|manual|changelog|licen[cs]e)\b/i,
  },
  {
    rule: 'legacy',
    has: ({ path }) => LEGACY_WORD.test(path),
    askedFor: /\b(legacy|deprecated|obsolete|compat\w*|vendor\w*|migrat\w+|v\d+)\b/i,
  },
  {
    rule: 'declarationsOnly',
    has: ({ chunks }) => !chunks.some(({ symbolType = '', structured }) => !structured && BODIES.has(symbolType)),
    askedFor: /\b(interfaces?|enums?|constants?)\b/i,
  },
];

/** One bit for each role. */
const rolesByFile = new WeakMap<SearchableFile, number>();

/** For each role that the query does not ask for, 1 for each file that has it. */
export function roleSignals({ entries }: Corpus, text: string): { rule: Role['rule']; values: Float32Array }[] {
  const roles = entries.map(({ file }) => rolesOf(file));
  return ROLES.flatMap(({ rule, askedFor }, bit) => {
    if (askedFor.test(text)) return [];
    const values = new Float32Array(roles.length);
    for (let i = 0; i < roles.length; i++) values[i] = ((roles[i] ?? 0) >> bit) & 1;
    return { rule, values };
  });
}

function rolesOf(file: SearchableFile): number {
  let roles = rolesByFile.get(file);
  if (roles === undefined) {
    roles = ROLES.reduce((bits, { has }, bit) => bits | (Number(has(file)) << bit), 0);
    rolesByFile.set(file, roles);
  }
  return roles;
}
