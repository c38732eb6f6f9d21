import { setImmediate as breathe } from 'node:timers/promises';
import { quantize } from '../../search/index.ts';
import type { SharedVectors } from '../../store/sqlite/shared-vectors.ts';
import { partsOf, type StoredFile } from '../chunks/parts.ts';
import { modelInputOf } from '../chunks/searchable.ts';
import { activeModel, type LoadedEmbedder, setActiveModel, TEXTS_WAITING } from '../models.ts';
import { EmbeddingQueue, type ModelInput } from './embedding-queue.ts';
import type { Run } from './run.ts';
import { storeSketches } from './sketches.ts';

/** What the user is doing, for work that nobody waits for. It may change while the work goes on. */
export interface Activity {
  readonly openFiles: ReadonlySet<string>;
  readonly paused: boolean;
}

export interface EmbeddingOptions {
  embedder: LoadedEmbedder;
  shared: SharedVectors | undefined;
  activity: Activity | undefined;
}

/** Vectors that no chunk uses are kept, for other branches and models, up to this many. */
const UNUSED_VECTORS = 50_000;
/** The time left is not judged from less work than this. */
const SHORTEST_SAMPLE_MS = 2000;

/**
 * Gives a vector to each chunk that changed since the model last caught up, from a cache if it can. A file that is
 * saved meanwhile goes next. Returns false if it was paused before the end.
 */
export async function embedChanges(
  run: Run,
  { embedder, shared, activity }: EmbeddingOptions,
): Promise<boolean> {
  const { index, vectors, report, signal } = run;
  const { name, id } = embedder;
  const mask = embedder.remote
    ? (await import('../../secrets/index.ts')).maskFile
    : (file: StoredFile) => file;
  const queue = new EmbeddingQueue(run, {
    model: id,
    openFiles: activity?.openFiles ?? new Set(),
    inputsOf: (path) => inputsOf(run, path, mask),
  });
  const started = performance.now();
  let done = 0;
  const batches = vectors.sketches.count(id);

  const store = (entries: (readonly [key: string, vector: Int8Array])[]) => {
    if (entries.length === 0) return;
    for (const [key] of entries) queue.missing.delete(key);
    vectors.database.write(() => {
      vectors.put(id, entries);
      storeSketches(vectors, id);
      vectors.notes.set(TEXTS_WAITING, queue.missing.size);
      // With no earlier model to go on with, some vectors are better than none.
      if (!activeModel(vectors)) setActiveModel(vectors, { name, id });
    });
  };

  for (;;) {
    const added = queue.catchUp();
    if (shared && added.length > 0) store(shared.find(id, added));
    const batch = queue.take(embedder.batchSize);
    if (batch.length === 0) break;
    if (activity?.paused) return false;

    const left = queue.missing.size;
    const elapsed = performance.now() - started;
    const known = done > 0 && elapsed >= SHORTEST_SAMPLE_MS;
    const secondsLeft = known ? Math.ceil((left * elapsed) / done / 1000) : undefined;
    run.progress({ phase: 'embedding', done, total: done + left, secondsLeft });
    const embedded = await embedder.embedDocuments(
      batch.map(([, text]) => text),
      { signal },
    );
    const entries = embedded.map((vector, at) => [batch[at]?.[0] ?? '', quantize(vector)] as const);
    store(entries);
    shared?.put(id, entries);
    done += batch.length;
    report.embedded += batch.length;
    await breathe(undefined, { signal });
  }

  // Counting is slow in a large cache, so it is done once for each batch of sketches.
  if (vectors.sketches.count(id) > batches) evictUnused(run, id);
  vectors.database.write(() => {
    storeSketches(vectors, id);
    vectors.setCursor(id, index.id, queue.revision);
    vectors.notes.set(TEXTS_WAITING, undefined);
    setActiveModel(vectors, { name, id });
  });
  return true;
}

function inputsOf({ index }: Run, path: string, mask: (file: StoredFile) => StoredFile): ModelInput[] {
  return index.database.read(() => {
    const row = index.file(path);
    if (!row) return [];
    const parts = partsOf(mask({ ...index.source(row), links: index.links(row) }));
    return index.searchableChunks(row).flatMap(({ vectorKey }, at): ModelInput[] => {
      const part = parts[at];
      return part ? [[vectorKey, modelInputOf(part)]] : [];
    });
  });
}

function evictUnused({ index, vectors }: Run, model: string): void {
  if (vectors.count() <= index.countChunks() + UNUSED_VECTORS) return;
  const inUse = index.vectorKeysSince(0).flatMap(({ keys }) => keys);
  // Going well below the cap makes eviction rare.
  vectors.evict(model, new Set(inUse), UNUSED_VECTORS * 0.8);
}
