// Stamps batches of files for a `Stamper`, in the order in which they come.
import { type MessagePort, workerData } from 'node:worker_threads';
import { stampIn } from './stamps.ts';

const { root, port } = workerData as { root: string; port: MessagePort };
port.on('message', (paths: string) => port.postMessage(paths.split('\0').map((path) => stampIn(root, path))));
