import { setImmediate as breathe } from 'node:timers/promises';
import { limitInlining } from './inlining.ts';
import type { ParserPool } from './parser-pool.ts';
import { examine, type Plan, type FileToCheck } from './plan.ts';
import { LARGE_RUN_FILES, type Run, TRANSACTION_MS } from './run.ts';

type Write = () => void;

/** Carries out a plan: removes what is gone, and stores the analysis of each file that changed. */
export async function ingest(run: Run, plan: Plan, parsers: ParserPool): Promise<void> {
  const { index, report } = run;
  const total = plan.toCheck.length;
  const queue = plan.toCheck.toReversed();
  const writes: Write[] = [];
  let done = 0;
  let committed = performance.now();

  const commit = () => {
    const batch = writes.splice(0);
    if (batch.length === 0) return;
    index.database.write(() => {
      for (const write of batch) write();
    });
    committed = performance.now();
    run.progress({ phase: 'reading', done: (done += batch.length), total });
  };
  const work = async () => {
    try {
      for (let file = queue.pop(); file; file = queue.pop()) {
        run.signal.throwIfAborted();
        writes.push(await decide(run, file, parsers));
        if (performance.now() - committed < TRANSACTION_MS) continue;
        commit();
        await breathe();
      }
    } finally {
      queue.length = 0;
    }
  };

  report.skipped += plan.unchanged;
  if (plan.gone.length > 0) {
    index.database.write(() => {
      for (const path of plan.gone) {
        report.deleted(index, path);
        index.remove(path);
      }
    });
  }
  if (total === 0) return;
  if (total >= LARGE_RUN_FILES) limitInlining();
  run.progress({ phase: 'reading', done, total });
  // Every worker must have stopped before an error releases the lock.
  const outcomes = await Promise.allSettled(Array.from({ length: Math.min(total, parsers.capacity) }, work));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  commit();
}

async function decide(run: Run, file: FileToCheck, parsers: ParserPool): Promise<Write> {
  const { index, report } = run;
  const { path, stamp } = file.wanted;
  const verdict = examine(file, run.source);
  if (verdict.kind === 'left-out') return () => leaveOut(run, file, verdict);
  if (verdict.kind === 'same') {
    report.skipped++;
    return () => index.restamp(path, stamp);
  }

  const prepared = await parsers.prepare({ path, reading: verdict.reading });
  if ('reason' in prepared) return () => leaveOut(run, file, prepared);
  if (prepared.warning) run.warn(`${path}: ${prepared.warning}`);
  return () => {
    report.indexed(index, verdict.state);
    index.putSource(verdict.state, prepared);
  };
}

function leaveOut(
  run: Run,
  file: FileToCheck,
  { reason, failed }: { reason: string; failed?: boolean },
): void {
  const { index, report } = run;
  const { document, wanted, leftOut } = file;
  if (failed) report.failed(index, document, reason);
  else report.deleted(index, document.path);
  const stamp = failed ? '' : wanted.stamp;
  if (leftOut?.stamp === stamp && leftOut.fingerprint === wanted.fingerprint && leftOut.reason === reason)
    return;
  index.leaveOut({ path: document.path, stamp, fingerprint: wanted.fingerprint, reason });
}
