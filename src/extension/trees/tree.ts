import { EventEmitter, ThemeIcon, TreeItemCollapsibleState, window, TreeItem } from 'vscode';
import { splitPath } from '../../contract/protocol-text.ts';
import type { SubKind } from '../../contract/sub-kinds.ts';
import type { FolderOverview } from '../index-state.ts';
import type { Kindex } from '../kindex.ts';
import { setContext } from '../messages.ts';
import { fileUri, openCommand } from '../places.ts';

/** A row that knows how to find the rows under it. */
export interface TreeNode extends Pick<TreeItem, keyof TreeItem> {
  children?: (() => TreeNode[] | Promise<TreeNode[]>) | undefined;
}

const { Collapsed, Expanded, None } = TreeItemCollapsibleState;

export const SUB_KIND_ICONS: Record<SubKind, string> = {
  DomainDescription: 'symbol-namespace',
  Model: 'symbol-class',
  Manager: 'gear',
  Repository: 'database',
  Controller: 'globe',
  Service: 'server-process',
  Interface: 'symbol-interface',
  Other: 'symbol-misc',
};

export interface Tree {
  /** Replaces the top rows. The view is hidden while there are none. */
  show(roots: TreeNode[]): void;
  dispose(): void;
}

export function createTree(name: string, { nested = true } = {}): Tree {
  const changed = new EventEmitter<void>();
  let shown: TreeNode[] = [];
  const view = window.createTreeView<TreeNode>(`kindex.${name}`, {
    canSelectMany: true,
    showCollapseAll: nested,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (node) => (node ? node.children?.() : shown),
      getTreeItem: (node) => Object.assign(new TreeItem('', node.children ? Collapsed : None), node),
    },
  });
  const show = (roots: TreeNode[]) => {
    shown = roots;
    setContext(`has.${name}`, roots.length > 0);
    changed.fire();
  };
  return { show, dispose: () => void view.dispose() };
}

/** A tree that follows the index. With several folders, each that has rows gets a heading. */
export function registerIndexTree(
  { state, keep }: Kindex,
  name: string,
  rowsOf: (overview: FolderOverview) => TreeNode[],
  options?: { nested: boolean },
): void {
  const tree = createTree(name, options);
  const headed = (overview: FolderOverview): TreeNode[] => {
    const rows = rowsOf(overview);
    if (state.overviews.length === 1 || rows.length === 0) return rows;
    return [
      {
        label: overview.name,
        iconPath: new ThemeIcon('root-folder'),
        collapsibleState: Expanded,
        children: () => rows,
      },
    ];
  };
  keep(
    tree,
    state.onDidChange(() => tree.show(state.overviews.flatMap(headed))),
  );
}

/** A file's row, with the icon of the user's file icon theme. */
export function fileNode(folder: string, path: string, rest: TreeNode = {}): TreeNode {
  const resourceUri = fileUri(folder, path);
  const { name, directory } = splitPath(path);
  return {
    label: name,
    description: directory,
    tooltip: path,
    resourceUri,
    iconPath: ThemeIcon.File,
    command: openCommand(resourceUri),
    contextValue: 'file',
    ...rest,
  };
}
