/** Evidence adds up. Each rule gives a chunk or its file a figure from 0 to 1, which is multiplied by its weight. */
const EVIDENCE = {
  words: { weight: 2, detail: "It has the query's words" },
  meaning: { weight: 3, detail: 'The model finds it close in meaning' },
  definition: { weight: 2, detail: 'It declares an identifier in the query' },
  verbatim: { weight: 15, detail: 'It holds the query word for word' },
  name: { weight: 20, detail: 'The query is its name' },
  route: { weight: 40, detail: 'It serves that route' },
  path: { weight: 40, detail: 'The query is the end of its path' },
  spread: { weight: 3, detail: "The query's words are in several chunks of the file" },
  coverage: { weight: 2, detail: "The file has the query's words between its chunks" },
  identifiers: { weight: 1, detail: "The file has the query's identifiers whole" },
  fileName: { weight: 3, detail: "The query has the words of the file's name" },
  folder: { weight: 1, detail: "Its folders have the query's words" },
};

/** A discount takes its weight as a share of what is left of the score. */
const DISCOUNTS = {
  test: { weight: 0.3, detail: 'It is a test or an example' },
  prose: { weight: 0.3, detail: 'It is prose or data, not code' },
  legacy: { weight: 0.2, detail: 'It is legacy, vendored or migration code' },
  declarationsOnly: { weight: 0.15, detail: 'The file implements nothing' },
  depth: { weight: 0.08, detail: 'It lies in folders that the query does not name' },
  repeat: { weight: 0.4, detail: 'Other hits from the file come before it' },
};

/** How a query is read. */
const READING = {
  pairs: { weight: 0.5, detail: 'Two neighbouring words are also looked for as one identifier' },
};

export const RULES = { ...EVIDENCE, ...DISCOUNTS, ...READING };

export const EVIDENCE_RULES = Object.keys(EVIDENCE) as Evidence[];

export type Evidence = keyof typeof EVIDENCE;
export type Discount = keyof typeof DISCOUNTS;
export type Rule = keyof typeof RULES;

/** A weight of 0 switches any rule off, which is how the benchmark measures what it earns. */
export type Weights = Record<Rule, number>;

export const WEIGHTS = Object.fromEntries(
  Object.entries(RULES).map(([rule, { weight }]) => [rule, weight]),
) as Weights;
