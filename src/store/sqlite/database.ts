import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type * as Driver from '@photostructure/sqlite';
import { assetPath } from '../../assets.ts';

// Always the build's copy, as in the workers: two copies of SQLite in one process are blind to each other's locks.
const { DatabaseSync } = createRequire(assetPath('cli.js'))('@photostructure/sqlite') as typeof Driver;

export type Value = string | number | Uint8Array | null;

const BUSY_TIMEOUT_MS = 30_000;

export interface DatabaseOptions {
  busyTimeout?: number;
  /** Reads the file as it is now, without locks or a log. */
  frozen?: boolean;
}

/** The only module that knows the SQLite driver. */
export class Database {
  readonly frozen: boolean;
  private readonly connection: Driver.DatabaseSyncInstance;
  private readonly statements = new Map<string, Driver.StatementSyncInstance>();

  constructor(
    readonly file: string,
    { busyTimeout = BUSY_TIMEOUT_MS, frozen = false }: DatabaseOptions = {},
  ) {
    const location = frozen ? new URL('?immutable=1', pathToFileURL(file)) : file;
    this.frozen = frozen;
    this.connection = new DatabaseSync(location, { timeout: busyTimeout, readOnly: frozen });
  }

  exec(sql: string): void {
    this.connection.exec(sql);
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...values: Value[]): number {
    return this.prepare(sql).run(...values).changes;
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the SQL decides the row
  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.prepare(sql).all(...values) as Row[];
  }

  /** Runs `work` as one write, or as part of the transaction that is open. */
  write<Result>(work: () => Result): Result {
    return this.transaction('BEGIN IMMEDIATE', work);
  }

  /** Runs `work` on one snapshot, whatever other processes commit meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.transaction('BEGIN', work);
  }

  /** The driver keeps the file open until the statements have been collected. */
  close(): void {
    this.statements.clear();
    this.connection.close();
  }

  private transaction<Result>(begin: string, work: () => Result): Result {
    if (this.inTransaction()) return work();
    this.exec(begin);
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      // SQLite has already rolled back after some errors, such as a full disk.
      if (this.inTransaction()) this.exec('ROLLBACK');
      throw error;
    }
  }

  private inTransaction(): boolean {
    return this.connection.isTransaction;
  }

  private prepare(sql: string): Driver.StatementSyncInstance {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}
