import type { Corpus } from './corpus.ts';
import type { Keyword } from './keywords.ts';
import { HASH_SHIFT } from './terms.ts';

/** Where a query's keywords occur, with the statistics that BM25 needs. */
export interface Matches {
  /** The matching terms of each chunk in turn, with the keyword's index in place of the hash. */
  terms: number[];
  /** Chunk `c` has the terms from `starts[c]` up to `starts[c + 1]`. */
  starts: Uint32Array;
  /** Each chunk's count of distinct terms, which serves as its length. */
  lengths: Uint32Array;
  totalLength: number;
  /** For each keyword, how many chunks have it. */
  chunksWith: Uint32Array;
}

const SIEVE_BITS = 15;
const SIEVE_SHIFT = 32 - SIEVE_BITS;

/** One pass over every term. A sieve on the hash's top bits turns nearly all of them away with one read. */
export function findMatches({ entries, chunkCount }: Corpus, keywords: readonly Keyword[]): Matches {
  const indexByHash = new Map(keywords.map(({ hash }, index) => [hash, index]));
  const sieve = new Uint8Array(1 << SIEVE_BITS);
  for (const { hash } of keywords) sieve[hash >>> (SIEVE_SHIFT - HASH_SHIFT)] = 1;

  const found: number[] = [];
  const starts = new Uint32Array(chunkCount + 1);
  const lengths = new Uint32Array(chunkCount);
  const chunksWith = new Uint32Array(keywords.length);
  let totalLength = 0;
  let chunk = 0;

  for (const { file } of entries) {
    for (const { terms } of file.chunks) {
      for (let i = nextThrough(sieve, terms, 0); i >= 0; i = nextThrough(sieve, terms, i + 1)) {
        const term = terms[i] ?? 0;
        const keyword = indexByHash.get(term >>> HASH_SHIFT);
        if (keyword === undefined) continue;
        found.push((keyword << HASH_SHIFT) | (term & ((1 << HASH_SHIFT) - 1)));
        chunksWith[keyword] = (chunksWith[keyword] ?? 0) + 1;
      }
      totalLength += lengths[chunk] = terms.length;
      starts[++chunk] = found.length;
    }
  }
  return { terms: found, starts, lengths, totalLength, chunksWith };
}

function nextThrough(sieve: Uint8Array, terms: Uint32Array, from: number): number {
  const { length } = terms;
  for (let i = from; i < length; i++) if (sieve[(terms[i] ?? 0) >>> SIEVE_SHIFT] === 1) return i;
  return -1;
}
