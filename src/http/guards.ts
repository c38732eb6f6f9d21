import { BlockList, isIP } from 'node:net';
import bearerAuth from '@fastify/bearer-auth';
import type { FastifyInstance } from 'fastify';
import { KindexError } from '../contract/errors.ts';
import { errorBody, Refusal } from './errors.ts';

/** Who can reach the server, and what they must show. */
export interface Exposure {
  host: string;
  token?: string | undefined;
}

const TOKEN = /^[!-~]{16,}$/;
const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function checkExposure({ host, token }: Exposure): void {
  if (token === undefined && !isLoopback(host)) {
    throw new KindexError(
      'usage',
      `Other machines can reach ${host}, so set KINDEX_SERVE_TOKEN to a secret first.`,
    );
  }
  if (token !== undefined && !TOKEN.test(token)) {
    throw new KindexError(
      'usage',
      'KINDEX_SERVE_TOKEN must be at least 16 ASCII characters, without spaces.',
    );
  }
}

/**
 * A web page can make a browser call loopback, directly or under a name of its own that resolves there. The first
 * shows in Origin and the second in Host. On another address the server cannot know its names, and the token guards it.
 */
export async function guard(app: FastifyInstance, { host, token }: Exposure): Promise<void> {
  app.addHook('onRequest', (request, _reply, done) => {
    const { origin } = request.headers;
    if (isLoopback(host) && !isLoopback(request.hostname.replace(/^\[(.*)\]$/, '$1'))) {
      done(new Refusal(403, 'Host: must be localhost or a loopback address.'));
    } else if (origin !== undefined && origin.replace(/^https?:\/\//, '') !== request.host) {
      done(new Refusal(403, 'Origin: pages of other sites may not call this server.'));
    } else done();
  });
  if (token === undefined) return;
  const errorResponse = () => errorBody(401, 'Authorization: must be "Bearer" and the server\'s token.');
  await app.register(bearerAuth, { keys: new Set([token]), errorResponse, specCompliance: 'rfc6749' });
}

function isLoopback(host: string): boolean {
  const family = isIP(host);
  return family === 0
    ? host.toLowerCase() === 'localhost'
    : LOOPBACK.check(host, family === 6 ? 'ipv6' : 'ipv4');
}
