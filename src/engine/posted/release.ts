// The SQLite driver keeps a closed database's files open until its statements are garbage-collected, and has no
// call that finalises one. A server that opens and closes many indexes must therefore ask for a collection.
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const MOST_LINGERING = 16;

let lingering = 0;
let collect: (() => void) | undefined;

/** Call it for each index that this thread closes. */
export function noteClosed(): void {
  if (++lingering === MOST_LINGERING) void releaseClosed();
}

/** Returns when the files of every database that this thread has closed are closed too. */
export async function releaseClosed(): Promise<void> {
  // The caller may still hold what it has just closed.
  await setImmediate();
  lingering = 0;
  setFlagsFromString('--expose-gc');
  (collect ??= runInNewContext('gc') as () => void)();
  await setImmediate();
}
