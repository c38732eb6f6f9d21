import type { Profile } from './profile.ts';
import { HASH_SHIFT, hashIn } from './terms.ts';

const BUCKET_SHIFT = 16;

/** An inverted index of some files as they were at one moment. It only spares a scan, and is never updated. */
export class Postings {
  readonly chunkCount: number;
  private readonly firstChunks = new WeakMap<Profile, number>();
  /** The terms whose top bits are `b` are those from `starts[b]` up to `starts[b + 1]`. */
  private readonly starts = new Int32Array((1 << (32 - BUCKET_SHIFT)) + 1);
  private readonly lowBits: Uint16Array;
  private readonly chunks: Int32Array;

  constructor(profiles: readonly Profile[]) {
    const { starts } = this;
    for (const { terms } of profiles) {
      for (const term of terms) starts[term >>> BUCKET_SHIFT] = (starts[term >>> BUCKET_SHIFT] ?? 0) + 1;
    }
    // Each bucket is filled from its end, which leaves its start behind.
    for (let b = 1; b < starts.length; b++) starts[b] = (starts[b] ?? 0) + (starts[b - 1] ?? 0);
    this.lowBits = new Uint16Array(starts.at(-1) ?? 0);
    this.chunks = new Int32Array(this.lowBits.length);

    let chunk = 0;
    for (const profile of profiles) {
      this.firstChunks.set(profile, chunk);
      let i = 0;
      for (const length of profile.lengths) {
        for (const end = i + length; i < end; i++) this.put(profile.terms[i] ?? 0, chunk);
        chunk++;
      }
    }
    this.chunkCount = chunk;
  }

  /** The number that a file's first chunk has here. Undefined for a file that is newer. */
  firstChunkOf(profile: Profile): number | undefined {
    return this.firstChunks.get(profile);
  }

  visit(hash: number, found: (chunk: number, term: number) => void): void {
    const bucket = hash >>> (BUCKET_SHIFT - HASH_SHIFT);
    for (let i = this.starts[bucket] ?? 0, end = this.starts[bucket + 1] ?? 0; i < end; i++) {
      const term = (bucket << BUCKET_SHIFT) | (this.lowBits[i] ?? 0);
      if (hashIn(term) === hash) found(this.chunks[i] ?? 0, term);
    }
  }

  private put(term: number, chunk: number): void {
    const at = (this.starts[term >>> BUCKET_SHIFT] ?? 0) - 1;
    this.starts[term >>> BUCKET_SHIFT] = at;
    this.lowBits[at] = term;
    this.chunks[at] = chunk;
  }
}
