import { rarity, saturate } from '../bm25.ts';
import type { Corpus } from '../corpus.ts';
import type { Keyword } from '../keywords.ts';
import type { Matches } from '../matches.ts';
import { countIn, hashIn, placeIn } from '../terms.ts';

/** BM25 of each chunk. A word counts for more in a doc comment or a declared name. */
export function chunkWords(
  { chunkCount }: Corpus,
  keywords: readonly Keyword[],
  matches: Matches,
): Float32Array {
  const { terms, starts, lengths } = matches;
  const weights = keywords.map(({ weight }, k) => weight * rarity(matches.chunksWith[k] ?? 0, chunkCount));
  const meanLength = matches.totalLength / chunkCount;
  const scores = new Float32Array(chunkCount);
  for (let chunk = 0, i = 0; chunk < chunkCount; chunk++) {
    let score = 0;
    for (const end = starts[chunk + 1] ?? 0; i < end; i++) {
      const term = terms[i] ?? 0;
      score +=
        (weights[hashIn(term)] ?? 0) *
        saturate(countIn(term) + placeIn(term), (lengths[chunk] ?? 0) / meanLength);
    }
    scores[chunk] = score;
  }
  return scores;
}
