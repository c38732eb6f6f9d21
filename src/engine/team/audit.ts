import type { Condition } from '../../store/qdrant/index.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import { batchesOf } from './batches.ts';
import type { Link } from './link.ts';

export interface Differences {
  /** Files with a point that is missing, or that lacks a vector. */
  lacking: FileRow[];
  /** Points that the index does not have. */
  strays: string[];
}

/** Compares ids, which is enough, since a file's points get new ones whenever anything in them changes. */
export async function audit(link: Link, own: Condition, complete: Condition): Promise<Differences> {
  const { checkout, collection, cursor } = link;
  const unclaimed = new Map<string, unknown>();
  const whole = new Set<string>();
  for await (const { id, payload } of collection.scroll(own, { fields: ['DocId'] }))
    unclaimed.set(id, payload.DocId);
  for await (const { id } of collection.scroll(complete, { fields: false })) whole.add(id);

  const published = checkout.index.files().filter(({ revision }) => revision <= cursor.revision);
  const lacking = new Set<string>();
  for (const { chunks } of batchesOf(checkout, published)) {
    for (const { payload } of chunks) {
      unclaimed.delete(payload.PointId);
      if (!whole.has(payload.PointId)) lacking.add(payload.DocId);
    }
  }

  // A file that has changed since keeps its old points until its new ones are there.
  const waiting = new Set<unknown>(checkout.index.changedSince(cursor.revision).map(({ docId }) => docId));
  return {
    lacking: published.filter(({ docId }) => lacking.has(docId)),
    strays: [...unclaimed].filter(([, docId]) => !waiting.has(docId)).map(([id]) => id),
  };
}
