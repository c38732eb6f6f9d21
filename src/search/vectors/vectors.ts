import type { Block } from '../blocks/block.ts';
import { requireWidth } from './cosine.ts';
import { Shelf } from './kernel.ts';
import { BATCH_ROWS, emptyBatch, setSketch, type SketchBatch } from './sketches.ts';

export const NO_ROW = -1;

/** Whole vectors are kept up to this size, since one query's candidates are often the next one's. */
const KEPT_BYTES = 12_000_000;

/** One model's vectors, in rows that never move. Only their sketches are all in memory. */
export class Vectors {
  readonly batches: SketchBatch[] = [];
  size = 0;
  /** A hash table of rows by their keys. */
  private slots = new Int32Array(2 * BATCH_ROWS).fill(NO_ROW);
  private readonly chunkRows = new WeakMap<Block, { rows: Int32Array; size: number; keys?: Float64Array }>();
  private readonly shelf = new Shelf();
  private readonly kept = new Map<number, Int8Array | undefined>();

  constructor(
    readonly dimensions: number,
    private readonly read: (ids: number[]) => (Int8Array | undefined)[],
  ) {}

  /** Vectors from elsewhere, by key. */
  static of(dimensions: number, byKey: Iterable<readonly [key: string, vector: Int8Array]>): Vectors {
    const entries = [...byKey];
    const vectors = new Vectors(dimensions, (ids) => ids.map((id) => entries[id]?.[1]));
    entries.forEach(([key, vector], id) => vectors.add({ id, key, vector }));
    return vectors;
  }

  get lastId(): number {
    return this.size === 0 ? 0 : this.cell(this.size - 1, 'ids');
  }

  get fullBatches(): number {
    return Math.floor(this.size / BATCH_ROWS);
  }

  add(entry: { id: number; key: string; vector: Int8Array }): void {
    requireWidth(entry.vector, this.dimensions);
    setSketch(
      (this.batches[this.fullBatches] ??= emptyBatch(this.dimensions)),
      this.size % BATCH_ROWS,
      entry,
    );
    this.growTo(this.size + 1);
  }

  /** The next full batch, which starts with the vectors that were added since the last one. */
  addBatch(batch: SketchBatch): void {
    const at = this.fullBatches;
    this.batches[at] = { ...batch, bits: this.shelf.keep(batch.bits) };
    this.growTo((at + 1) * BATCH_ROWS);
  }

  /** The row of each of a block's chunks. */
  rowsOf(block: Block): Int32Array {
    const known = this.chunkRows.get(block);
    if (known && (!known.keys || known.size === this.size)) return known.rows;
    const keys = known?.keys ?? block.vectorKeys();
    const rows = known?.rows ?? new Int32Array(keys.length).fill(NO_ROW);
    for (let chunk = 0; chunk < rows.length; chunk++)
      if (rows[chunk] === NO_ROW) rows[chunk] = this.slots[this.slotOf(keys[chunk] ?? 0)] ?? NO_ROW;
    this.chunkRows.set(block, { rows, size: this.size, ...(rows.includes(NO_ROW) && { keys }) });
    return rows;
  }

  /** Whether `rowsOf` last found a row for every chunk. */
  hasAllOf(block: Block): boolean {
    return this.chunkRows.get(block)?.keys === undefined;
  }

  whole(rows: readonly number[]): (Int8Array | undefined)[] {
    const { kept } = this;
    if (kept.size * this.dimensions > KEPT_BYTES) kept.clear();
    const lacking = [...new Set(rows.filter((row) => row !== NO_ROW && !kept.has(row)))];
    if (lacking.length > 0) {
      const read = this.read(lacking.map((row) => this.cell(row, 'ids')));
      lacking.forEach((row, i) => kept.set(row, read[i]));
    }
    return rows.map((row) => kept.get(row));
  }

  private growTo(size: number): void {
    let row = this.size;
    if (2 * size > this.slots.length) {
      this.slots = new Int32Array(4 * this.slots.length).fill(NO_ROW);
      row = 0;
    }
    for (; row < size; row++) this.slots[this.slotOf(this.cell(row, 'keys'))] = row;
    this.size = size;
  }

  /** The slot that has the key's row, or the free one where it belongs. */
  private slotOf(key: number): number {
    const mask = this.slots.length - 1;
    for (let slot = key & mask; ; slot = (slot + 1) & mask) {
      const row = this.slots[slot] ?? NO_ROW;
      if (row === NO_ROW || this.cell(row, 'keys') === key) return slot;
    }
  }

  private cell(row: number, column: 'ids' | 'keys'): number {
    return this.batches[Math.floor(row / BATCH_ROWS)]?.[column][row % BATCH_ROWS] ?? 0;
  }
}
