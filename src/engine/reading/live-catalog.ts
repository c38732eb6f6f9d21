import { LRUCache } from 'lru-cache';
import { Catalog, VectorMatrix } from '../../search/index.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';
import type { VectorCache } from '../../store/sqlite/vector-cache.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import { FilePayloads, type Scope } from '../chunks/payloads.ts';

const VECTORS_A_READ = 2000;
/** How much text of recent hits' files is kept. A query that is being typed finds the same files again. */
const RECENT_CHARACTERS = 4_000_000;

/** The index's keywords and vectors in memory. It catches up by revision, whichever process wrote. */
export class LiveCatalog {
  private keywords = { id: '', revision: 0, catalog: new Catalog() };
  private vectors: { id: string; lastRow: number; matrix: VectorMatrix } | undefined;
  private readonly recent = new LRUCache<string, { version: string; payloads: FilePayloads }>({
    maxSize: RECENT_CHARACTERS,
    sizeCalculation: ({ payloads }) => payloads.file.text.length + 1,
  });

  /** The caller holds a snapshot of the index. */
  catalog(index: IndexReader): Catalog {
    const { id, revision } = index;
    if (this.keywords.id !== id) this.keywords = { id, revision: 0, catalog: new Catalog() };
    const { catalog, revision: seen } = this.keywords;
    if (seen === revision) return catalog;

    for (const { path } of index.removedSince(seen)) catalog.delete(path);
    for (const row of index.changedSince(seen)) {
      const { path, repoUrl, subKind } = row;
      catalog.set({ path, repoUrl, subKind, chunks: index.searchableChunks(row) });
    }
    this.keywords.revision = revision;
    return catalog;
  }

  payloads(index: IndexReader, row: FileRow, scope: Scope): FilePayloads {
    const version = [row.generation, row.revision, scope.store, scope.orgId].join();
    const known = this.recent.get(row.path);
    if (known?.version === version) return known.payloads;
    const payloads = FilePayloads.load(index, row, scope);
    this.recent.set(row.path, { version, payloads });
    return payloads;
  }

  matrix(cache: VectorCache, model: { id: string; dimensions: number }): VectorMatrix {
    const id = `${cache.id} ${model.id}`;
    if (this.vectors?.id !== id)
      this.vectors = { id, lastRow: 0, matrix: new VectorMatrix(model.dimensions) };
    const loaded = this.vectors;
    for (;;) {
      const rows = cache.after(model.id, loaded.lastRow, VECTORS_A_READ);
      for (const { id, key, vector } of rows) {
        loaded.matrix.set(key, vector);
        loaded.lastRow = id;
      }
      if (rows.length < VECTORS_A_READ) return loaded.matrix;
    }
  }
}
