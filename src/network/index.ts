import type { Dispatcher, RequestInit, Response } from 'undici';
import type { NetworkSettings } from '../contract/settings/models.ts';

export { describeNetworkError } from './errors.ts';
export type { Response };

/** `fetch`, through the user's proxy and trusting the system's certificates. */
export async function request(
  url: string | URL,
  init: RequestInit,
  settings: NetworkSettings = {},
): Promise<Response> {
  const { fetch } = await import('./dispatcher.ts');
  return fetch(url, { ...init, dispatcher: await dispatcherFor(url, settings) });
}

/** The route that `request` takes, for a client that calls undici itself. It is shared, so never close it. */
export async function dispatcherFor(url: string | URL, settings: NetworkSettings = {}): Promise<Dispatcher> {
  const { sharedDispatcher } = await import('./dispatcher.ts');
  return sharedDispatcher(new URL(url), settings);
}
