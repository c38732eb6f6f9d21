import type { ConnectionInfo } from '../../contract/api/team.ts';
import { KindexError } from '../../contract/errors.ts';
import {
  all,
  among,
  type Condition,
  is,
  type LedgerEntry,
  requireWriting,
  when,
} from '../../store/qdrant/index.ts';
import type { Link } from './link.ts';

/** One row for each repository that a connection has published. */
export async function listConnections(link: Link): Promise<ConnectionInfo[]> {
  const { checkout, collection, ledger } = link;
  const listed: ConnectionInfo[] = [];
  for (const entry of await ledger.entries(checkout.store)) {
    const points = all(is('ConnectionId', entry.ConnectionId), among('RepoUrl', entry.Repositories));
    listed.push({
      id: entry.ConnectionId,
      repo_url: entry.RepoUrl,
      commit: entry.Commit,
      updated_utc: entry.UpdatedUtc,
      age_seconds: Math.max(0, Math.round((Date.now() - Date.parse(entry.UpdatedUtc)) / 1000)),
      chunks: await collection.count(points).catch(when('absent', 0)),
      model: entry.Model,
      own: entry.ConnectionId === checkout.connection,
    });
  }
  return listed;
}

export async function removeConnection(link: Link, id: string): Promise<{ removed: number }> {
  requireWriting(link.team);
  const { store } = link.checkout;
  const entries = (await link.ledger.entries(store)).filter(({ ConnectionId }) => ConnectionId === id);
  const removed = await remove(link, is('ConnectionId', id), entries);
  if (removed > 0 || entries.length > 0) return { removed };
  throw new KindexError(
    'missing',
    `The store "${store}" has no connection "${id}". \`kindex connections\` lists them.`,
  );
}

/** Allowed in read-only mode, which a user may have chosen only after uploading. */
export async function withdraw(link: Link): Promise<{ removed: number }> {
  const entry = await link.ledger.get(link.key());
  return { removed: await remove(link, link.own(entry?.Repositories), entry ? [entry] : []) };
}

/** The entries go last, so that a removal that is cut short stays listed. */
async function remove(
  { collection, ledger }: Link,
  points: Condition,
  entries: LedgerEntry[],
): Promise<number> {
  const count = await collection.count(points).catch(when('absent', 0));
  if (count > 0) await collection.delete(points);
  await ledger.remove(entries);
  return count;
}
