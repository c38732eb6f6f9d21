import { existsSync } from 'node:fs';
import { KindexError } from '../../contract/errors.ts';
import { Database } from './database.ts';

/** Step n brings a database from version n to n + 1. A released step is never changed. */
export type Migrations = readonly string[];

const KEPT_LOG_BYTES = 4 * 1024 * 1024;

/** Opens a database at the latest version of its format, creating or migrating it. */
export function openForWriting(file: string, migrations: Migrations): Database {
  return opened(file, (database) => {
    const version = checkedVersion(database, file, migrations);
    if (version === 0) database.exec('PRAGMA page_size = 8192; PRAGMA journal_mode = WAL');
    database.exec(`PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = ${KEPT_LOG_BYTES}`);
    if (version < migrations.length) {
      database.write(() => {
        for (const step of migrations.slice(checkedVersion(database, file, migrations))) database.exec(step);
        database.exec(`PRAGMA user_version = ${migrations.length}`);
      });
    }
    return database;
  });
}

/** Opens a database without changing it. Undefined until a writer has brought it to the latest version. */
export function openForReading(file: string, migrations: Migrations): Database | undefined {
  if (!existsSync(file)) return undefined;
  return opened(file, (database) => {
    // A read-only connection would leave its log files behind.
    database.exec('PRAGMA query_only = ON');
    if (checkedVersion(database, file, migrations) === migrations.length) return database;
    database.close();
    return undefined;
  });
}

/** What a reader sees where there is no database yet. */
export function openEmpty(migrations: Migrations): Database {
  return openForWriting(':memory:', migrations);
}

function opened<Result>(file: string, prepare: (database: Database) => Result): Result {
  const database = new Database(file);
  try {
    return prepare(database);
  } catch (error) {
    database.close();
    throw error;
  }
}

function checkedVersion(database: Database, file: string, migrations: Migrations): number {
  const version = database.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
  if (version <= migrations.length) return version;
  throw new KindexError(
    'failure',
    `${file} was written by a newer version of Kindex (format ${version}; this one reads ${migrations.length}). ` +
      'It is left untouched. Update Kindex to use it.',
  );
}
