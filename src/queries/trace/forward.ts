import type { TraceNode } from '../../contract/api/trace.ts';
import { memo, only, uniqueBy } from '../../model/collections.ts';
import { lastName } from '../../model/expressions.ts';
import { isFunction, isType } from '../../model/symbols.ts';
import type { Codebase } from '../codebase.ts';
import type { DeadEnd, EntityUse, EntryPort, Link, Step } from '../flow/steps.ts';
import { Works } from '../flow/works.ts';
import { addFurtherEntities, entityNodes } from './entities.ts';
import { workWithHelpers } from './helpers.ts';
import { isNoise, joinedBy, MAX_UNRESOLVED, nodeOfEntry, nodeOfStep, type TraceSettings } from './nodes.ts';
import { jobsPolling } from './polling.ts';

/** A trace is for reading. Past this many nodes, only the handler's own way down is still followed. */
const READABLE_NODES = 60;
const MAX_NODES = 150;
/** The limit where the user chose a depth. */
const MAX_NODES_AT_A_DEPTH = 2000;

/** What a link adds to a step's cost. Cheaper steps are expanded first. */
const COSTS = { handler: 0, call: 1, guess: 2, notRegistered: 4 };
/** Up to this cost, a step is on the handler's own way down. */
const MAIN_PATH_COST = 2;

const CALLS_NOTHING = 'It calls no manager, repository or service of the index.';

interface Pending {
  step: Step;
  node: TraceNode;
  entry?: EntryPort;
  cost: number;
  level: number;
}

/** Follows a step to the entities, messages and requests that it leads to. */
export function traceForward(
  first: Step,
  entry: EntryPort | undefined,
  settings: TraceSettings,
  codebase: Codebase,
): TraceNode {
  const { root, created } = expand(first, entry, settings, codebase);
  for (const [entity, { node, level }] of created) {
    // Where several jobs read an entity, it is no queue, and nothing tells which of them carries on.
    const job = only(jobsPolling(entity, codebase));
    const step = job !== entry && job && codebase.flow.entryStep(job);
    const depth = settings.depth && settings.depth - level - 1;
    if (!step || (depth ?? 0) < 0) continue;
    const polled = expand(step, job, { ...settings, depth }, codebase, MAX_NODES).root;
    node.children.push({ ...polled, link: 'poller', guess: true });
  }
  return root;
}

/** `created` has the first write of each entity that the trace also constructs. */
function expand(
  first: Step,
  entry: EntryPort | undefined,
  settings: TraceSettings,
  codebase: Codebase,
  readable = READABLE_NODES,
) {
  const { depth, all, noise = [] } = settings;
  const isWanted = ({ to, via }: Link) => all === true || !isNoise([to.symbol.fullName, via?.symbol], noise);
  const works = new Works(first, (entry ?? first.symbol).path, isWanted, codebase);
  const { start } = works;
  const distances = distancesToPorts(works, isWanted);
  // Where nothing leads to a port, as in a library, the calls themselves are what there is to see.
  const isShown = (link: Link) =>
    isWanted(link) &&
    (link.entry !== undefined ||
      distances.has(link.to) ||
      ((all === true || !distances.has(start)) && isCall(link)));
  const priority = ({ step, cost }: Pending) => cost + (distances.get(step) ?? 0);

  const root = entry ? nodeOfEntry(entry, codebase) : nodeOfStep(start, codebase);
  const pending: Pending[] = [{ step: start, node: root, entry, cost: 0, level: 0 }];
  const expanded = new Set<Step>();
  const cut = new Map<TraceNode, Step>();
  const seen = new Map<TraceNode, { use: EntityUse; level: number }>();
  let size = 1;
  for (let next = pending.shift(); next; next = pending.shift()) {
    const { step, node, cost, level } = next;
    const work = workWithHelpers(step, (link) => !all && isWanted(link), works);
    const handler = next.entry?.kind === 'route' ? next.entry.handler : undefined;
    const isHandler = (link: Link) => handler !== undefined && link.name === lastName(handler);
    const links = uniqueBy(work.links, ({ to }) => to).filter(({ to }) => to !== step);
    const shown = withAlternatives(links, (link) => isShown(link) || isHandler(link));
    const entities = entityNodes(work.entities, codebase);
    const leaves = [
      ...work.deadEnds.filter((end) => all === true || !isNoise([end.symbol], noise)).map(nodeOfDeadEnd),
      ...entities.keys(),
    ];
    if (shown.length > 0 && expanded.has(step)) {
      node.repeated = true;
      continue;
    }
    const room = depth === undefined ? (cost <= MAIN_PATH_COST ? MAX_NODES : readable) : MAX_NODES_AT_A_DEPTH;
    const isTooDeep = level === depth && shown.length + leaves.length > 0;
    if (isTooDeep || (level > 0 && shown.length > 0 && size + shown.length > room)) {
      node.truncated = true;
      node.stopped = `Its calls are left out, to keep the trace readable. Trace "from ${node.symbol}" to see them.`;
      if (isTooDeep) continue;
      node.children.push(...entities.keys());
      cut.set(node, step);
    }
    for (const [leaf, use] of entities) seen.set(leaf, { use, level: level + 1 });
    if (node.truncated) continue;
    expanded.add(step);
    for (const link of shown) {
      const child = {
        ...(link.entry ? nodeOfEntry(link.entry, codebase) : nodeOfStep(link.to, codebase)),
        ...joinedBy(link),
      };
      node.children.push(child);
      if (link.recurring)
        child.stopped = `It is only scheduled here. Trace "from ${child.symbol}" to see what it does.`;
      else
        pending.push({
          step: link.to,
          node: child,
          entry: link.entry,
          cost: cost + costOf(link, isHandler(link)),
          level: level + 1,
        });
    }
    node.children.push(...uniqueBy(leaves, ({ symbol, path }) => `${symbol} ${path}`));
    size += node.children.length;

    const folded = work.helpers + links.filter((link) => isCall(link) && !shown.includes(link)).length;
    if (folded > 0) node.folded = folded;
    const unresolved = uniqueBy(work.unresolved, ({ name }) => name).slice(0, MAX_UNRESOLVED);
    if (unresolved.length > 0)
      node.unresolved = unresolved.map(({ name, path, line }) => ({ symbol: name, path, line }));
    if (node.children.length === 0 && handler !== undefined)
      node.children.push(nodeOfOutsideHandler(handler, node, codebase));
    else if (node.children.length === 0 && cost === 0 && !node.folded && !node.unresolved)
      node.stopped = CALLS_NOTHING;
    pending.sort((a, b) => priority(a) - priority(b));
  }
  addFurtherEntities(
    cut,
    Array.from(seen.values(), ({ use }) => use),
    works,
    isWanted,
    codebase,
  );

  const constructed = new Set(
    Array.from(works.steps, ({ symbol }) => (symbol.kind === 'constructor' ? symbol.parent : symbol.id)),
  );
  const writes = [...seen].filter(
    ([, { use }]) => use.port.kind === 'write' && constructed.has(use.entity.id),
  );
  const created = uniqueBy(writes, ([, { use }]) => use.entity.id).map(
    ([node, { use, level }]) => [use.entity, { node, level }] as const,
  );
  return { root, created };
}

