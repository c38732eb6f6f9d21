import type { TraceNode } from '../../contract/api/trace.ts';
import type { CallGraph } from './call-graph.ts';
import { type Edge, nodeOf, type Step, type Weight } from './steps.ts';

/** A trace is for reading. Past this many steps, only the handler's own way down is still followed. */
const READABLE_STEPS = 60;
const MAX_STEPS = 200;
const MAX_HELPER_DEPTH = 3;

const COSTS: Record<Weight, number> = { main: 0, layer: 2, helper: 1, aside: 20 };
/** Up to this cost, a step is on the handler's own way down. */
const MAIN_PATH_COST = 3;

/** Follows `start` down through the layers. The steps nearest to its main work are expanded first. */
export function traceForward(start: Step, graph: CallGraph): TraceNode {
  const root = nodeOf(start);
  const pending = [{ step: start, node: root, cost: 0 }];
  const expanded = new Set<string>();
  const relevance = new Map<string, boolean>();
  let size = 1;

  function isRelevant({ to, weight }: Edge, depth: number): boolean {
    if (weight !== 'helper') return true;
    if (depth === 0) return false;
    const key = `${depth}\n${to.id}`;
    const known =
      relevance.get(key) ??
      graph.edges(to).some((edge) => edge.weight !== 'aside' && isRelevant(edge, depth - 1));
    relevance.set(key, known);
    return known;
  }

  for (let next = pending.shift(); next; next = pending.shift()) {
    const { step, node, cost } = next;
    const edges = graph.edges(step).filter((edge) => isRelevant(edge, MAX_HELPER_DEPTH));
    if (edges.length === 0) continue;
    const limit = cost <= MAIN_PATH_COST ? MAX_STEPS : READABLE_STEPS;
    const isLastHop = edges.every(({ to }) => to.node.kind === 'entity');
    if (expanded.has(step.id) && !isLastHop) node.repeated = true;
    else if (node !== root && !isLastHop && size + edges.length > limit)
      node.stopped = `Cut short to stay readable. To go on, trace "from ${node.symbol.replace(/<.*>/, '')}".`;
    else {
      expanded.add(step.id);
      // A method inherited from a package has no code to follow, but its entity is known.
      delete node.stopped;
      size += edges.length;
      for (const { to, via, weight } of edges) {
        const child = nodeOf(to, via);
        node.children.push(child);
        pending.push({
          step: to,
          node: child,
          cost: cost + (to.node.sub_kind === 'Repository' && weight === 'layer' ? 1 : COSTS[weight]),
        });
      }
      pending.sort((a, b) => a.cost - b.cost);
    }
  }
  if (root.children.length === 0) {
    root.stopped = start.body
      ? 'It calls no manager, repository or service of the index.'
      : 'Its code is not in the index.';
  }
  return root;
}
