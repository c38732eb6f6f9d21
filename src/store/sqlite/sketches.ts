import type { SketchBatch } from '../../search/index.ts';
import type { Database } from './database.ts';

/** The sketches of `vectors.db`: of each model's vectors in the order of their ids, in full batches only. */
export class SketchTable {
  constructor(private readonly database: Database) {}

  /** A model's batches are numbered from 0. */
  batch(model: string, number: number): SketchBatch | undefined {
    const row = this.database.get<Record<keyof SketchBatch, Uint8Array>>(
      'SELECT ids, keys, bits FROM sketches WHERE model = ? AND number = ?',
      ...[model, number],
    );
    return row && { ids: numbersIn(row.ids), keys: numbersIn(row.keys), bits: row.bits };
  }

  /** The id of a batch's last vector, or 0 if there is no such batch. */
  lastId(model: string, number: number): number {
    const sql = 'SELECT substr(ids, -8) AS id FROM sketches WHERE model = ? AND number = ?';
    const row = this.database.get<{ id: Uint8Array }>(sql, model, number);
    return (row && numbersIn(row.id)[0]) ?? 0;
  }

  count(model: string): number {
    const sql = 'SELECT max(number) + 1 AS count FROM sketches WHERE model = ?';
    return this.database.get<{ count: number | null }>(sql, model)?.count ?? 0;
  }

  put(model: string, number: number, { ids, keys, bits }: SketchBatch): void {
    this.database.run(
      'INSERT INTO sketches VALUES (?, ?, ?, ?, ?)',
      ...[model, number, new Uint8Array(ids.buffer), new Uint8Array(keys.buffer), bits],
    );
  }

  clear(): void {
    this.database.run('DELETE FROM sketches');
  }
}

/** The copy is aligned, which the driver's buffer need not be. */
function numbersIn(bytes: Uint8Array): Float64Array {
  return new Float64Array(new Uint8Array(bytes).buffer);
}
