import { once } from 'node:events';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import type { Progress } from '../contract/api/indexing.ts';
import { TOOL_NAMES, TOOLS } from '../contract/api/tools.ts';
import { PHASE_LABELS } from '../contract/protocol.ts';
import type { UserSettings } from '../contract/settings/user.ts';
import { RELEASE } from '../contract/versions.ts';
import { openProject } from '../engine/index.ts';
import { runTool } from '../tools/index.ts';

export interface McpOptions {
  onWarning: (message: string) => void;
  /** Ends the server before its input closes. */
  stopped: Promise<void>;
}

const INSTRUCTIONS =
  'Kindex indexes this repository and follows every edit, yours too, so it never needs refreshing. ' +
  'Begin a task with `context`. Use `search` to find where something is done, and grep only to list every ' +
  'occurrence of an exact string. Answers cite path:lines, and `chunk` reads the rest of what was cut.';
const PROGRESS_MS = 1000;

/** Serves the tools on standard input and output, and keeps the index fresh, until the input closes. */
export async function serveMcp(root: string, settings: UserSettings, options: McpOptions): Promise<void> {
  let progress: Progress = { phase: 'idle', done: 0, total: 0 };
  const project = await openProject(root, settings, {
    onWarning: options.onWarning,
    onProgress: (latest) => (progress = latest),
  });
  const server = new McpServer({ name: 'kindex', version: RELEASE }, { instructions: INSTRUCTIONS });

  for (const name of TOOL_NAMES) {
    const { title, description, input } = TOOLS[name];
    const annotations = { readOnlyHint: true, openWorldHint: false };
    server.registerTool(
      name,
      { title, description, inputSchema: input, annotations },
      async (args: unknown, call: Call) => {
        const reporting = reportProgress(call, () => progress);
        const { text, failed } = await runTool(project, name, args).finally(() => clearInterval(reporting));
        return { content: [{ type: 'text' as const, text }], isError: failed };
      },
    );
  }

  try {
    const inputClosed = once(process.stdin, 'end');
    await server.connect(new StdioServerTransport());
    project.watch();
    await Promise.race([inputClosed, options.stopped]);
  } finally {
    await server.close();
    await project.close();
  }
}

type Call = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** The first search of a large folder waits for its keywords. A client that hears of progress does not give up. */
function reportProgress(
  { _meta, sendNotification }: Call,
  current: () => Progress,
): NodeJS.Timeout | undefined {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let reports = 0;
  return setInterval(() => {
    const { phase, done, total } = current();
    const message = total > 0 ? `${PHASE_LABELS[phase]} ${done}/${total}` : PHASE_LABELS[phase];
    // It fails only if the client has gone, which ends the server anyway.
    sendNotification({
      method: 'notifications/progress',
      params: { progressToken, progress: ++reports, message },
    }).catch(() => undefined);
  }, PROGRESS_MS);
}
