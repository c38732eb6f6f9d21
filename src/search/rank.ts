import type { SearchRequest } from '../contract/api/search.ts';
import { KindexError } from '../contract/errors.ts';
import { Corpus, type HitFile, type Sources } from './corpus.ts';
import { listing } from './listing.ts';
import { phraseTest } from './phrase-test.ts';
import type { Query } from './query.ts';
import { EVIDENCE_RULES, type Overrides, type Weights, weightsFor } from './rules.ts';
import { Scorer } from './scorer.ts';
import { reason, type Reason } from './scores.ts';
import { select } from './select.ts';
import { signalsOf } from './signals/index.ts';
import { wordStandings } from './signals/words.ts';

export type RankOptions = Pick<
  SearchRequest,
  'top_k' | 'sparse_weight' | 'dense_weight' | 'group_by_file' | 'max_per_file' | 'explain'
>;

export interface Hit {
  /** The very object that its view gave. */
  file: HitFile;
  /** An index into `file.chunks`. */
  chunk: number;
  score: number;
  /**
   * Its place, from 1, by BM25 alone, and by meaning alone among the chunks that were compared at full width.
   * Absent where that side does not find it.
   */
  sparseRank?: number | undefined;
  denseRank?: number | undefined;
  /** No hit of this query is much nearer than chance would make one. */
  doubtful: boolean;
  /** The values add up to `score`. */
  explanation?: Reason[] | undefined;
}

const DEFAULT_COUNT = 20;
const DEFAULT_PER_GROUP = 3;

/** The best chunks for a query, best first. With `group_by_file`, a file's further hits follow its best one. */
export function rank(
  query: Query,
  sources: Sources,
  options: RankOptions = {},
  overrides: Overrides = {},
): Hit[] {
  const corpus = new Corpus(sources, query.conditions);
  const signals = signalsOf(query, corpus, weightsFor(0, overrides));
  const hasVector = sources.queryVector !== undefined;
  const weights = balanced(weightsFor(signals?.paraphrase ?? 0, overrides), options, hasVector);
  if (signals?.nearness === 'far' && query.phrases.length === 0) return [];
  if (!signals && query.conditions.length + query.phrases.length === 0) return [];

  const scores = signals ? new Scorer(corpus, signals, weights) : listing(corpus, query);
  const selected = select(corpus, scores, {
    count: options.top_k ?? DEFAULT_COUNT,
    perFile: options.max_per_file ?? (options.group_by_file ? DEFAULT_PER_GROUP : Infinity),
    repeatFactor: 1 - weights.repeat,
    phrases: query.phrases.length > 0 ? phraseTest(corpus, query) : undefined,
  });

  const places = selected.map(({ entry, chunk }) => entry.first + chunk);
  const sparseRanks = signals && wordStandings(corpus, signals.words.words, places);
  const denseRanks = signals?.meanings?.standings(places, signals.fileMeaning);
  const doubtful = signals?.nearness === 'doubtful';
  const hits = selected.map(({ entry, file, chunk, ownScore, score }, i): Hit => {
    const hit = { file, chunk, score, sparseRank: sparseRanks?.[i], denseRank: denseRanks?.[i], doubtful };
    if (!options.explain) return hit;
    const reasons = [...scores.reasons(entry, chunk), reason('repeat', score - ownScore)];
    return { ...hit, explanation: reasons.filter(({ value }) => value !== 0) };
  });
  return options.group_by_file ? grouped(hits) : hits;
}

/** Equal weights leave the rules as they are. One given alone leaves the rest to the other side. */
function balanced(weights: Weights, options: RankOptions, hasVector: boolean): Weights {
  const sparse = options.sparse_weight ?? 1 - (options.dense_weight ?? 0.5);
  const dense = options.dense_weight ?? 1 - sparse;
  if (sparse + dense === 0)
    throw new KindexError('usage', 'sparse_weight and dense_weight cannot both be 0.');
  if (!hasVector) return weights;
  const scaled = { ...weights };
  for (const rule of EVIDENCE_RULES)
    scaled[rule] *= (2 * (rule === 'meaning' ? dense : sparse)) / (sparse + dense);
  return scaled;
}

function grouped(hits: Hit[]): Hit[] {
  const files = [...new Set(hits.map(({ file }) => file))];
  return files.flatMap((file) => hits.filter((hit) => hit.file === file));
}
