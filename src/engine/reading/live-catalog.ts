import { BATCH_ROWS, Vectors } from '../../search/index.ts';
import type { VectorCache } from '../../store/sqlite/vector-cache.ts';
import type { Scope } from '../chunks/payloads.ts';
import type { Stores } from '../storage.ts';
import type { VectorModel } from '../team/index.ts';
import { HitSource } from './hit-source.ts';
import { type LiveBlock, LiveBlocks } from './live-blocks.ts';

/** What a reader holds of one index. It catches up by revision, whichever process wrote. */
export class LiveCatalog {
  private readonly live = new LiveBlocks(() => this.open().index);
  private sketched: { id: string; model: string; vectors: Vectors } | undefined;

  /** `open` gives the stores whenever a query reads more of them. */
  constructor(readonly open: () => Stores) {}

  get blocks(): readonly LiveBlock[] {
    return this.live.all;
  }

  /** Undefined unless the last `catchUp` with a model was for this one. */
  vectorsOf(model: VectorModel | undefined): Vectors | undefined {
    return model && this.sketched?.model === model.id ? this.sketched.vectors : undefined;
  }

  catchUp(model: VectorModel | undefined): void {
    const { index, vectors } = this.open();
    index.database.read(() => this.live.catchUp(index));
    if (model) vectors.database.read(() => this.loadSketches(vectors, model));
  }

  /** Undefined if the file no longer has that revision. */
  hitSource(path: string, revision: number | undefined, scope: Scope) {
    const { index } = this.open();
    return index.database.read(() => {
      const row = index.file(path);
      return row && row.revision === revision ? { row, file: HitSource.of(index, row, scope) } : undefined;
    });
  }

  private loadSketches(cache: VectorCache, model: VectorModel): void {
    const { id } = cache;
    if (this.sketched?.id !== id || this.sketched.model !== model.id) {
      const vectors = new Vectors(model.dimensions, (ids) => this.open().vectors.withIds(ids));
      this.sketched = { id, model: model.id, vectors };
    }
    const { vectors } = this.sketched;
    for (let batch; (batch = cache.sketches.batch(model.id, vectors.fullBatches));) vectors.addBatch(batch);
    for (let rows; (rows = cache.after(model.id, vectors.lastId, BATCH_ROWS)).length > 0;)
      for (const row of rows) vectors.add(row);
  }
}
