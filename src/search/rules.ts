interface RuleText {
  detail: string;
  /** For a query in the code's own words, and for any query without a model. */
  literal: number;
  /** For a query in other words, where that differs. */
  paraphrase?: number;
}

/** Evidence adds up. Each rule gives a chunk or its file a figure from 0 to 1, which is multiplied by its weight. */
const EVIDENCE = {
  words: { literal: 2, paraphrase: 3, detail: "It has the query's words" },
  meaning: { literal: 4, paraphrase: 12, detail: 'The model finds it close in meaning' },
  definition: { literal: 3, detail: 'It declares an identifier in the query' },
  verbatim: { literal: 15, detail: 'It holds the query word for word' },
  name: { literal: 20, detail: 'The query is its name' },
  route: { literal: 40, detail: 'It serves that route' },
  path: { literal: 40, detail: 'The query is the end of its path' },
  spread: { literal: 3, paraphrase: 0, detail: "The query's words are in several chunks of the file" },
  coverage: { literal: 1, detail: "The file has the query's words between its chunks" },
  identifiers: { literal: 1, detail: "The file has the query's identifiers whole" },
  fileName: { literal: 3, paraphrase: 2, detail: "The query has the words of the file's name" },
  folder: { literal: 1, detail: "Its folders have the query's words" },
} satisfies Record<string, RuleText>;

/** A discount takes its weight as a share of what is left of the score. */
const DISCOUNTS = {
  notFunction: { literal: 0.1, paraphrase: 0.3, detail: 'It is not a function, so it does little' },
  short: { literal: 0.4, detail: 'It is short' },
  boilerplate: { literal: 0.9, detail: 'It is only imports or a licence header' },
  test: { literal: 0.4, detail: 'It is a test or an example' },
  prose: { literal: 0.3, detail: 'It is prose, data or markup, not code' },
  housekeeping: { literal: 0.7, detail: 'It is a licence or a dotfile' },
  legacy: { literal: 0.2, detail: 'It is legacy, vendored or migration code' },
  declarationsOnly: { literal: 0.15, detail: 'The file implements nothing' },
  depth: { literal: 0.08, paraphrase: 0.04, detail: 'It lies in folders that the query does not name' },
  repeat: { literal: 0.4, paraphrase: 0.05, detail: 'Other hits from the file come before it' },
} satisfies Record<string, RuleText>;

/** How a query is read. */
const READING = {
  pairs: { literal: 0.5, detail: 'Two neighbouring words are also looked for as one identifier' },
  fileMeaning: { literal: 0.3, detail: "Part of a chunk's meaning is that of its file's closest chunk" },
  paraphrase: { literal: 1, detail: "A query that is not in the code's words is ranked more by meaning" },
} satisfies Record<string, RuleText>;

export type Evidence = keyof typeof EVIDENCE;
export type Discount = keyof typeof DISCOUNTS;
export type Rule = Evidence | Discount | keyof typeof READING;

export const RULES: Record<Rule, RuleText> = { ...EVIDENCE, ...DISCOUNTS, ...READING };

export const EVIDENCE_RULES = Object.keys(EVIDENCE) as Evidence[];

export type Weights = Record<Rule, number>;

/** Takes the place of a rule's weights. 0 switches any rule off, which is how the benchmark measures what it earns. */
export type Overrides = Partial<Weights>;

const ALL = Object.entries(RULES) as [Rule, RuleText][];
const BLENDED = ALL.filter(([, { paraphrase }]) => paraphrase !== undefined);
const LITERAL = Object.fromEntries(ALL.map(([rule, { literal }]) => [rule, literal])) as Weights;

/** The weights for a query that is a paraphrase to this degree, from 0 to 1. */
export function weightsFor(degree: number, overrides: Overrides = {}): Weights {
  const weights = { ...LITERAL };
  for (const [rule, { literal, paraphrase = literal }] of BLENDED)
    weights[rule] += (paraphrase - literal) * degree;
  return Object.assign(weights, overrides);
}
