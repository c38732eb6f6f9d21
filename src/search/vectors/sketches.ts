// A sketch is one bit for each coordinate of a vector after a fixed rotation. It depends on that vector alone, and
// tells its cosine with a query to within a few hundredths.
import { commonKernel, kernelHolding } from './kernel.ts';

export const BATCH_ROWS = 1024;

/** The sketches of up to `BATCH_ROWS` vectors, with the id and the `keyNumber` of each. */
export interface SketchBatch {
  ids: Float64Array;
  keys: Float64Array;
  /** In groups of 16 sketches, byte by byte, as the kernel reads them. */
  bits: Uint8Array;
}

const GROUP = 16;
/** With more bits than this, the kernel's sums would overflow. */
const BITS = { fewest: 512, most: 2048 };
/** The kernel adds two table values in one byte. */
const LARGEST_PICK = 127;
/** The mean size of a normal value whose deviation is 1. */
const MEAN_SIZE = Math.sqrt(2 / Math.PI);

export function emptyBatch(dimensions: number): SketchBatch {
  const bits = new Uint8Array((BATCH_ROWS * bitsFor(dimensions)) / 8);
  return { ids: new Float64Array(BATCH_ROWS), keys: new Float64Array(BATCH_ROWS), bits };
}

export function setSketch(
  batch: SketchBatch,
  row: number,
  { id, key, vector }: { id: number; key: string; vector: Int8Array },
): void {
  const coordinates = rotated(vector);
  const bytes = coordinates.length / 8;
  const start = (row - (row % GROUP)) * bytes + (row % GROUP);
  for (let byte = 0; byte < bytes; byte++) {
    let bits = 0;
    for (let bit = 0; bit < 8; bit++) bits |= (-(coordinates[8 * byte + bit] ?? 0) >>> 31) << bit;
    batch.bits[start + byte * GROUP] = bits;
  }
  batch.ids[row] = id;
  batch.keys[row] = keyNumber(key);
}

/** Stands for a vector's key in 52 bits. */
export function keyNumber(key: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let i = 0; i < key.length; i++) {
    low = Math.imul(low ^ key.charCodeAt(i), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ key.charCodeAt(i), 0x85ebca6b);
  }
  return (high >>> 12) * 2 ** 32 + ((low ^ (low >>> 16)) >>> 0);
}

/** Estimates a query's cosine with sketched vectors. */
export class Estimator {
  /** The standard deviation of an estimate. */
  readonly error: number;
  /** What `cosineOf` takes off a sum, and then multiplies it by. */
  readonly offset: number;
  readonly scale: number;
  /** For each four bits of a sketch, what each of their 16 values adds to the sum. */
  private readonly tables: Uint8Array;

  constructor(query: Int8Array) {
    const coordinates = rotated(query);
    const picks = new Int32Array(coordinates.length * 4);
    let largest = 0;
    for (let i = 0; i < picks.length; i++) {
      let sum = 0;
      for (let bit = 0; bit < 4; bit++)
        sum += (coordinates[(i >> 4) * 4 + bit] ?? 0) * ((i >> bit) & 1 ? 1 : -1);
      largest = Math.max(largest, (picks[i] = sum));
    }
    const step = (2 * largest) / LARGEST_PICK || 1;
    this.tables = new Uint8Array(picks.map((pick) => Math.round(pick / step + LARGEST_PICK / 2)));
    const norm = Math.hypot(...coordinates);
    this.scale = norm && step / (norm * Math.sqrt(coordinates.length) * MEAN_SIZE);
    this.offset = (LARGEST_PICK / 2) * (coordinates.length / 4);
    this.error = Math.sqrt((Math.PI / 2 - 1) / coordinates.length);
  }

  /** The sum of each row, which `cosineOf` reads. */
  scan({ bits }: SketchBatch): Uint16Array {
    const out = this.tables.length;
    if (bits.length * 32 !== out * BATCH_ROWS)
      throw new RangeError('Sketches are of another width than the query.');
    const holder = kernelHolding(bits);
    const kernel = holder ?? commonKernel();
    const start = holder ? bits.byteOffset : out + 2 * BATCH_ROWS;
    kernel.bytes.set(this.tables);
    if (!holder) kernel.bytes.set(bits, start);
    kernel.scan(this.tables.length, start, start + bits.length, out);
    return new Uint16Array(kernel.bytes.buffer, out, BATCH_ROWS);
  }

  cosineOf(sum: number): number {
    return (sum - this.offset) * this.scale;
  }
}

function bitsFor(dimensions: number): number {
  return Math.min(paddedWidth(dimensions), BITS.most);
}

function paddedWidth(dimensions: number): number {
  return Math.max(BITS.fewest, 2 ** Math.ceil(Math.log2(dimensions)));
}

/** Fixed changes of sign and a Hadamard transform spread each dimension over all coordinates. */
function rotated(vector: Int8Array): Int32Array {
  const values = new Int32Array(paddedWidth(vector.length));
  // A narrow vector is repeated, since zeros in its place would only make the coordinates repeat.
  const filled = values.length - (values.length % vector.length);
  for (let i = 0, random = 1; i < filled; i++) {
    random = (Math.imul(random, 1664525) + 1013904223) | 0;
    values[i] = (vector[i % vector.length] ?? 0) * ((random >> 31) | 1);
  }
  for (let half = 1; half < values.length; half *= 2) {
    for (let start = 0; start < values.length; start += 2 * half) {
      for (let i = start; i < start + half; i++) {
        const a = values[i] ?? 0;
        const b = values[i + half] ?? 0;
        values[i] = a + b;
        values[i + half] = a - b;
      }
    }
  }
  return values.subarray(0, bitsFor(vector.length));
}
