import type { AddressInfo } from 'node:net';
import type { UserSettings } from '../contract/settings/user.ts';
import { openStores } from '../engine/index.ts';
import { createApp } from './app.ts';
import { checkExposure, type Exposure } from './guards.ts';

export interface ServerOptions extends Exposure {
  /** 0 takes any free port. */
  port: number;
  adopt?: boolean | undefined;
  onWarning: (message: string) => void;
}

export interface RunningServer {
  url: string;
  /** Answers the requests under way first. */
  close(): Promise<void>;
}

/** Serves the stores kept at `root`, and keeps the folder's own index fresh. */
export async function startServer(
  root: string,
  settings: UserSettings,
  options: ServerOptions,
): Promise<RunningServer> {
  const { host, port, adopt, onWarning } = options;
  checkExposure(options);
  const stores = await openStores(root, settings, { adopt, onWarning });
  const app = await createApp(stores, options, onWarning);
  const close = () => app.close().finally(() => stores.close());
  await app.listen({ host, port }).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const bound = app.server.address() as AddressInfo;
  return {
    url: `http://${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}`,
    close,
  };
}
