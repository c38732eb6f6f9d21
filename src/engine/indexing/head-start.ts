import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { assetPath } from '../../assets.ts';
import { choicesOf, DEFAULT_EMBEDDER } from '../choices.ts';
import { uploads } from '../team/access.ts';
import { LARGE_RUN_FILES, type Run } from './run.ts';

/**
 * Linking takes one core, so a large run embeds its source chunks on another meanwhile. This only fills the
 * cache: settling does what is left, and reports what is wrong. Returns the function that stops it.
 */
export function startEmbedding({ site, settings, index, report }: Run): () => Promise<void> {
  // Qdrant may already have the vectors, and any other model is too slow or dear to start unasked.
  const local = choicesOf(site, settings, index).embedder === DEFAULT_EMBEDDER && !uploads(settings);
  if (!local || index.countUnlinked() < LARGE_RUN_FILES) return () => Promise.resolve();

  const worker = new Worker(assetPath('head-start-worker.js'), {
    workerData: { site, settings },
    execArgv: [],
  });
  worker.on('message', (embedded: number) => (report.embedded += embedded));
  const ended = once(worker, 'exit').catch(() => undefined);
  return async () => {
    worker.postMessage('stop');
    await ended;
  };
}
