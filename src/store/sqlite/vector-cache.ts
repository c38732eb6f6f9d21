import { randomUUID } from 'node:crypto';
import type { Database } from './database.ts';
import { Notes } from './notes.ts';
import { SketchTable } from './sketches.ts';

export interface CachedVector {
  id: number;
  key: string;
  vector: Int8Array;
}

const CURSOR = 'cursor:';

/** Quantised vectors by model and text, so that no text is embedded twice. */
export class VectorCache {
  readonly notes: Notes;
  readonly sketches: SketchTable;

  constructor(readonly database: Database) {
    this.notes = new Notes(database);
    this.sketches = new SketchTable(database);
  }

  /** Differs once any vector has been dropped, so that a copy in memory knows to start again. */
  get id(): string {
    return this.notes.text('id') ?? '';
  }

  has(model: string, key: string): boolean {
    return this.database.get('SELECT 1 FROM vectors WHERE key = ? AND model = ?', key, model) !== undefined;
  }

  /** Those of `keys` that have no vector. */
  missing(model: string, keys: readonly string[]): Set<string> {
    const found = this.database.get<{ keys: string }>(
      `SELECT json_group_array(value) AS keys FROM json_each(?) AS wanted
       WHERE NOT EXISTS (SELECT 1 FROM vectors WHERE vectors.key = wanted.value AND model = ?)`,
      JSON.stringify(keys),
      model,
    );
    return new Set(JSON.parse(found?.keys ?? '[]') as string[]);
  }

  get(model: string, key: string): Int8Array | undefined {
    const sql = 'SELECT vector FROM vectors WHERE key = ? AND model = ?';
    const row = this.database.get<{ vector: Uint8Array }>(sql, key, model);
    return row && signed(row.vector);
  }

  /** The vectors stored after the one with `id`, oldest first. */
  after(model: string, id: number, limit: number): CachedVector[] {
    return this.database
      .all<{ id: number; key: string; vector: Uint8Array }>(
        'SELECT id, key, vector FROM vectors WHERE id > ? AND model = ? ORDER BY id LIMIT ?',
        ...[id, model, limit],
      )
      .map((row) => ({ ...row, vector: signed(row.vector) }));
  }

  /** Counts no further than `limit`. */
  countAfter(model: string, id: number, limit: number): number {
    const sql = 'SELECT count(*) AS count FROM (SELECT 1 FROM vectors WHERE id > ? AND model = ? LIMIT ?)';
    return this.database.get<{ count: number }>(sql, id, model, limit)?.count ?? 0;
  }

  /** One for each id. The driver is slow for each row, so the vectors come end to end in one. */
  withIds(ids: readonly number[]): (Int8Array | undefined)[] {
    const row = this.database.get<{ places: string; sizes: string; bytes: Uint8Array | null }>(
      `SELECT json_group_array(wanted.key) AS places, json_group_array(length(vector)) AS sizes,
         CAST(group_concat(vector, '') AS BLOB) AS bytes
       FROM json_each(?) AS wanted CROSS JOIN vectors ON vectors.id = wanted.value`,
      JSON.stringify(ids),
    );
    const bytes = signed(row?.bytes ?? new Uint8Array());
    const sizes = JSON.parse(row?.sizes ?? '[]') as number[];
    const vectors = ids.map((): Int8Array | undefined => undefined);
    let offset = 0;
    (JSON.parse(row?.places ?? '[]') as number[]).forEach((at, i) => {
      vectors[at] = bytes.subarray(offset, (offset += sizes[i] ?? 0));
    });
    return vectors;
  }

  put(model: string, vectors: Iterable<readonly [key: string, vector: Int8Array]>): void {
    this.database.write(() => {
      for (const [key, vector] of vectors) {
        const bytes = new Uint8Array(vector.buffer, vector.byteOffset, vector.length);
        this.database.run(
          'INSERT OR IGNORE INTO vectors (model, key, vector) VALUES (?, ?, ?)',
          model,
          key,
          bytes,
        );
      }
    });
  }

  /** The revision of an index up to which every chunk has a vector of `model`. */
  cursor(model: string, indexId: string): number {
    const [id, revision] = this.notes.text(CURSOR + model)?.split(' ') ?? [];
    return id === indexId ? Number(revision) : 0;
  }

  setCursor(model: string, indexId: string, revision: number): void {
    this.notes.set(CURSOR + model, `${indexId} ${revision}`);
  }

  /** Of every model, each once. */
  keys(): string[] {
    return this.database.all<{ key: string }>('SELECT DISTINCT key FROM vectors').map(({ key }) => key);
  }

  count(): number {
    return this.database.get<{ count: number }>('SELECT count(*) AS count FROM vectors')?.count ?? 0;
  }

  /** Drops all but the newest `keep` of the vectors that are not `model`'s for a key in use. */
  evict(model: string, inUse: ReadonlySet<string>, keep: number): void {
    this.database.write(() => {
      const unused = this.database
        .all<{ id: number; model: string; key: string }>(
          'SELECT id, model, key FROM vectors ORDER BY id DESC',
        )
        .filter((row) => row.model !== model || !inUse.has(row.key));
      for (const { id } of unused.slice(keep)) this.database.run('DELETE FROM vectors WHERE id = ?', id);
      this.sketches.clear();
      this.notes.set('id', randomUUID());
      this.notes.removeAll(CURSOR);
    });
  }
}

function signed(bytes: Uint8Array): Int8Array {
  return new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}
