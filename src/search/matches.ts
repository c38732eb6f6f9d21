import type { Corpus, Entry } from './corpus.ts';
import type { Keyword } from './keywords.ts';
import type { Postings } from './postings.ts';
import { HASH_SHIFT, hashIn } from './terms.ts';

/** Where a query's keywords occur, with the statistics that BM25 needs. */
export interface Matches {
  /** The matching terms of each chunk in turn, with the keyword's index in place of the hash, and in that order. */
  terms: Int32Array;
  /** Chunk `c` has the terms from `starts[c]` up to `starts[c + 1]`. */
  starts: Int32Array;
  /** The mean count of distinct terms in a chunk, which serves as its length. */
  meanLength: number;
  /** For each keyword, how many chunks have it. */
  chunksWith: Int32Array;
}

type Note = (chunk: number, keyword: number, term: number) => void;

const SIEVE_BITS = 14;
const SIEVE_SHIFT = 32 - SIEVE_BITS;
const BELOW_HASH = (1 << HASH_SHIFT) - 1;

/** Looks in the postings for the files that they have, and scans the others. The result is the same either way. */
export function findMatches(corpus: Corpus, keywords: readonly Keyword[]): Matches {
  const { entries, chunkCount, termCount, postings } = corpus;
  const hashes = Int32Array.from(keywords, ({ hash }) => hash);
  const chunksWith = new Int32Array(keywords.length);
  const chunks: number[] = [];
  const terms: number[] = [];
  const note: Note = (chunk, keyword, term) => {
    chunks.push(chunk);
    terms.push((keyword << HASH_SHIFT) | (term & BELOW_HASH));
    chunksWith[keyword] = (chunksWith[keyword] ?? 0) + 1;
  };
  scan(postings ? lookUp(postings, entries, hashes, note) : entries, hashes, note);
  return { ...byChunk(chunks, terms, chunkCount), meanLength: termCount / chunkCount, chunksWith };
}

/** Returns the files that the postings lack. */
function lookUp(postings: Postings, entries: Entry[], hashes: Int32Array, note: Note): Entry[] {
  const renumbered = new Int32Array(postings.chunkCount).fill(-1);
  const lacking: Entry[] = [];
  for (const entry of entries) {
    let posted = postings.firstChunkOf(entry.profile);
    if (posted === undefined) lacking.push(entry);
    else for (let chunk = entry.first; chunk < entry.end; chunk++) renumbered[posted++] = chunk;
  }
  hashes.forEach((hash, keyword) => {
    postings.visit(hash, (posted, term) => {
      const chunk = renumbered[posted] ?? -1;
      if (chunk >= 0) note(chunk, keyword, term);
    });
  });
  return lacking;
}

/** A sieve on the hash's top bits turns nearly every term away with one read. */
function scan(entries: Entry[], hashes: Int32Array, note: Note): void {
  const sieve = new Uint8Array(1 << SIEVE_BITS);
  for (const hash of hashes) sieve[hash >>> (SIEVE_SHIFT - HASH_SHIFT)] = 1;
  for (const { profile, first, end } of entries) {
    const { terms, lengths } = profile;
    for (let chunk = first, i = 0; chunk < end; chunk++) {
      for (const last = i + (lengths[chunk - first] ?? 0); i < last; i++) {
        const term = terms[i] ?? 0;
        const keyword = sieve[term >>> SIEVE_SHIFT] === 0 ? -1 : hashes.indexOf(hashIn(term));
        if (keyword >= 0) note(chunk, keyword, term);
      }
    }
  }
}

/** A chunk's terms are sorted, since the order of a sum would otherwise show in the last digit of a score. */
function byChunk(chunks: number[], found: number[], chunkCount: number): Pick<Matches, 'terms' | 'starts'> {
  const starts = new Int32Array(chunkCount + 1);
  for (const chunk of chunks) starts[chunk + 1] = (starts[chunk + 1] ?? 0) + 1;
  for (let c = 1; c <= chunkCount; c++) starts[c] = (starts[c] ?? 0) + (starts[c - 1] ?? 0);

  const terms = new Int32Array(found.length);
  const ends = starts.slice();
  for (let i = 0; i < found.length; i++) {
    const chunk = chunks[i] ?? 0;
    const term = found[i] ?? 0;
    let at = ends[chunk] ?? 0;
    ends[chunk] = at + 1;
    for (; at > (starts[chunk] ?? 0) && (terms[at - 1] ?? 0) > term; at--) terms[at] = terms[at - 1] ?? 0;
    terms[at] = term;
  }
  return { terms, starts };
}
