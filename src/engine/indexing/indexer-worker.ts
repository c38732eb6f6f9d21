// Runs an indexer off the thread that answers queries.
import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { UserSettings } from '../../contract/settings/user.ts';
import type { Site } from '../site.ts';
import { channelOver } from './channel.ts';
import { Indexer, type IndexerEvents } from './indexer.ts';

if (parentPort) {
  const { site, settings } = workerData as { site: Site; settings: UserSettings };
  const indexer: Indexer = new Indexer(site, settings, {
    progress: (progress) => void project.progress.asEvent(progress),
    warning: (message) => void project.warning.asEvent(message),
    change: () => void project.change.asEvent(),
    indexed: (result) => void project.indexed.asEvent(result),
  });
  const project = createBirpc<IndexerEvents, Indexer>(indexer, channelOver(parentPort));
}
