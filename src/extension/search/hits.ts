import { commands, ThemeColor, ViewColumn, window, workspace, type TextDocument } from 'vscode';
import type { Hit } from '../../contract/protocol.ts';
import type { OpenMode } from '../../contract/protocol-panel.ts';
import { splitPath } from '../../contract/protocol-text.ts';
import type { Kindex } from '../kindex.ts';
import { fileUri, lineStart, wholeLines } from '../places.ts';

const FLASH_MS = 1500;

/** Opens a hit at one of its lines, and marks the whole chunk for a moment. A teammate's copy opens read-only. */
export async function openHit(kindex: Kindex, hit: Hit, line: number, mode: OpenMode): Promise<void> {
  if (hit.pdf_pages && !hit.team) {
    await commands.executeCommand('vscode.open', fileUri(hit.folder, hit.path));
    return;
  }
  const editor = await window.showTextDocument(await documentOf(kindex, hit), {
    selection: lineStart(line),
    preserveFocus: mode === 'preview',
    preview: mode !== 'pin',
    viewColumn: mode === 'beside' ? ViewColumn.Beside : ViewColumn.Active,
  });
  const flash = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor('editor.rangeHighlightBackground'),
  });
  editor.setDecorations(flash, [wholeLines(editor.document, hit.start_line, hit.end_line)]);
  setTimeout(() => flash.dispose(), FLASH_MS);
}

async function documentOf({ engine, documents }: Kindex, hit: Hit): Promise<TextDocument> {
  const { folder, path, connection_id, repo_url } = hit;
  if (!hit.team) return workspace.openTextDocument(fileUri(folder, path));
  const text = await engine.request('kindex/teamFile', { folder, path, connection_id, repo_url });
  return documents.open(`${connection_id}/${splitPath(repo_url).name}/${path}`, text);
}
