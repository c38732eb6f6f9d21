// Runs the writer of posted documents off the thread that answers searches.
import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { UserSettings } from '../../contract/settings/user.ts';
import { channelOver } from '../indexing/channel.ts';
import { Writer, type WriterEvents } from './writer.ts';

if (parentPort) {
  const { root, settings } = workerData as { root: string; settings: UserSettings };
  const writer: Writer = new Writer(root, settings, {
    warning: (message) => void host.warning.asEvent(message),
  });
  const host = createBirpc<WriterEvents, Writer>(writer, channelOver(parentPort));
}
