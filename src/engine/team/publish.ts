import { isDeepStrictEqual } from 'node:util';
import {
  all,
  among,
  type Condition,
  hasIds,
  hasVector,
  type LedgerEntry,
  not,
  when,
} from '../../store/qdrant/index.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import { INDEX_FOLDER } from '../../workspace/paths.ts';
import { audit } from './audit.ts';
import { type Batch, batchesOf } from './batches.ts';
import { removeFormerEntries } from './former-entries.ts';
import type { TeamStore } from './team-store.ts';
import { cachedModel } from './model.ts';
import { pointsOf, prepareSources, type VectorSource } from './points.ts';
import { UploadRecord } from './upload-record.ts';

const IDS_PER_DELETE = 1000;

/**
 * Makes Qdrant mirror the index up to revision `upTo`. Each step can be repeated, and the cursor moves only
 * after its step, so a crash or an outage at any moment loses nothing. The caller holds the lock for long work.
 */
export async function publish(teamStore: TeamStore, upTo: number): Promise<void> {
  // The collection may be wiped in the middle of a run, too.
  const attempt = () => new Publication(teamStore).run(upTo);
  if ((await attempt().catch(when('absent', 'wiped'))) === 'wiped') await attempt();
}

class Publication {
  private sources: VectorSource[] = [];
  private own: Condition;
  private changed = false;

  constructor(private readonly teamStore: TeamStore) {
    this.own = teamStore.own();
  }

  async run(upTo: number): Promise<void> {
    const { checkout, collection, ledger } = this.teamStore;
    const model = cachedModel(checkout);
    this.sources = await prepareSources(this.teamStore, model);
    const entry = this.entry(model?.id);
    const former = await ledger.get(entry);
    this.own = this.teamStore.own(former?.Repositories);
    // An upload that is cut short must still be listed, or no one could find it to remove it.
    if (checkout.site.indexFolder === INDEX_FOLDER)
      new UploadRecord(checkout.site).add(this.teamStore.upload());
    const Repositories = [...new Set([...(former?.Repositories ?? []), ...entry.Repositories])];
    const listed =
      former?.Repositories.length === Repositories.length
        ? former
        : { ...entry, Repositories, Commit: former?.Commit };
    if (listed !== former) await ledger.put(listed);

    const lastPoint = this.teamStore.lastPoint();
    if (lastPoint && (await collection.count(lastPoint)) === 0) await this.repair();
    await this.catchUp(upTo);
    if (!(await this.addsUp())) await this.repair();
    await removeFormerEntries(this.teamStore);

    const same = isDeepStrictEqual(factsOf(entry), former && factsOf(listed));
    if (this.changed || !same) await ledger.put({ ...entry, UpdatedUtc: new Date().toISOString() });
  }

  private async catchUp(upTo: number): Promise<void> {
    const { checkout, cursor } = this.teamStore;
    const { index } = checkout;
    const due = ({ revision }: { revision: number }) => revision <= upTo;
    const { rows, removals } = index.database.read(() => {
      const removed = index.removedSince(cursor.revision).filter(due);
      // A rename that changes only case removes one path and adds another, with the same DocId.
      const alive = new Set(removed.length > 0 ? index.fields(['docId']).map(({ docId }) => docId) : []);
      return {
        rows: index.changedSince(cursor.revision).filter(due),
        removals: removed.filter(({ docId }) => !alive.has(docId)),
      };
    });

    const reach = async (revision: number) => {
      const gone = removals.filter(
        (removal) => removal.revision > cursor.revision && removal.revision <= revision,
      );
      await this.deleteInBatches(
        gone.map(({ docId }) => docId),
        (ids) => among('DocId', ids),
      );
      cursor.revision = Math.max(cursor.revision, revision);
    };
    await this.upload(rows, ({ rows }) => reach(rows.at(-1)?.revision ?? 0));
    await reach(upTo);
  }

  /** Two counts notice nearly every difference: lost points, strays, and a model whose vectors are not there yet. */
  private async addsUp(): Promise<boolean> {
    const { checkout, collection, cursor } = this.teamStore;
    const { index } = checkout;
    const expected = index.database.read(() => index.revision === cursor.revision && index.countChunks());
    // With more changes on their way there is no telling, and the next run counts instead.
    if (expected === false) return true;
    if ((await collection.count(this.own)) !== expected) return false;
    return this.sources.length === 0 || (await collection.count(this.complete())) === expected;
  }

  private async repair(): Promise<void> {
    const { lacking, strays } = await audit(this.teamStore, this.own, this.complete());
    await this.upload(lacking);
    await this.deleteInBatches(strays, hasIds);
  }

  /** New points go in before the old ones go, so a document is never missing. */
  private async upload(rows: FileRow[], afterBatch?: (batch: Batch) => Promise<void>): Promise<void> {
    const { checkout, collection } = this.teamStore;
    let done = 0;
    for (const batch of batchesOf(checkout, rows)) {
      checkout.progress?.({ phase: 'uploading', done, total: rows.length });
      const points = await pointsOf(batch.chunks, this.sources);
      await collection.upsert(points);
      const documents = among(
        'DocId',
        batch.rows.map(({ docId }) => docId),
      );
      await collection.delete(all(this.own, documents, not(hasIds(points.map(({ id }) => id)))));
      await afterBatch?.(batch);
      done += batch.rows.length;
      this.changed = true;
    }
    if (rows.length > 0) checkout.progress?.({ phase: 'uploading', done: rows.length, total: rows.length });
  }

  private async deleteInBatches(ids: string[], matching: (ids: string[]) => Condition): Promise<void> {
    for (let from = 0; from < ids.length; from += IDS_PER_DELETE) {
      await this.teamStore.collection.delete(all(this.own, matching(ids.slice(from, from + IDS_PER_DELETE))));
      this.changed = true;
    }
  }

  private complete(): Condition {
    return all(this.own, ...this.sources.map(({ space }) => hasVector(space)));
  }

  private entry(model: string | undefined): LedgerEntry {
    return {
      Version: 1,
      ...this.teamStore.key(),
      Repositories: this.teamStore.repositories(),
      Commit: this.teamStore.commit(),
      Model: model,
      UpdatedUtc: new Date().toISOString(),
    };
  }
}

function factsOf({ Repositories, Commit, Model }: LedgerEntry) {
  return [Repositories, Commit, Model];
}
