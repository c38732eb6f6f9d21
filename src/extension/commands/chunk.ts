import { Selection, ViewColumn, window } from 'vscode';
import { KindexError } from '../../contract/errors.ts';
import type { Payload } from '../../contract/payload.ts';
import { LENS_COMMANDS } from '../../contract/protocol.ts';
import type { Kindex } from '../kindex.ts';
import { fileOf, wholeLines, type FileArgument } from '../places.ts';

/** Selects a chunk in its file, and shows its payload beside it. Without a number, it is the chunk at the cursor. */
export function registerChunkCommands({ engine, documents, command }: Kindex): void {
  command(LENS_COMMANDS.chunk, async (given: FileArgument, part?: number) => {
    const uri = fileOf(given);
    const payloads = await engine.request('kindex/payloads', { uri: uri.toString() });
    const editor = await window.showTextDocument(uri);
    const payload =
      payloads.find(({ PartIndex }) => PartIndex === part) ??
      nearest(payloads, editor.selection.active.line + 1);
    if (!payload) throw new KindexError('missing', 'This file has no chunks.');

    const { LineStart = 1, LineEnd = LineStart, PartIndex, PartTotal, RelativePath } = payload;
    const { start, end } = wholeLines(editor.document, LineStart, LineEnd);
    editor.selection = new Selection(end, start);
    editor.revealRange(editor.selection);

    const name = `${RelativePath} chunk ${PartIndex} of ${PartTotal}.json`;
    const document = await documents.open(name, JSON.stringify(payload, undefined, 2));
    await window.showTextDocument(document, {
      viewColumn: ViewColumn.Beside,
      preserveFocus: true,
      preview: true,
    });
  });
}

function nearest(payloads: Payload[], line: number): Payload | undefined {
  return payloads.findLast(({ LineStart = 1 }) => LineStart <= line) ?? payloads[0];
}
