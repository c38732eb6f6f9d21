export interface McpClient {
  label: string;
  /** What to do with the text. */
  detail: string;
  extension: string;
  text: string;
}

export function mcpClients(platform: NodeJS.Platform, launcher: string, root: string): McpClient[] {
  // Windows starts a batch file only through its shell.
  const words = [...(platform === 'win32' ? ['cmd', '/c'] : []), launcher, 'mcp', '--root', root];
  const [command, ...args] = words;
  const line = words.map((word) => quoted(platform, word)).join(' ');
  const inTerminal = (label: string, text: string) => ({
    label,
    detail: 'Run it in a terminal',
    extension: 'sh',
    text: `${text}\n`,
  });
  const inFile = (label: string, file: string, key = 'mcpServers') => ({
    label,
    detail: `Merge it into ${file}`,
    extension: 'json',
    text: `${JSON.stringify({ [key]: { kindex: { command, args } } }, undefined, 2)}\n`,
  });
  return [
    inTerminal('Claude Code', `claude mcp add kindex -- ${line}`),
    inTerminal('Codex', `codex mcp add kindex -- ${line}`),
    inFile('Claude Desktop', 'claude_desktop_config.json'),
    inFile('Cursor', '.cursor/mcp.json'),
    inFile('Gemini CLI', '.gemini/settings.json'),
    inFile('Zed', "Zed's settings.json", 'context_servers'),
    inFile('Another client', "the client's list of MCP servers"),
  ];
}

export function launcherName(platform: NodeJS.Platform): string {
  return platform === 'win32' ? 'kindex.cmd' : 'kindex';
}

/** Runs the bundled command line with the editor's own Node, which on the desktop is Electron. */
export function launcherScript(platform: NodeJS.Platform, node: string, program: string): string {
  const call = `${quoted(platform, node)} ${quoted(platform, program)}`;
  return platform === 'win32'
    ? `@echo off\r\nchcp 65001 >nul\r\nsetlocal\r\nset ELECTRON_RUN_AS_NODE=1\r\n${call.replaceAll('%', '%%')} %*\r\n`
    : `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${call} "$@"\n`;
}

function quoted(platform: NodeJS.Platform, word: string): string {
  if (/^[\w./-]+$/.test(word)) return word;
  return platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}
