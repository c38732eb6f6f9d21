import { KindexError } from '../contract/errors.ts';
import type { NetworkSettings } from '../contract/settings/models.ts';

/** An empty string means no proxy. */
export interface Proxies {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
/** Chromium's spelling of "send this machine's own addresses to the proxy too". */
const PROXY_LOOPBACK = '<-loopback>';

/** The setting takes the place of the proxy variables. `NO_PROXY` holds for both. */
export function proxiesOf({ proxy, noProxy = [] }: NetworkSettings, environment: NodeJS.ProcessEnv): Proxies {
  const variable = (name: string) => environment[name.toLowerCase()] || environment[name] || '';
  const choose = (name: string) => {
    if (proxy) return proxyUrl(proxy, 'The proxy setting');
    const source = [name, 'ALL_PROXY'].find(variable);
    return source ? proxyUrl(variable(source), source) : '';
  };
  const direct = [...variable('NO_PROXY').split(/[\s,]+/), ...noProxy].filter(Boolean);
  if (!direct.includes(PROXY_LOOPBACK)) direct.push(...LOOPBACK);
  return {
    httpProxy: choose('HTTP_PROXY'),
    httpsProxy: choose('HTTPS_PROXY'),
    noProxy: direct.includes('*') ? '*' : direct.join(','),
  };
}

function proxyUrl(value: string, source: string): string {
  const url = value.includes('://') ? value.trim() : `http://${value.trim()}`;
  if (/^(https?|socks5?):/i.test(url) && URL.canParse(url)) return url;
  // The value is not repeated, since it may hold a password.
  throw new KindexError('usage', `${source} is not a proxy's URL. Write it as http://host:port.`);
}
