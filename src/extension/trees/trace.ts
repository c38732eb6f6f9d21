import { commands, ThemeIcon, TreeItemCollapsibleState, Uri, window, workspace } from 'vscode';
import type { TraceNode } from '../../contract/api/trace.ts';
import { LENS_COMMANDS } from '../../contract/protocol.ts';
import type { Kindex } from '../kindex.ts';
import { fileUri, openCommand } from '../places.ts';
import { createTree, SUB_KIND_ICONS, type TreeNode } from './tree.ts';

/** The view that shows one trace on request. Its rows are long, so it lies in the panel under the editor. */
export function registerTraceTree({ engine, folders, keep, command }: Kindex): void {
  const trace = createTree('trace');
  keep(trace);
  command('kindex.clearTrace', () => trace.show([]));
  command(LENS_COMMANDS.trace, async (uri?: string, key?: string) => {
    const file = uri === undefined ? window.activeTextEditor?.document.uri : Uri.parse(uri);
    const root = (file && workspace.getWorkspaceFolder(file)) ?? (await folders.pickIndexed());
    const target = root && (key ?? (await askForTarget()));
    if (!target) return;
    const folder = root.uri.toString();
    trace.show([traceRow(folder, await engine.request('kindex/trace', { folder, target }))]);
    await commands.executeCommand('kindex.trace.focus');
  });
}

function askForTarget(): Thenable<string | undefined> {
  const editor = window.activeTextEditor;
  const word = editor?.document.getWordRangeAtPosition(editor.selection.active);
  return window.showInputBox({
    title: 'Trace',
    prompt: 'A route such as "POST /api/orders", a symbol or an entity',
    value: word && editor?.document.getText(word),
  });
}

function traceRow(folder: string, node: TraceNode): TreeNode {
  const rows = traceRows(folder, node);
  return {
    label: node.route ?? node.symbol,
    description: [
      node.route ? node.symbol : node.sub_kind,
      node.via && `via ${node.via.symbol}`,
      node.repeated && 'shown above',
    ]
      .filter(Boolean)
      .join(' · '),
    tooltip: `${node.symbol}\n${node.path}:${node.line}`,
    iconPath: new ThemeIcon(SUB_KIND_ICONS[node.sub_kind]),
    command: openCommand(fileUri(folder, node.path), node.line),
    ...(rows.length > 0 && { collapsibleState: TreeItemCollapsibleState.Expanded, children: () => rows }),
  };
}

/** What lies under a step: its calls, why it stops, and the places where it might go on. */
export function traceRows(folder: string, { children, stopped, candidates = [] }: TraceNode): TreeNode[] {
  return [
    ...children.map((child) => traceRow(folder, child)),
    ...(stopped
      ? [{ label: '', description: stopped, tooltip: stopped, iconPath: new ThemeIcon('info') }]
      : []),
    ...candidates.map(({ symbol, path, line }) => ({
      label: symbol,
      description: path,
      iconPath: new ThemeIcon('question'),
      command: openCommand(fileUri(folder, path), line),
    })),
  ];
}
