import { statSync, truncateSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Database, type DatabaseOptions } from './database.ts';
import { faultOf } from './faults.ts';

const RETRY_MS = 20;
const TAKE = 'PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE';

export interface LockOptions {
  onWait: () => void;
  signal: AbortSignal;
}

/**
 * Runs `work` while no other process or caller holds the lock named by `file`. The lock is a write
 * transaction on an empty database, so the system releases it when its holder dies.
 */
export async function withLock<Result>(
  file: string,
  { onWait, signal }: LockOptions,
  work: () => Promise<Result> | Result,
): Promise<Result> {
  const database = openLock(file, { busyTimeout: 0 });
  try {
    for (let tries = 0; !tryLock(database); tries++) {
      if (tries === 0) onWait();
      await sleep(RETRY_MS, undefined, { signal });
    }
    return await work();
  } finally {
    database.close();
  }
}

/** For work so short that a thread may block while it waits. */
export function withLockSync<Result>(file: string, work: () => Result): Result {
  const database = openLock(file);
  try {
    database.exec(TAKE);
    return work();
  } finally {
    database.close();
  }
}

/** Nothing is ever stored in a lock, so whatever is there is garbage. */
function openLock(file: string, options?: DatabaseOptions): Database {
  if (statSync(file, { throwIfNoEntry: false })?.size) truncateSync(file);
  return new Database(file, options);
}

function tryLock(database: Database): boolean {
  try {
    database.exec(TAKE);
    return true;
  } catch (error) {
    if (faultOf(error) === 'busy') return false;
    throw error;
  }
}
