import { ThemeIcon } from 'vscode';
import type { FileSummary, PathReason } from '../../contract/api/status.ts';
import { counted, groupBy, splitPath } from '../../contract/protocol-text.ts';
import { SUB_KINDS } from '../../contract/sub-kinds.ts';
import type { Engine } from '../engine.ts';
import type { FolderOverview } from '../index-state.ts';
import type { Kindex } from '../kindex.ts';
import { fileUri, openCommand } from '../places.ts';
import { fileNode, registerIndexTree, SUB_KIND_ICONS, type TreeNode } from './tree.ts';

/** The trees that list files: by SubKind, flagged, Active and left out. */
export function registerFileTrees(kindex: Kindex): void {
  registerIndexTree(kindex, 'subKinds', (overview) => subKindRows(kindex.engine, overview));
  registerIndexTree(kindex, 'flagged', flaggedRows, { nested: false });
  registerIndexTree(kindex, 'active', activeRows, { nested: false });
  registerIndexTree(kindex, 'leftOut', leftOutRows);
}

function subKindRows(engine: Engine, { folder, status }: FolderOverview): TreeNode[] {
  return SUB_KINDS.filter((subKind) => status?.sub_kinds[subKind]).map((subKind) => ({
    label: subKind,
    description: counted(status?.sub_kinds[subKind] ?? 0, 'file'),
    iconPath: new ThemeIcon(SUB_KIND_ICONS[subKind]),
    children: async () => {
      const files = await engine.request('kindex/files', { folder });
      return files
        .filter((file) => file.sub_kind === subKind)
        .map((file) => indexedFileRow(engine, folder, file));
    },
  }));
}

function indexedFileRow(engine: Engine, folder: string, { path, chunks }: FileSummary): TreeNode {
  const uri = fileUri(folder, path);
  const chunkRows = async (): Promise<TreeNode[]> => {
    const outline = await engine.request('kindex/outline', { uri: uri.toString() });
    return outline.chunks.map((chunk) => ({
      label: chunk.symbol ?? `Chunk ${chunk.part_index}`,
      description: `lines ${chunk.start_line}–${chunk.end_line}${chunk.flavor === 'Raw' ? '' : ` · ${chunk.flavor}`}`,
      tooltip: chunk.signature,
      iconPath: new ThemeIcon(chunk.structured ? 'json' : 'code'),
      command: openCommand(uri, chunk.symbol_line ?? chunk.start_line),
    }));
  };
  return fileNode(folder, path, {
    description: [counted(chunks, 'chunk'), splitPath(path).directory].filter(Boolean).join(' · '),
    children: chunks > 0 ? chunkRows : undefined,
  });
}

function flaggedRows({ folder, status }: FolderOverview): TreeNode[] {
  return (status?.flagged ?? []).map(({ path, reason }) =>
    fileNode(folder, path, { description: reason, tooltip: `${path}\n${reason}`, contextValue: 'flagged' }),
  );
}

function activeRows({ folder, status }: FolderOverview): TreeNode[] {
  return (status?.active ?? []).map((path) => fileNode(folder, path));
}

function leftOutRows({ folder, status }: FolderOverview): TreeNode[] {
  const row = (file: PathReason) =>
    file.path.endsWith('/')
      ? { label: file.path, iconPath: ThemeIcon.Folder }
      : fileNode(folder, file.path, { contextValue: 'leftOut', command: undefined });
  return groupBy(status?.excluded ?? [], ({ reason }) => reason).map(([reason, files]) => ({
    label: reason,
    description: files.length.toLocaleString('en'),
    children: () => files.map(row),
  }));
}
