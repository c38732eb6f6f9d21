import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI, usageIn, WITH_USAGE } from './indexing.ts';

/** V8 gives memory back in the first minute or so after work, which takes CPU. */
const REST_MS = 120_000;
const IDLE_SECONDS = 60;

/** Measures the built MCP server, which watches the folder, after it has answered some searches. */
export async function measureIdling(root, queries) {
  const args = [...WITH_USAGE, CLI, 'mcp', '--root', root];
  const transport = new StdioClientTransport({ command: process.execPath, args, stderr: 'pipe' });
  let stderr = '';
  transport.stderr.on('data', (text) => (stderr += text));
  const usage = async () => {
    process.kill(transport.pid, 'SIGUSR2');
    await sleep(200);
    return usageIn(stderr);
  };

  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(transport);
  for (const query of queries.slice(0, 20)) await client.callTool({ name: 'search', arguments: { query } });
  await sleep(REST_MS);
  const before = await usage();
  await sleep(IDLE_SECONDS * 1000);
  const after = await usage();
  console.log(
    `idle: ${after.now.toFixed(0)} MB, and ${((after.cpu - before.cpu) * 1000).toFixed(0)} ms of CPU in ${IDLE_SECONDS} s`,
  );
  await client.close();
}
