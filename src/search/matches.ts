import type { Corpus } from './corpus.ts';
import type { Keyword } from './keywords.ts';
import { HASH_SHIFT } from './terms.ts';

/** Where a query's keywords occur, with the statistics that BM25 needs. */
export interface Matches {
  /** The matching terms of each chunk in turn, with the keyword's index in place of the hash. */
  terms: Int32Array;
  /** Chunk `c` has the terms from `starts[c]` up to `starts[c + 1]`. */
  starts: Int32Array;
  /** The mean count of distinct terms in a chunk, which serves as its length. */
  meanLength: number;
  /** For each keyword, how many chunks have it. */
  chunksWith: Int32Array;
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

  const starts = new Int32Array(chunkCount + 1);
  const chunksWith = new Int32Array(keywords.length);
  let found: Int32Array = new Int32Array(2 * chunkCount);
  let passed = new Int32Array(0);
  let count = 0;
  let totalLength = 0;

  for (const { profile, first, end } of entries) {
    const { terms, lengths } = profile;
    totalLength += terms.length;
    if (terms.length > passed.length) passed = new Int32Array(2 * terms.length);
    const passedCount = sift(sieve, terms, passed);
    if (count + passedCount > found.length) found = enlarged(found, count + passedCount);

    for (let chunk = first, p = 0, chunkEnd = 0; chunk < end; chunk++) {
      chunkEnd += lengths[chunk - first] ?? 0;
      for (; p < passedCount && (passed[p] ?? 0) < chunkEnd; p++) {
        const term = terms[passed[p] ?? 0] ?? 0;
        let k = (sieve[term >>> SIEVE_SHIFT] ?? 0) - 1;
        while (k < hashes.length && hashes[k] !== term >>> HASH_SHIFT) k++;
        if (k === hashes.length) continue;
        found[count++] = (k << HASH_SHIFT) | (term & BELOW_HASH);
        chunksWith[k] = (chunksWith[k] ?? 0) + 1;
      }
      starts[chunk + 1] = count;
    }
  }
  return { terms: found, starts, meanLength: totalLength / chunkCount, chunksWith };
}

/** Lists in `passed` the indexes of the terms that get through, and returns how many. This is the hot loop. */
function sift(sieve: Uint8Array, terms: Int32Array, passed: Int32Array): number {
  const shift = SIEVE_SHIFT;
  let count = 0;
  for (let i = 0, length = terms.length; i < length; i++) {
    if (sieve[(terms[i] ?? 0) >>> shift] !== 0) passed[count++] = i;
  }
  return count;
}

function enlarged(values: Int32Array, atLeast: number): Int32Array {
  const larger = new Int32Array(2 * atLeast);
  larger.set(values);
  return larger;
}
