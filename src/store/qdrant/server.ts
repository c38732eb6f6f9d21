import type { TeamServer } from '../../contract/api/team.ts';
import { KindexError } from '../../contract/errors.ts';
import { ordinal } from '../../contract/order.ts';
import type { NetworkSettings } from '../../contract/settings/models.ts';
import { checkStoreName, DEFAULT_STORE, STORE_NAME } from '../../contract/settings/names.ts';
import type { TeamSettings } from '../../contract/settings/team.ts';
import { Client } from './client.ts';
import { Collection, STORE_PREFIX } from './collection.ts';
import { all, is } from './filters.ts';
import { Ledger } from './ledger.ts';
import { prepare } from './schema.ts';

const TIMEOUT_MS = 30_000;

/** The stores of a Qdrant server. Its other collections are never listed or touched. */
export function teamServer(team: TeamSettings, network?: NetworkSettings): TeamServer {
  const closing = new AbortController();
  const client = new Client({ team, network, timeoutMs: TIMEOUT_MS, signal: closing.signal });
  const ledger = new Ledger(client, team);
  const collectionOf = (store: string) => Collection.ofStore(client, checkStoreName(store));

  async function stores(): Promise<string[]> {
    const { collections } = await client.call((api, init) => api.getCollections({}, init));
    return collections
      .flatMap(({ name }) => (name.startsWith(STORE_PREFIX) ? [name.slice(STORE_PREFIX.length)] : []))
      .filter((store) => STORE_NAME.test(store))
      .sort(ordinal);
  }

  async function existing(store: string): Promise<Collection> {
    const collection = collectionOf(store);
    if ((await stores()).includes(store)) return collection;
    throw new KindexError('missing', `Qdrant at ${client.address} has no store "${store}".`);
  }

  return {
    stores,

    async check() {
      // The version is given to anyone; only a listing tries the key.
      await stores();
      return { version: await client.version() };
    },

    async createStore(name) {
      requireWriting(team);
      await prepare(collectionOf(name), [], team);
    },

    async deleteStore(name) {
      requireWriting(team);
      if (name === DEFAULT_STORE) throw new KindexError('usage', 'The default store cannot be deleted.');
      await (await existing(name)).drop();
      await ledger.remove(await ledger.entries(name));
    },

    async storeStats(name) {
      const collection = await existing(name);
      const entries = await ledger.entries(name);
      return {
        name,
        collection: collection.name,
        chunk_count: await collection.count(all()),
        document_count: await collection.count(is('PartIndex', 1)),
        connections: new Set(entries.map((entry) => entry.ConnectionId)).size,
        last_indexed: entries[0]?.UpdatedUtc,
      };
    },

    close() {
      closing.abort();
      return Promise.resolve();
    },
  };
}

export function requireWriting({ readOnly }: TeamSettings): void {
  if (readOnly) throw new KindexError('usage', 'Qdrant is in read-only mode, so nothing was changed.');
}
