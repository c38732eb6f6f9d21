import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { KindexError } from '../../contract/errors.ts';
import { Database } from './database.ts';
import { faultOf } from './faults.ts';
import { runWhenFree } from './lock.ts';

/** Step n brings a database from version n to n + 1. A released step is never changed. */
export type Migrations = readonly string[];

const KEPT_LOG_BYTES = 4 * 1024 * 1024;
const CACHE_KILOBYTES = 16_000;
const CHECKPOINT_PAGES = 4000;
const HEADER = { bytes: 100, magic: 'SQLite format 3\0', versionAt: 60 };
/** A version above this is not a later release's, but garbage. */
const PLAUSIBLE_VERSIONS = 10_000;

/** Opens a database at the latest version of its format, creating or migrating it. */
export function openForWriting(file: string, migrations: Migrations): Database {
  return opened(new Database(file), (database) => {
    const version = checkedVersion(database, migrations);
    if (version === 0) database.exec('PRAGMA page_size = 8192');
    // A restored backup has no write-ahead log yet either.
    database.exec('PRAGMA journal_mode = WAL');
    database.exec(`PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = ${KEPT_LOG_BYTES}`);
    // An index's keys are hashes, so each transaction touches most of its pages.
    database.exec(`PRAGMA cache_size = -${CACHE_KILOBYTES}; PRAGMA wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
    if (version < migrations.length) {
      database.write(() => {
        for (const step of migrations.slice(checkedVersion(database, migrations))) database.exec(step);
        database.exec(`PRAGMA user_version = ${migrations.length}`);
      });
    }
    return database;
  });
}

/** Opens a database without changing it. Undefined until a writer has brought it to the latest version. */
export function openForReading(file: string, migrations: Migrations): Database | undefined {
  if (!existsSync(file)) return undefined;
  return opened(connectToRead(file), (database) => {
    database.exec(`PRAGMA cache_size = -${CACHE_KILOBYTES}`);
    if (checkedVersion(database, migrations) === migrations.length) return database;
    database.close();
    return undefined;
  });
}

/** What a reader sees where there is no database yet. */
export function openEmpty(migrations: Migrations): Database {
  return openForWriting(':memory:', migrations);
}

/** Checks a database's pages, its tables, and then what they hold. One that is not there is sound. */
export function isSound(
  file: string,
  migrations: Migrations,
  holds: (database: Database) => boolean,
): boolean {
  if (!existsSync(file)) return true;
  let database: Database | undefined;
  let model: Database | undefined;
  try {
    const snapshot = (database = connectToRead(file));
    return snapshot.read(() => {
      const version = checkedVersion(snapshot, migrations);
      model = openEmpty(migrations.slice(0, version));
      return (
        schemaOf(snapshot) === schemaOf(model) &&
        snapshot.get<{ integrity_check: string }>('PRAGMA integrity_check(1)')?.integrity_check === 'ok' &&
        (version < migrations.length || holds(snapshot))
      );
    });
  } catch (error) {
    if (error instanceof KindexError || (faultOf(error) ?? 'corrupt') !== 'corrupt') throw error;
    return false;
  } finally {
    database?.close();
    model?.close();
  }
}

export function checkedVersion(database: Database, migrations: Migrations): number {
  const version = database.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
  if (version < 0 || version > PLAUSIBLE_VERSIONS) throw new Error('malformed database schema: its version');
  refuseNewer(database.file, version, migrations);
  return version;
}

/** For a file that SQLite must not be given: looks at its header alone. */
export function refuseNewerFile(file: string, migrations: Migrations): void {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return;
  const header = Buffer.alloc(HEADER.bytes);
  const descriptor = openSync(file, 'r');
  try {
    readSync(descriptor, header);
  } finally {
    closeSync(descriptor);
  }
  const version = header.toString('latin1').startsWith(HEADER.magic)
    ? header.readInt32BE(HEADER.versionAt)
    : 0;
  if (version <= PLAUSIBLE_VERSIONS) refuseNewer(file, version, migrations);
}

export function newerRelease(file: string, difference: string): KindexError {
  return new KindexError(
    'failure',
    `${file} was written by a newer version of Kindex (${difference}). It is left untouched. ` +
      'Update Kindex to use it, or run "kindex clean" to start afresh.',
  );
}

function refuseNewer(file: string, version: number, migrations: Migrations): void {
  if (version > migrations.length)
    throw newerRelease(file, `format ${version}; this one reads ${migrations.length}`);
}

function connectToRead(file: string): Database {
  try {
    // A read-only connection would leave its log files behind.
    return opened(new Database(file), (database) => {
      runWhenFree(database, 'PRAGMA query_only = ON; PRAGMA user_version');
      return database;
    });
  } catch (error) {
    // Even a reader makes log files. Where it cannot, a database with an empty log is whole without them.
    const fault = faultOf(error);
    const logged = statSync(`${file}-wal`, { throwIfNoEntry: false })?.size;
    if (logged || (fault !== 'read-only' && fault !== 'full')) throw error;
    return new Database(file, { frozen: true });
  }
}

function opened<Result>(database: Database, prepare: (database: Database) => Result): Result {
  try {
    return prepare(database);
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Indexes are left out, since some are dropped while their tables are filled. */
function schemaOf(database: Database): string {
  const sql = "SELECT type, name, sql FROM sqlite_schema WHERE type != 'index' ORDER BY name";
  return JSON.stringify(database.all(sql));
}
