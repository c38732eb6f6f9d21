import { setTimeout as sleep } from 'node:timers/promises';
import { Database } from './database.ts';
import { faultOf } from './faults.ts';

const RETRY_MS = 20;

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
  const database = new Database(file, 0);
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

function tryLock(database: Database): boolean {
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return true;
  } catch (error) {
    if (faultOf(error) === 'busy') return false;
    throw error;
  }
}
