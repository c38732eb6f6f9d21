import type { Corpus } from './corpus.ts';
import type { Keyword } from './keywords.ts';
import { HASH_SHIFT } from './terms.ts';

/** Where a query's keywords occur, with the statistics that BM25 needs. */
export interface Matches {
  /** The matching terms of each chunk in turn, with the keyword's index in place of the hash. */
  terms: Uint32Array;
  /** Chunk `c` has the terms from `starts[c]` up to `starts[c + 1]`. */
  starts: Uint32Array;
  /** The mean count of distinct terms in a chunk, which serves as its length. */
  meanLength: number;
  /** For each keyword, how many chunks have it. */
  chunksWith: Uint32Array;
}

const SIEVE_BITS = 14;
const SIEVE_SHIFT = 32 - SIEVE_BITS;
const BELOW_HASH = (1 << HASH_SHIFT) - 1;

/** One pass over every term. A sieve on the hash's top bits turns nearly all of them away with one read. */
export function findMatches({ entries, chunkCount }: Corpus, keywords: readonly Keyword[]): Matches {
  const hashes = Int32Array.from(keywords, ({ hash }) => hash);
  // A slot holds the index of its first keyword, plus one. A query has fewer than 255.
  const sieve = new Uint8Array(1 << SIEVE_BITS);
  hashes.forEach((hash, k) => (sieve[hash >>> (SIEVE_SHIFT - HASH_SHIFT)] ||= k + 1));

  const starts = new Uint32Array(chunkCount + 1);
  const chunksWith = new Uint32Array(keywords.length);
  let found: Uint32Array = new Uint32Array(chunkCount);
  let [count, chunk, totalLength] = [0, 0, 0];

  for (const { profile } of entries) {
    const { terms, lengths } = profile;
    if (count + terms.length > found.length) found = enlarged(found, count + terms.length);
    totalLength += terms.length;
    let i = nextThrough(sieve, terms, 0);
    let end = 0;
    for (const length of lengths) {
      for (end += length; i < end; i = nextThrough(sieve, terms, i + 1)) {
        const term = terms[i] ?? 0;
        let k = (sieve[term >>> SIEVE_SHIFT] ?? 0) - 1;
        while (k < hashes.length && hashes[k] !== term >>> HASH_SHIFT) k++;
        if (k === hashes.length) continue;
        found[count++] = (k << HASH_SHIFT) | (term & BELOW_HASH);
        chunksWith[k] = (chunksWith[k] ?? 0) + 1;
      }
      starts[++chunk] = count;
    }
  }
  return { terms: found, starts, meanLength: totalLength / chunkCount, chunksWith };
}

function nextThrough(sieve: Uint8Array, terms: Uint32Array, from: number): number {
  const { length } = terms;
  let i = from;
  while (i < length && sieve[(terms[i] ?? 0) >>> SIEVE_SHIFT] === 0) i++;
  return i;
}

function enlarged(values: Uint32Array, atLeast: number): Uint32Array {
  const larger = new Uint32Array(2 * atLeast);
  larger.set(values);
  return larger;
}
