import { rmSync } from 'node:fs';
import { KindexError, messageOf } from '../contract/errors.ts';
import type { Database } from '../store/sqlite/database.ts';
import { faultOf } from '../store/sqlite/faults.ts';
import { type Migrations, openEmpty, openForReading, openForWriting } from '../store/sqlite/format.ts';
import { IndexReader } from '../store/sqlite/index-reader.ts';
import { IndexWriter } from '../store/sqlite/index-writer.ts';
import { INDEX_MIGRATIONS, VECTOR_MIGRATIONS } from '../store/sqlite/schema.ts';
import { VectorCache } from '../store/sqlite/vector-cache.ts';
import { statFile } from '../workspace/stamps.ts';
import { checkPrivateFolder, makePrivateFolder } from '../workspace/state-folder.ts';
import { indexPath, type Site } from './site.ts';

const INDEX_FILE = 'index.db';
const VECTORS_FILE = 'vectors.db';

export interface Stores<Index extends IndexReader = IndexReader> {
  index: Index;
  vectors: VectorCache;
}

/** A site's two databases, opened again whenever their files have been removed or replaced. */
export class Storage<Index extends IndexReader = IndexReader> {
  private opened: { stores: Stores<Index>; identity: string | undefined } | undefined;

  private constructor(
    private readonly site: Site,
    private readonly open: (file: string, migrations: Migrations) => Database | undefined,
    private readonly wrap: (database: Database) => Index,
  ) {}

  /** Creates nothing. Where there is no index, it reads as an empty one. */
  static forReading(site: Site): Storage {
    const open = (file: string, migrations: Migrations) => {
      checkPrivateFolder(site.root, site.indexFolder);
      return openForReading(file, migrations);
    };
    return new Storage(site, open, (database) => new IndexReader(database));
  }

  static forWriting(site: Site): Storage<IndexWriter> {
    const open = (file: string, migrations: Migrations) => {
      makePrivateFolder(site.root, site.indexFolder);
      return openForWriting(file, migrations);
    };
    return new Storage(site, open, (database) => new IndexWriter(database));
  }

  current(): Stores<Index> {
    if (this.opened?.identity === this.identity()) return this.opened.stores;
    this.close();
    const index = this.open(indexPath(this.site, INDEX_FILE), INDEX_MIGRATIONS);
    try {
      const vectors = this.open(indexPath(this.site, VECTORS_FILE), VECTOR_MIGRATIONS);
      const stores = {
        index: this.wrap(index ?? openEmpty(INDEX_MIGRATIONS)),
        vectors: new VectorCache(vectors ?? openEmpty(VECTOR_MIGRATIONS)),
      };
      this.opened = { stores, identity: index && vectors && this.identity() };
      return stores;
    } catch (error) {
      index?.close();
      throw error;
    }
  }

  /** Whether `stores` are still the files on disk. */
  holds(stores: Stores): boolean {
    return this.opened?.stores === stores && this.opened.identity === this.identity();
  }

  /** Deletes what is corrupt. The index can be made again from the files, and the vectors from the index. */
  discardCorrupt(): void {
    this.close();
    const vectorsAreSound = isSound(indexPath(this.site, VECTORS_FILE), VECTOR_MIGRATIONS);
    const name = vectorsAreSound ? INDEX_FILE : VECTORS_FILE;
    for (const suffix of ['-wal', '-shm', '']) rmSync(indexPath(this.site, name + suffix), { force: true });
  }

  close(): void {
    this.opened?.stores.index.database.close();
    this.opened?.stores.vectors.database.close();
    this.opened = undefined;
  }

  private identity(): string {
    return [INDEX_FILE, VECTORS_FILE].map((name) => statFile(indexPath(this.site, name))?.ino).join();
  }
}

/** The error to show for one that came from the disk or from SQLite. Undefined for any other. */
export function explainFault(error: unknown, site: Site): KindexError | undefined {
  const fault = faultOf(error);
  if (!fault) return undefined;
  const folder = indexPath(site);
  const messages = {
    busy: `Another process has held the index in ${folder} for too long. Try again.`,
    corrupt: `The index in ${folder} is corrupt. Run "kindex index" to rebuild it.`,
    full: `Could not write to ${folder}: the disk is full or failing. Free some space and run again; progress is kept.`,
    'read-only': `Could not write to ${folder}: it is read-only, or permission was denied.`,
  };
  return new KindexError('failure', `${messages[fault]} (${messageOf(error)})`, { cause: error });
}

function isSound(file: string, migrations: Migrations): boolean {
  let database: Database | undefined;
  try {
    database = openForReading(file, migrations);
    return (database?.get<{ quick_check: string }>('PRAGMA quick_check(1)')?.quick_check ?? 'ok') === 'ok';
  } catch (error) {
    if (faultOf(error) === 'corrupt') return false;
    throw error;
  } finally {
    database?.close();
  }
}
