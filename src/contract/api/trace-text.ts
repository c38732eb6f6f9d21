import type { TraceNode, TracePlace } from './trace.ts';

/** Lets a terminal colour the parts of a line. */
export interface TraceStyle {
  symbol: (text: string) => string;
  detail: (text: string) => string;
  warning: (text: string) => string;
}

const TRUNCATED = '… Its calls are left out. To see them, trace "from" and the method\'s name.';
const PLAIN: TraceStyle = { symbol: String, detail: String, warning: String };

/** One line a step, with the file and line last so that a terminal or an editor can link them. */
export function traceAsTree(root: TraceNode, style: TraceStyle = PLAIN): string {
  const lines: string[] = [];
  const footnotes = new Set<string>();
  function print(node: TraceNode, branch: string, indent: string): void {
    const name = node.route ? style.symbol(`${node.route}  ${node.symbol}`) : style.symbol(node.symbol);
    if (node.truncated) footnotes.add(style.detail(TRUNCATED));
    const details = [
      node.sub_kind !== 'Other' && `[${node.sub_kind}]`,
      node.via && `via ${node.via.symbol}`,
      node.repeated && '(expanded elsewhere)',
      `${node.path}:${node.line}`,
    ];
    lines.push(
      `${branch}${name}${node.truncated ? ' …' : ''}  ${style.detail(details.filter(Boolean).join('  '))}`,
    );
    const margin = indent + (node.children.length > 0 ? '│  ' : '   ');
    if (node.stopped && !node.truncated) lines.push(margin + style.warning(node.stopped));
    const label = node === root ? 'also matches' : 'candidate';
    for (const { symbol, path, line } of node.candidates ?? [])
      lines.push(margin + style.detail(`${label}: ${symbol}  ${path}:${line}`));
    if (node.reverse && node.children.length > 0) lines.push(margin + style.detail('is reached from'));
    node.children.forEach((child, index) => {
      const isLast = index === node.children.length - 1;
      print(child, indent + (isLast ? '└─ ' : '├─ '), indent + (isLast ? '   ' : '│  '));
    });
  }
  print(root, '', '');
  return [...lines, ...footnotes].join('\n');
}

const SHAPES = {
  endpoint: ['([', '])'],
  entity: ['[(', ')]'],
  method: ['[', ']'],
  type: ['[', ']'],
} as const;

/** A flowchart whose arrows run from caller to callee, whichever way the trace went. */
export function traceAsMermaid(root: TraceNode): string {
  const ids = new Map<string, string>();
  const lines = new Set(['flowchart LR']);
  function declare(node: TracePlace & Partial<TraceNode>): string {
    const key = [node.route, node.symbol, node.path, node.line].join('\n');
    const known = ids.get(key);
    if (known) return known;
    const id = `n${ids.size}`;
    ids.set(key, id);
    const [open, close] = SHAPES[node.kind ?? 'type'];
    const label = [
      node.route,
      node.symbol,
      `${node.path.slice(node.path.lastIndexOf('/') + 1)}:${node.line}`,
      node.truncated ? '…' : node.stopped,
    ];
    lines.add(
      `  ${id}${open}"${label.flatMap((text) => (text ? [escape(text)] : [])).join('<br/>')}"${close}`,
    );
    return id;
  }
  function visit(node: TraceNode): string {
    const id = declare(node);
    for (const child of node.children) {
      const arrow = child.via ? `-->|"${escape(child.via.symbol)}"|` : '-->';
      const childId = visit(child);
      lines.add(root.reverse ? `  ${childId} ${arrow} ${id}` : `  ${id} ${arrow} ${childId}`);
    }
    if (node !== root)
      for (const candidate of node.candidates ?? []) lines.add(`  ${id} -.-> ${declare(candidate)}`);
    return id;
  }
  visit(root);
  return [...lines].join('\n');
}

/** Mermaid reads quotes, markup and entity codes even inside a quoted label. */
function escape(text: string): string {
  return text.replace(/["#&<>`%\\\n]/g, (character) => `#${character.charCodeAt(0)};`);
}
