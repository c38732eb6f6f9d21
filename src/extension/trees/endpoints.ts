import { ThemeIcon } from 'vscode';
import type { EndpointSummary } from '../../contract/api/trace.ts';
import { counted, groupBy, splitPath } from '../../contract/protocol-text.ts';
import type { Engine } from '../engine.ts';
import type { Kindex } from '../kindex.ts';
import { fileUri, openCommand } from '../places.ts';
import { traceRows } from './trace.ts';
import { registerIndexTree, type TreeNode } from './tree.ts';

/** The endpoints by file, each opening into its trace. */
export function registerEndpointTree(kindex: Kindex): void {
  registerIndexTree(kindex, 'endpoints', ({ folder, endpoints }) =>
    groupBy(endpoints, ({ path }) => path)
      .map(([path, group]) => ({
        label: splitPath(path).name.replace(/\.cs$/, ''),
        description: counted(group.length, 'endpoint'),
        tooltip: path,
        children: () => group.map((endpoint) => endpointRow(kindex.engine, folder, endpoint)),
      }))
      .sort((a, b) => a.label.localeCompare(b.label, 'en')),
  );
}

function endpointRow(engine: Engine, folder: string, endpoint: EndpointSummary): TreeNode {
  const { key, methods, route, symbol, path, line } = endpoint;
  const label = `${methods.join(', ')} ${route}`.trim();
  return {
    label,
    description: symbol.split('.').at(-1),
    tooltip: `${label}\n${symbol}`,
    iconPath: new ThemeIcon('globe'),
    command: openCommand(fileUri(folder, path), line),
    children: async () => traceRows(folder, await engine.request('kindex/trace', { folder, target: key })),
  };
}
