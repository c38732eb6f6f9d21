import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { assetPath } from '../../assets.ts';
import { KindexError, messageOf } from '../../contract/errors.ts';
import type { UserSettings } from '../../contract/settings/user.ts';
import type { Site } from '../site.ts';
import { channelOver } from './channel.ts';
import type { Indexer, IndexerEvents } from './indexer.ts';

/** An indexer, in this thread or another. */
export type IndexerHandle = {
  [Name in keyof Indexer]: (
    ...args: Parameters<Indexer[Name]>
  ) => ReturnType<Indexer[Name]> | Promise<Awaited<ReturnType<Indexer[Name]>>>;
};

export interface IndexerThread {
  indexer: IndexerHandle;
  stop(): Promise<unknown>;
}

export function startIndexerThread(
  data: { site: Site; settings: UserSettings },
  events: IndexerEvents,
  onCrash: (error: KindexError) => void,
): IndexerThread {
  const worker = new Worker(assetPath('indexer-worker.js'), { workerData: data, execArgv: [] });
  const indexer = createBirpc<Indexer, IndexerEvents>(events, channelOver(worker));
  worker.on('error', (cause) => {
    const error = new KindexError('failure', `The indexing thread stopped: ${messageOf(cause)}`, { cause });
    indexer.$close(error);
    onCrash(error);
  });
  return {
    indexer,
    stop: () => {
      indexer.$close(new KindexError('failure', 'The project was closed.'));
      return worker.terminate();
    },
  };
}
