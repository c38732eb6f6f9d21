import type { Scratch } from '../scratch.ts';
import { BATCH_ROWS, type Estimator } from './sketches.ts';
import type { Vectors } from './vectors.ts';

/** An estimate is raised by this many of its standard errors, so that it is seldom below the true cosine. */
const MARGIN_ERRORS = 2.5;

/** A search of under this share of the rows scans only the batches that it needs. */
const NARROW_SHARE = 0.1;

/** One query's estimates for some vectors. */
export class Scan {
  /** The closer a vector is, the larger its sum. Each is one place after its row, so that `NO_ROW` has 0. */
  private readonly sums: Uint16Array;
  private readonly scratch: Scratch;
  private readonly unscanned: Set<number>;

  constructor(
    private readonly vectors: Vectors,
    private readonly estimator: Estimator,
    { scratch, admittedCount }: { scratch: Scratch; admittedCount: number },
  ) {
    this.scratch = scratch;
    this.sums = scratch.array(Uint16Array, vectors.batches.length * BATCH_ROWS + 1);
    this.unscanned = new Set(vectors.batches.keys());
    if (admittedCount >= vectors.size * NARROW_SHARE)
      for (const batch of vectors.batches.keys()) this.scan(batch);
  }

  /** For a row of a file that `bestOfFiles` has had. */
  cosineOf(row: number): number {
    return this.estimator.cosineOf(this.sums[row + 1] ?? 0) + this.margin;
  }

  /** Writes the best estimate of each wanted file, if it is above 0. `ends` says where each file's `rows` end. */
  bestOfFiles(rows: Int32Array, ends: Int32Array, wanted: Uint8Array, estimates: Float32Array): void {
    for (let file = -1; this.unscanned.size > 0 && (file = wanted.indexOf(1, file + 1)) >= 0;)
      for (const row of rows.subarray(ends[file - 1] ?? 0, ends[file]))
        this.scan(Math.floor(row / BATCH_ROWS));
    const { offset, scale } = this.estimator;
    this.scratch.run(
      'estimateFiles',
      estimates,
      ends.length,
      wanted,
      ends,
      rows,
      this.sums,
      offset,
      scale,
      this.margin,
    );
  }

  private get margin(): number {
    return MARGIN_ERRORS * this.estimator.error;
  }

  private scan(at: number): void {
    const batch = this.unscanned.delete(at) && this.vectors.batches[at];
    if (batch) this.sums.set(this.estimator.scan(batch), at * BATCH_ROWS + 1);
  }
}
