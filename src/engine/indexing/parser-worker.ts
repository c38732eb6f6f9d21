// Prepares one file at a time, in order. A fault ends the thread, and the pool starts another.
import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { type ParseJob, prepare } from './prepare.ts';

if (parentPort) {
  const jobs = on(parentPort, 'message') as AsyncIterable<[ParseJob]>;
  parentPort.postMessage('ready');
  for await (const [job] of jobs) parentPort.postMessage(await prepare(job));
}
