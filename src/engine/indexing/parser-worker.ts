// Prepares one file at a time, in order. A fault ends the thread, and the pool starts another.
import { on } from 'node:events';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { type ParseJob, prepare } from './prepare.ts';

if (parentPort) void serve(parentPort);

async function serve(port: MessagePort): Promise<void> {
  const jobs = on(port, 'message') as AsyncIterable<[ParseJob]>;
  port.postMessage('ready');
  for await (const [job] of jobs) port.postMessage(await prepare(job));
}
