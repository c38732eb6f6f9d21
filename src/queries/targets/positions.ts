import { KindexError } from '../../contract/errors.ts';
import { nearest } from '../../contract/nearest.ts';
import type { CodeSymbol } from '../code-graph.ts';
import type { Codebase } from '../codebase.ts';
import type { Target } from './index.ts';
import { entryTargets } from './routes.ts';
import { suggestion } from './suggestions.ts';

const POSITION = /^(.+?)(?::(\d+)(?::([^\s:/]+))?)?$/s;

/** What `path`, `path:line` or `path:line:name` means. Undefined if the text is no file. */
export function positionTargets(text: string, codebase: Codebase): Target[] | undefined {
  const [, written = '', line, name] = POSITION.exec(text) ?? [];
  const path = written.replaceAll('\\', '/').replace(/^\.\//, '');
  const symbols = codebase.graph.symbolsIn(path);
  const file = symbols.find(({ kind }) => kind === 'file');
  if (!file) {
    if (line !== undefined && !path.includes('://')) throw notAFile(path, codebase);
    return undefined;
  }
  if (line === undefined) return [{ symbols: [file] }];
  if (Number(line) < 1 || Number(line) > file.endLine + 1)
    throw new KindexError('missing', `${path} has no line ${line}.`);
  // A number after the line is a column, as compilers print it.
  if (name !== undefined && !/^\d+$/.test(name)) return namedAt(file, Number(line), name, codebase);
  return targetsAt(file, Number(line), codebase);
}

export function notAFile(path: string, { graph }: Codebase): KindexError {
  if (graph.stored.languageOf(path) !== undefined)
    return new KindexError('missing', `${path} is indexed, but has no code that the graph reads.`);
  const paths = graph.stored.paths();
  const alike = [...paths.filter((other) => other.endsWith(`/${path}`)), ...nearest(path, paths, 1)];
  return new KindexError('missing', `${path} is not in the index.${suggestion(alike, path)}`);
}

/** The endpoint, or else the innermost declaration, that holds a line. */
function targetsAt(file: CodeSymbol, line: number, codebase: Codebase): Target[] {
  const { graph, flow } = codebase;
  const holding = graph
    .symbolsIn(file.path)
    .filter((symbol) => symbol.startLine <= line && line <= symbol.endLine);
  const isOwnUnit = (symbol: CodeSymbol) =>
    !flow.runsInParent(symbol) || (symbol.name !== '' && symbol.line === line);
  const length = ({ startLine, endLine, kind }: CodeSymbol) =>
    kind === 'file' ? Infinity : endLine - startLine;
  // Among declarations on one line, a function says more than the class or the property beside it.
  const rank = (symbol: CodeSymbol) =>
    flow.entriesOf(symbol).length > 0 ? 0 : symbol.kind === 'method' ? 1 : 2;
  const [innermost = file] = holding
    .filter(isOwnUnit)
    .sort((a, b) => length(a) - length(b) || rank(a) - rank(b));
  const own = graph.portsOf(innermost, 'route');
  const mounted = graph.ports('route').filter((route) => route.line === line && route.path === file.path);
  const routes = own.length > 0 ? own : mounted;
  return routes.length > 0 ? entryTargets(routes, codebase) : [{ symbols: [innermost] }];
}

/** The symbol of this name that a line declares, or else those that it mentions. */
function namedAt({ path }: CodeSymbol, line: number, name: string, { graph }: Codebase): Target[] {
  const declared = graph.symbolsIn(path).filter((symbol) => symbol.line === line && symbol.name === name);
  const mentioned = graph.stored
    .edgesIn(path)
    .filter((edge) => edge.line === line && edge.name === name)
    .flatMap((edge) => graph.joined(edge))
    .flatMap(({ to }) => graph.symbol(to) ?? []);
  const found = new Set(declared.length > 0 ? declared : mentioned);
  if (found.size === 0)
    throw new KindexError('missing', `"${name}" on line ${line} of ${path} names nothing in the index.`);
  return Array.from(found, (symbol) => ({ symbols: [symbol] }));
}
