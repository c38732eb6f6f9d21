import type { Connection } from 'vscode-languageserver/node.js';
import type { TraceNode } from '../contract/api/trace.ts';
import { KindexError } from '../contract/errors.ts';
import { LENS_COMMANDS } from '../contract/protocol.ts';
import { SUB_KINDS } from '../contract/sub-kinds.ts';
import type { Folders } from './folders.ts';

type Command = (...given: string[]) => Promise<unknown>;

/** Commands for editors without a Kindex interface. Each shows a message, and returns its data for scripts. */
export function plainCommands({ window }: Connection, folders: Folders): Map<string, Command> {
  async function reindex() {
    const results = await Promise.all((await folders.all()).map(({ project }) => project.index()));
    const indexed = results.reduce((sum, result) => sum + result.indexed, 0);
    window.showInformationMessage(`The index is up to date. Files indexed: ${indexed}.`);
    return results;
  }

  async function showChunk(uri = '', part = '') {
    const { project, path } = await folders.locate(uri);
    const payload = (await project.payloads(path)).find(({ PartIndex }) => PartIndex === Number(part));
    if (!payload) throw new KindexError('missing', `${path} has no chunk ${part}.`);
    const { Title, ChunkFlavor, SubKind, EstimatedTokens } = payload;
    window.showInformationMessage(
      `${Title}: ${ChunkFlavor} chunk, ${SubKind}, about ${EstimatedTokens} tokens.`,
    );
    return payload;
  }

  async function showTrace(uri = '', target = '') {
    const trace = await (await folders.locate(uri)).project.trace(target);
    window.showInformationMessage(traceLines(trace).join('\n'));
    return trace;
  }

  async function overrideSubKind(uri = '') {
    const { project, path } = await folders.locate(uri);
    const { detected } = (await project.outline(path)).classification;
    const chosen = await window.showInformationMessage(
      `The SubKind of ${path} is detected as ${detected}. Override it?`,
      ...[...SUB_KINDS, 'Clear the override'].map((title) => ({ title })),
    );
    if (!chosen) return null;
    return project.override(
      [path],
      SUB_KINDS.find((name) => name === chosen.title),
    );
  }

  return new Map<string, Command>([
    ['kindex.reindex', reindex],
    [LENS_COMMANDS.chunk, showChunk],
    [LENS_COMMANDS.trace, showTrace],
    [LENS_COMMANDS.subKind, overrideSubKind],
  ]);
}

function traceLines({ symbol, sub_kind, path, line, children }: TraceNode): string[] {
  return [
    `${symbol} (${sub_kind}) ${path}:${line}`,
    ...children.flatMap(traceLines).map((text) => `  ${text}`),
  ];
}
