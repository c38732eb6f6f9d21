import { readFileSync } from 'node:fs';
import { assetPath } from '../assets.ts';

interface Kernel {
  memory: WebAssembly.Memory;
  dot(a: number, b: number, width: number): number;
  scan(query: number, firstRow: number, end: number, width: number, out: number): void;
}

const LANES = 16;
const PAGE_BYTES = 65536;

let compiled: WebAssembly.Module | undefined;

/** One byte a dimension. The scale is dropped, since a cosine does not depend on it. */
export function quantize(vector: Float32Array): Int8Array {
  let largest = 0;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  const bytes = new Int8Array(vector.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = Math.round(((vector[i] ?? 0) * 127) / largest);
  return bytes;
}

/** The same figure as a scan gives, for a vector that is not in the matrix. */
export function cosine(a: Int8Array, b: Int8Array): number {
  const dot = (x: Int8Array, y: Int8Array) => x.reduce((sum, value, i) => sum + value * (y[i] ?? 0), 0);
  return Math.fround(dot(a, b) / (Math.sqrt(dot(a, a)) * Math.sqrt(dot(b, b))) || 0);
}

/** Quantised vectors by key, laid out for an exact scan. Its memory holds the query, the rows, then the scan's output. */
export class VectorMatrix {
  /** Changes whenever a key may have lost or changed its row. A new key takes a new row, and moves none. */
  layout = {};
  private readonly kernel: Kernel;
  private readonly width: number;
  private readonly rows = new Map<string, number>();
  private readonly keysByRow: string[] = [];
  private readonly norms: number[] = [];
  private bytes: Int8Array;

  constructor(readonly dimensions: number) {
    compiled ??= new WebAssembly.Module(readFileSync(assetPath('vector-scan.wasm')));
    this.kernel = new WebAssembly.Instance(compiled).exports as unknown as Kernel;
    this.width = Math.ceil(dimensions / LANES) * LANES;
    this.bytes = new Int8Array(this.kernel.memory.buffer);
    this.reserve(0);
  }

  get size(): number {
    return this.rows.size;
  }

  has(key: string): boolean {
    return this.rows.has(key);
  }

  keys(): IterableIterator<string> {
    return this.rows.keys();
  }

  rowOf(key: string): number | undefined {
    return this.rows.get(key);
  }

  set(key: string, vector: Int8Array): void {
    const row = this.rows.get(key) ?? this.size;
    this.reserve(row + 1);
    this.norms[row] = this.write(vector, this.addressOf(row));
    this.keysByRow[row] = key;
    this.rows.set(key, row);
  }

  /** The last row fills the gap, so a scan never reads a dead one. */
  delete(key: string): void {
    const row = this.rows.get(key);
    if (row === undefined) return;
    this.rows.delete(key);
    const [lastKey = key, lastNorm = 0] = [this.keysByRow.pop(), this.norms.pop()];
    if (lastKey !== key) {
      const last = this.addressOf(this.keysByRow.length);
      this.bytes.copyWithin(this.addressOf(row), last, last + this.width);
      this.rows.set(lastKey, row);
      this.keysByRow[row] = lastKey;
      this.norms[row] = lastNorm;
    }
    this.layout = {};
  }

  /** The query's cosine with each row. */
  scan(query: Int8Array): Float32Array {
    const queryNorm = this.write(query, 0);
    const end = this.addressOf(this.size);
    this.kernel.scan(0, this.addressOf(0), end, this.width, end);
    const dots = new Int32Array(this.kernel.memory.buffer, end, this.size);
    const cosines = new Float32Array(this.size);
    for (let row = 0; row < cosines.length; row++) {
      cosines[row] = (dots[row] ?? 0) / (queryNorm * (this.norms[row] ?? 0)) || 0;
    }
    return cosines;
  }

  private addressOf(row: number): number {
    return (row + 1) * this.width;
  }

  /** Returns the vector's norm. */
  private write(vector: Int8Array, address: number): number {
    if (vector.length !== this.dimensions) {
      throw new RangeError(`Expected a vector of ${this.dimensions} dimensions, not ${vector.length}.`);
    }
    this.bytes.set(vector, address);
    this.bytes.fill(0, address + vector.length, address + this.width);
    return Math.sqrt(this.kernel.dot(address, address, this.width));
  }

  private reserve(rows: number): void {
    const missing = this.addressOf(rows) + rows * Int32Array.BYTES_PER_ELEMENT - this.bytes.length;
    if (missing <= 0) return;
    this.kernel.memory.grow(Math.ceil(Math.max(missing, this.bytes.length) / PAGE_BYTES));
    this.bytes = new Int8Array(this.kernel.memory.buffer);
  }
}
