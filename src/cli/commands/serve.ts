import { type CommonFlags, projectCommand, wholeNumber } from '../options.ts';
import { printResult, printWarning } from '../output.ts';
import { rootOf, untilStopped } from '../session.ts';
import { settingsOf } from '../settings.ts';

interface Flags extends CommonFlags {
  host: string;
  port: number;
  adopt?: boolean;
}

export const serveCommand = projectCommand('serve', 'Serve the HTTP API')
  .option('--host <address>', 'where to listen; any but loopback needs KINDEX_SERVE_TOKEN', '127.0.0.1')
  .option('--port <n>', 'the port, or 0 for any that is free', wholeNumber(0, 65_535), 8080)
  .option('--reranker <name>', 'rerank the best results with this model')
  .option('--adopt', 'trust posted documents that were stored on another machine')
  .action(async (flags: Flags) => {
    const { startServer } = await import('../../http/index.ts');
    const { host, port, adopt } = flags;
    // The token is no flag, since other users of a machine can read a command line.
    const token = process.env.KINDEX_SERVE_TOKEN?.trim() ?? '';
    const options = { host, port, adopt, token: token === '' ? undefined : token, onWarning: printWarning };
    const stopped = untilStopped();
    const server = await startServer(rootOf(flags), settingsOf(flags), options);
    await printResult(
      flags.json,
      { url: server.url },
      ({ url }) => `Listening on ${url}. See ${url}/openapi.json.`,
    );
    await stopped;
    await server.close();
  });