/** For each step that leads to a port, or out of the index, how many links away that is. */
function distancesToPorts(works: Works, follows: (link: Link) => boolean): Map<Step, number> {
  const callers = new Map<Step, Step[]>();
  const distances = new Map<Step, number>();
  for (const step of works.steps) {
    const { links, entities, deadEnds } = works.of(step);
    if (entities.length + deadEnds.length > 0 || links.some(({ entry }) => entry)) distances.set(step, 0);
    for (const link of links) if (follows(link)) memo(callers, link.to, () => []).push(step);
  }
  for (const [step, distance] of distances) {
    for (const caller of callers.get(step) ?? [])
      if (!distances.has(caller)) distances.set(caller, distance + 1);
  }
  return distances;
}

/** To show one alternative without the others would make it look certain. */
function withAlternatives(links: Link[], isShown: (link: Link) => boolean): Link[] {
  const siteOf = ({ line, name }: Link) => `${line} ${name}`;
  const sites = new Set(links.filter((link) => link.alternative && isShown(link)).map(siteOf));
  return links.filter((link) => isShown(link) || (link.alternative && sites.has(siteOf(link))));
}

/** To read a value, or to make an object whose class has no constructor, runs nothing worth counting. */
function isCall({ kind, to }: Link): boolean {
  return kind === 'uses' ? isFunction(to.symbol) : !isType(to.symbol);
}

function costOf({ guess, registered }: Link, isHandler: boolean): number {
  return (
    (isHandler ? COSTS.handler : COSTS.call) +
    (guess ? COSTS.guess : 0) +
    (registered === false ? COSTS.notRegistered : 0)
  );
}

function nodeOfDeadEnd({ callLine, reason, role = 'Other', ...place }: DeadEnd): TraceNode {
  return { ...place, sub_kind: role, call_line: callLine, stopped: reason, children: [] };
}

/** The call that does an endpoint's work, where it makes no link because it leads out of the index. */
function nodeOfOutsideHandler(handler: string, { path, line }: TraceNode, { graph }: Codebase): TraceNode {
  const type = handler.slice(0, Math.max(0, handler.indexOf('.'))) || handler;
  const what =
    graph.namesakes(type, path).length > 0 ? `${type} inherits ${lastName(handler)} from a class that` : type;
  const stopped = `${what} is not in the index. It may come from a package or another repository.`;
  return { symbol: handler, path, line, kind: 'method', sub_kind: 'Other', stopped, children: [] };
}
