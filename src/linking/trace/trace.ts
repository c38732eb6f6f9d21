import type { TraceNode, TracePlace } from '../../contract/api/trace.ts';
import { KindexError } from '../../contract/errors.ts';
import type { LinkedIndex } from '../../contract/links.ts';
import { isEntity } from '../csharp/roles/entities.ts';
import { has, openType, type TypeSymbol } from '../csharp/symbols/types.ts';
import { CallGraph } from './call-graph.ts';
import { Codebase } from './codebase.ts';
import { traceForward } from './forward.ts';
import { ReverseGraph } from './reverse.ts';
import { nodeOf, type Step } from './steps.ts';
import { findTargets, type Target } from './targets.ts';

const MAX_TARGET_CHARACTERS = 4096;
const MAX_OTHER_MATCHES = 10;

/**
 * Follows an endpoint down through the layers, or a model or method back up to the endpoints that reach it.
 * `from` before a method follows it down instead. Other things that the text could mean are the root's candidates.
 */
export function trace(text: string, index: LinkedIndex): TraceNode {
  if (text.length > MAX_TARGET_CHARACTERS)
    throw new KindexError('usage', `A trace target may have at most ${MAX_TARGET_CHARACTERS} characters.`);
  const typed = text.trim();
  if (!typed) throw new KindexError('usage', 'Name a route, a method or a model to trace.');
  const codebase = new Codebase(index);
  const graph = new CallGraph(codebase);
  const name = typed.replace(/^from\s+/i, '');
  const targets = findTargets(name, codebase);

  let reverse: ReverseGraph | undefined;
  function follow(target: Target): TraceNode {
    const start = stepOf(target, codebase);
    if (target.kind === 'endpoint' || (target.kind === 'method' && name !== typed))
      return traceForward(start, graph);
    const entries = target.kind === 'type' ? entriesOf(target.symbol, name !== typed, codebase) : [];
    if (entries.length > 0)
      return { ...nodeOf(start), children: entries.map((step) => traceForward(step, graph)) };
    reverse ??= new ReverseGraph(graph);
    return target.kind === 'type'
      ? reverse.traceType(start, target.symbol)
      : reverse.traceMethods(start, target.overloads);
  }

  // Of several types or methods with one name, the user most likely means the one that is stored, or in use.
  const traces = targets.slice(0, MAX_OTHER_MATCHES + 1).map((target) => ({ target, root: follow(target) }));
  const merit = ({ target, root }: (typeof traces)[number]) =>
    target.kind === 'endpoint'
      ? 0
      : Number(root.children.length > 0) +
        Number(target.kind === 'type' && reverse?.isStored(target.symbol) === true);
  const [best, ...others] = traces.sort((a, b) => merit(b) - merit(a));
  if (!best) throw new KindexError('missing', `Nothing is called "${name}".`);
  return others.length > 0
    ? { ...best.root, candidates: others.map(({ target, root }) => otherMatch(target, root)) }
    : best.root;
}

function stepOf(target: Target, codebase: Codebase): Step {
  if (target.kind === 'endpoint') return codebase.endpointStep(target.entry, target.route);
  if (target.kind === 'method') return codebase.methodStep(target.overloads[0]);
  const { symbol } = target;
  const type = { ...openType(symbol), symbol };
  return codebase.typeStep(
    type,
    isEntity(type) && /^(?:Model|Other)$/.test(codebase.subKindOf(symbol.parts[0].path)) ? 'entity' : 'type',
  );
}

/** Where a trace of a whole class starts down: at its endpoints, or if `forward`, at its public methods. */
function entriesOf(symbol: TypeSymbol, forward: boolean, codebase: Codebase): Step[] {
  const endpoints = codebase.endpoints.filter(
    (entry) =>
      symbol.parts.some(({ path }) => path === entry.path) &&
      codebase.actionOf(entry)?.controller.symbol === symbol,
  );
  if (endpoints.length > 0 || !forward) return endpoints.map((entry) => codebase.endpointStep(entry));
  const methods = codebase.symbols
    .members(openType(symbol))
    .filter(({ signature }) => signature.kind === 'method' && has(signature, 'public'));
  return methods.map((method) => codebase.methodStep(method));
}

/** Named so that tracing the name gives that match. */
function otherMatch(target: Target, { path, line }: TraceNode): TracePlace {
  if (target.kind === 'endpoint') return { symbol: target.entry.key, path, line };
  if (target.kind === 'type') return { symbol: target.symbol.fullName, path, line };
  const [{ owner, signature }] = target.overloads;
  return { symbol: `${owner.symbol?.fullName ?? owner.name}.${signature.name}`, path, line };
}
