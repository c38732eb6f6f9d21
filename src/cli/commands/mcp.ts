import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { KindexError } from '../../contract/errors.ts';
import { type CommonFlags, projectCommand } from '../options.ts';
import { printWarning } from '../output.ts';
import { rootOf, untilStopped } from '../session.ts';
import { settingsOf } from '../settings.ts';

export const mcpCommand = projectCommand(
  'mcp',
  'Serve coding agents over MCP on standard input and output',
).action(async (flags: CommonFlags) => {
  const root = rootOf(flags);
  // Desktop clients start their servers in one of these two, and nobody means to index them.
  if (flags.root === undefined && (root === homedir() || root === dirname(root))) {
    throw new KindexError('usage', `The server was started in ${root}. Name the project with --root.`);
  }
  const { serveMcp } = await import('../../mcp/index.ts');
  await serveMcp(root, settingsOf(flags), { onWarning: printWarning, stopped: untilStopped() });
});
