import type { Corpus } from '../corpus.ts';
import { keywordsOf } from '../keywords.ts';
import { mayBeLookUp } from '../look-up.ts';
import type { Query } from '../query.ts';
import { rolesNotAskedFor } from '../roles.ts';
import type { Discount, Evidence, Weights } from '../rules.ts';
import { completions, definitions } from './definitions.ts';
import type { Marks } from './marks.ts';
import { Meanings } from './meaning.ts';
import { pathEnds, pathSignals } from './paths.ts';
import { routeFits } from './routes.ts';
import { verbatim } from './verbatim.ts';
import { matchesOf, wordSignals, type WordSignals } from './words.ts';

export interface FileSignal {
  rule: Evidence;
  values: Float32Array;
  /** Whether the values have no scale of their own, and so count in proportion to the best. */
  relative?: boolean;
}

/** What each rule says of the corpus. */
export interface Signals {
  words: Pick<WordSignals, 'words' | 'bestInFile' | 'best' | 'settle'>;
  meanings: Meanings | undefined;
  /** The share of a chunk's meaning that is that of its file's closest chunk. */
  fileMeaning: number;
  marks: { rule: Evidence; values: Marks }[];
  ofFiles: FileSignal[];
  /** Whether the discounts for saying little about behaviour apply. */
  wantsSubstance: boolean;
  /** The discounts for a sort of file, each with the bit of the role that it applies to. */
  roles: { rule: Discount; bit: number }[];
  /** For each file, how many times the discount for depth applies. */
  strayFolders: Int32Array | undefined;
  /** From 0 to 1, how far the query is in other words than the code's, where a model can make up for that. */
  paraphrase: number;
  /** How near the best chunk is. `far` is no nearer than chance, and `doubtful` only a little. */
  nearness: 'near' | 'doubtful' | 'far';
}

/**
 * A chunk that has each word of a query once scores 0.45. With under half of that, the words that the best chunk
 * has are there by chance, and the query is a paraphrase.
 */
const LITERALNESS = { paraphrase: 0.2, literal: 0.45 };
const CLEARLY_ABOVE_CHANCE = 1.25;
const ABOUT_BOILERPLATE = /^import \S+$|\b(imports|usings|copyright)\b/i;
const NOTHING_ELSE: Omit<Signals, 'words' | 'meanings'> = {
  fileMeaning: 0,
  marks: [],
  ofFiles: [],
  wantsSubstance: false,
  roles: [],
  strayFolders: undefined,
  paraphrase: 0,
  nearness: 'near',
};

/** Undefined for a query without a word, which can only list what its filters and phrases let through. */
export function signalsOf(query: Query, corpus: Corpus, weights: Weights): Signals | undefined {
  const keywords = keywordsOf(query.text, weights.pairs);
  if (keywords.length === 0) return undefined;

  const matches = matchesOf(corpus, keywords);
  const words = wordSignals(corpus, matches);
  const { spread, coverage, identifiers, literalness } = words;
  const { queryVector } = corpus.sources;
  const meanings = queryVector && new Meanings(corpus, queryVector);
  // Code is like other code wherever that lies and whatever it is called.
  if (query.isCode) return { ...NOTHING_ELSE, words, meanings };

  const marks: Signals['marks'] = [];
  const isName = !/[\s/]/.test(query.text);
  const declared = definitions(corpus, matches) ?? completions(corpus, query.text);
  if (declared) marks.push({ rule: isName ? 'name' : 'definition', values: declared });
  const quoted = verbatim(corpus, query.text, matches, words.words);
  marks.push({ rule: 'verbatim', values: quoted });
  const routes = routeFits(corpus, query.text);
  if (routes) marks.push({ rule: 'route', values: routes });
  const { fileName, folder, strayFolders } = pathSignals(corpus, keywords);
  const ends = pathEnds(corpus, query.text);

  // A name or a pasted line asks where some text is. Only a question asks what code does.
  const isQuestion = !mayBeLookUp(query) && quoted.size === 0;
  const names = (fits: Float32Array | undefined) => fits?.some((fit, i) => fit > 0.5 && corpus.present[i]);
  const isNamed = () => [declared, routes].some((marked) => marked?.size) || [ends, fileName].some(names);
  const nearness = nearnessOf(literalness, meanings);
  return {
    words,
    meanings,
    fileMeaning: weights.fileMeaning,
    marks,
    ofFiles: [
      ...(ends ? [{ rule: 'path', values: ends } as const] : []),
      { rule: 'spread', values: spread, relative: true },
      { rule: 'coverage', values: coverage, relative: true },
      { rule: 'identifiers', values: identifiers },
      { rule: 'fileName', values: fileName },
      { rule: 'folder', values: folder },
    ],
    wantsSubstance: isQuestion && !ABOUT_BOILERPLATE.test(query.text),
    roles: rolesNotAskedFor(query.text).filter(({ rule }) => isQuestion || rule !== 'housekeeping'),
    strayFolders,
    paraphrase: paraphraseDegree(literalness) * (meanings?.coverage ?? 0) * weights.paraphrase,
    nearness: nearness === 'near' || isNamed() ? 'near' : nearness,
  };
}

function paraphraseDegree(literalness: number): number {
  const { paraphrase, literal } = LITERALNESS;
  return Math.min(1, Math.max(0, (literal - literalness) / (literal - paraphrase)));
}

/** A chunk without a vector may be the answer, so nothing is called far until all have one. */
function nearnessOf(literalness: number, meanings: Meanings | undefined): Signals['nearness'] {
  if (!meanings || literalness >= LITERALNESS.paraphrase || meanings.aboveChance >= CLEARLY_ABOVE_CHANCE)
    return 'near';
  return meanings.aboveChance < 1 && meanings.coverage === 1 ? 'far' : 'doubtful';
}
