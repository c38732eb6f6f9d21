import { type Dispatcher, EnvHttpProxyAgent } from 'undici';
import type { NetworkSettings } from '../contract/settings/models.ts';
import { trustedContext } from './certificates.ts';
import { type Proxies, proxiesOf } from './proxies.ts';

// Passed on from here because, once bundled, `import('undici')` gives only a default export.
export { fetch } from 'undici';

/** Each caller sets its own, which may be longer than undici's five minutes. */
const NO_DEADLINE = { headersTimeout: 0 };

const dispatchers = new Map<string, Promise<Dispatcher>>();

/** One pool of connections for each way of reaching the network. */
export function sharedDispatcher(url: URL, settings: NetworkSettings): Promise<Dispatcher> {
  const proxies = proxiesOf(settings, process.env);
  // Reading the system's certificates is slow, and a plain connection has no use for them.
  const secure = url.protocol === 'https:' || proxies.httpProxy.startsWith('https:');
  const key = JSON.stringify([proxies, secure]);
  const dispatcher = dispatchers.get(key) ?? createDispatcher(proxies, secure);
  dispatchers.set(key, dispatcher);
  return dispatcher;
}

async function createDispatcher(proxies: Proxies, secure: boolean): Promise<Dispatcher> {
  const tls = secure ? { secureContext: await trustedContext() } : {};
  // Many proxies allow a tunnel only to port 443, so plain requests are forwarded instead.
  return new EnvHttpProxyAgent({
    ...proxies,
    ...NO_DEADLINE,
    proxyTunnel: false,
    requestTls: tls,
    proxyTls: tls,
  });
}
