import { BATCH_ROWS, emptyBatch, setSketch } from '../../search/index.ts';
import type { VectorCache } from '../../store/sqlite/vector-cache.ts';

/** Stores the sketches of each full batch of a model's vectors. Readers sketch the rest themselves. */
export function storeSketches(cache: VectorCache, model: string): void {
  const { sketches } = cache;
  for (let number = sketches.count(model); ; number++) {
    const lastId = sketches.lastId(model, number - 1);
    if (cache.countAfter(model, lastId, BATCH_ROWS) < BATCH_ROWS) return;
    const rows = cache.after(model, lastId, BATCH_ROWS);
    const batch = emptyBatch(rows[0]?.vector.length ?? 0);
    rows.forEach((row, i) => setSketch(batch, i, row));
    sketches.put(model, number, batch);
  }
}
