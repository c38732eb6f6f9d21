import type { Corpus, Sources } from '../corpus.ts';
import { keywordsOf } from '../keywords.ts';
import { findMatches } from '../matches.ts';
import type { Query } from '../query.ts';
import { rolesNotAskedFor } from '../roles.ts';
import type { Discount, Evidence, Weights } from '../rules.ts';
import { completions, definitions } from './definitions.ts';
import { cosinesOf } from './meaning.ts';
import { pathEnds, pathSignals } from './paths.ts';
import { routeFits } from './routes.ts';
import { verbatim } from './verbatim.ts';
import { wordSignals } from './words.ts';

export interface Signal<Rule> {
  rule: Rule;
  values: Float32Array;
  /** Whether the values have no scale of their own, and so count in proportion to the best. */
  relative?: boolean;
}

/** What each rule says of every chunk or file. */
export interface Signals {
  ofChunks: Signal<Evidence>[];
  ofFiles: Signal<Evidence>[];
  /** For each file, how many times the discount applies. */
  discounts: Signal<Discount>[];
}

/** Undefined for a query without a word, which can only list what its filters and phrases let through. */
export function signalsOf(
  query: Query,
  corpus: Corpus,
  sources: Sources,
  weights: Weights,
): Signals | undefined {
  const keywords = keywordsOf(query.text, weights);
  if (keywords.length === 0) return undefined;

  const matches = findMatches(corpus, keywords);
  const { words, spread, coverage, identifiers } = wordSignals(corpus, keywords, matches);
  const cosines = cosinesOf(corpus, sources);
  const ofChunks: Signal<Evidence>[] = [{ rule: 'words', values: words, relative: true }];
  if (cosines) ofChunks.push({ rule: 'meaning', values: cosines, relative: true });
  // Code is like other code wherever that lies and whatever it is called.
  if (query.isCode) return { ofChunks, ofFiles: [], discounts: [] };

  const isName = !/[\s/]/.test(query.text);
  const declared = definitions(corpus, keywords, matches) ?? completions(corpus, query.text);
  if (declared) ofChunks.push({ rule: isName ? 'name' : 'definition', values: declared });
  const quoted = verbatim(corpus, query.text, keywords, matches, words);
  if (quoted) ofChunks.push({ rule: 'verbatim', values: quoted });
  const routes = routeFits(corpus, query.text);
  if (routes) ofChunks.push({ rule: 'route', values: routes });

  const { fileName, folder, strayFolders } = pathSignals(corpus, keywords);
  return {
    ofChunks,
    ofFiles: [
      { rule: 'path', values: pathEnds(corpus, query.text) },
      { rule: 'spread', values: spread, relative: true },
      { rule: 'coverage', values: coverage, relative: true },
      { rule: 'identifiers', values: identifiers },
      { rule: 'fileName', values: fileName },
      { rule: 'folder', values: folder },
    ],
    discounts: [...roleSignals(corpus, query.text), { rule: 'depth', values: strayFolders }],
  };
}

function roleSignals({ entries }: Corpus, text: string): Signal<Discount>[] {
  return rolesNotAskedFor(text).map(({ rule, bit }) => {
    const values = new Float32Array(entries.length);
    for (const { profile, index } of entries) if (profile.roles & bit) values[index] = 1;
    return { rule, values };
  });
}
