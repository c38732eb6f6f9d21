import { memo } from '../../model/collections.ts';
import type { Frames, Inputs } from '../../model/frames.ts';
import type { TypeReference } from '../../model/graph.ts';
import type { Port } from '../../model/ports.ts';
import { isFunction, isType } from '../../model/symbols.ts';
import type { CodeEdge, CodeSymbol, PortOf } from '../code-graph.ts';
import { placeOf } from '../places.ts';
import { isTestDouble } from './dispatch.ts';
import type { Flow } from './flow.ts';
import { Sites, type TakenEdge } from './sites.ts';
import type { DeadEnd, EntityUse, Link, Step } from './steps.ts';
import { substitute } from './type-arguments.ts';

/** All that one step does, with its lambdas and local functions. Each list is in the order of the code. */
export interface Work {
  links: Link[];
  entities: EntityUse[];
  deadEnds: DeadEnd[];
  /** Calls that could not be resolved, and that some function has the name of. */
  unresolved: CodeEdge[];
}

export const HANDLER_OUTSIDE = "The route's handler is not in the index.";

/** Follows the flow forward: from a step to what it runs and stores. */
export class Downstream {
  readonly #work = new Map<Step, Work>();
  #frames: Frames | undefined;

  constructor(
    private readonly flow: Flow,
    private readonly openFrames?: () => Frames | undefined,
  ) {}

  get frames(): Frames | undefined {
    return (this.#frames ??= this.openFrames?.());
  }

  of(step: Step): Work {
    return memo(this.#work, step, () => {
      const work: Work = { links: [], entities: [], deadEnds: [], unresolved: [] };
      const code = this.#codeOf(step.symbol);
      const frame = step.inputs && this.frames?.of(step.symbol, step.inputs);
      const sites = new Sites(frame?.sites ?? []);
      const bound = frame?.bindings.size
        ? { ...step, bindings: new Map([...step.bindings, ...frame.bindings]) }
        : step;
      for (const symbol of code) this.#addPorts(work, bound, symbol, sites);
      const edges = code.flatMap((symbol) => this.flow.graph.edgesFrom(symbol));
      for (const taken of sites.taken(edges, code)) this.#addEdge(work, bound, taken, code);
      work.links.sort((a, b) => a.line - b.line);
      return work;
    });
  }

  #codeOf(symbol: CodeSymbol): CodeSymbol[] {
    const inner = this.flow.graph.childrenOf(symbol).filter((child) => this.flow.runsInParent(child));
    return [symbol, ...inner.flatMap((child) => this.#codeOf(child))];
  }

  #addEdge(
    work: Work,
    step: Step,
    { edge, target: known, inputs, alternative }: TakenEdge,
    code: CodeSymbol[],
  ): void {
    const { flow } = this;
    const target = flow.graph.symbol(edge.to);
    // A decorator runs once, where the function is declared. Only a wrapper that it makes runs with each call.
    const isDecorator = edge.kind === 'calls' && edge.line < step.symbol.line && isFunction(step.symbol);
    if (isDecorator && !(target && this.#hasCode(target))) return;
    if (!target) {
      if (edge.kind === 'calls' && flow.graph.namesakes(edge.name, edge.path).some(isFunction))
        work.unresolved.push(edge);
      return;
    }
    // With other inputs, a function that calls itself may do other things.
    const isRecursive = target === step.symbol && inputs !== undefined && edge.kind === 'calls';
    const isStore = work.entities.some(({ port }) => port.via === target.id);
    if (!this.#runs(edge, target) || isStore || (code.includes(target) && !isRecursive)) return;
    const links = flow
      .edgeLinks(step, edge, known)
      .filter(({ to }) => isTestDouble(step.symbol) || !isTestDouble(to.symbol) || to.symbol === target);
    work.links.push(
      ...links.map((link) => ({ ...this.#giving(link, step, inputs), ...(alternative && { alternative }) })),
    );
    if (links.length > 0 || !target.abstract || target.kind !== 'method' || edge.kind !== 'calls') return;
    const contract = flow.hierarchy.ownerOf(target) ?? target;
    // A class that lacks the method inherits it from a package, and a call into a package is no step.
    if (flow.hierarchy.below(contract).some((type) => !type.abstract && !isTestDouble(type))) return;
    const fitting = flow.fittingLinks(step, edge, target);
    work.links.push(...fitting.map((link) => this.#giving(link, step, inputs)));
    if (fitting.length > 0) return;
    const reason = `No class in the index implements ${contract.name}, test doubles aside.`;
    work.deadEnds.push({
      ...placeOf(target),
      kind: 'method',
      role: target.role,
      callLine: edge.line,
      reason,
    });
  }

  #giving(link: Link, from: Step, inputs: Inputs | undefined): Link {
    return from.inputs ? { ...link, to: this.flow.given(link.to, inputs ?? this.frames?.unknown) } : link;
  }

  /** A call runs its target. So may the use of a function or a getter, but not the mounting of a handler. */
  #runs({ kind }: CodeEdge, target: CodeSymbol): boolean {
    if (kind !== 'uses') return kind === 'calls';
    if (isType(target) || this.flow.entriesOf(target).length > 0) return false;
    return isFunction(target) || target.kind === 'property' || this.#hasCode(target);
  }

  #hasCode(symbol: CodeSymbol): boolean {
    return this.flow.graph.childrenOf(symbol).some(({ local }) => local);
  }

  #addPorts(work: Work, step: Step, symbol: CodeSymbol, sites: Sites): void {
    const { flow } = this;
    const { graph } = flow;
    const portsOf = <Kind extends Port['kind']>(kind: Kind) =>
      graph.portsOf(symbol, kind).filter((port) => !sites.skips(port));
    for (const port of [...portsOf('read'), ...portsOf('write')]) {
      const entity = substitute(port.entity, step.bindings);
      if (entity.parameter || entity.name === '?') continue;
      work.entities.push({ port, entity });
      if (port.kind === 'write') work.links.push(...this.#listenerLinks({ ...port, entity }, step, sites));
    }
    const add = (
      links: Link[],
      { path, line }: PortOf<'request' | 'publish'>,
      end: Pick<DeadEnd, 'kind' | 'symbol' | 'reason'>,
    ) => {
      work.links.push(...links.map((link) => (link.to.inputs ? link : this.#giving(link, step, undefined))));
      if (links.length === 0) work.deadEnds.push({ ...end, path, line, callLine: line });
    };
    for (const port of portsOf('request')) {
      const name = [port.method, port.key].filter(Boolean).join(' ');
      const isServed = flow.requests.routesOf(port).length > 0;
      add(flow.requestLinks(port), port, {
        kind: 'request',
        symbol: name,
        reason: isServed ? HANDLER_OUTSIDE : 'No route in the index matches it.',
      });
    }
    for (const port of portsOf('publish').flatMap((each) => this.#narrowed(each, step, sites))) {
      const message = port.message && substitute(port.message, step.bindings);
      const inputs = step.inputs && message && this.frames?.delivering(message, sites.sending(port)?.inputs);
      const links = flow.messageLinks(step, port).map((link) => this.#giving(link, step, inputs));
      // Where the call is to the project's own code, the trace goes on there.
      const isFollowed = graph
        .edgesFrom(symbol)
        .some(
          ({ kind, line, to }) =>
            kind === 'calls' && line === port.line && graph.symbol(to)?.kind === 'method',
        );
      if (links.length > 0 || !isFollowed)
        add(links, port, { kind: 'message', ...this.#undelivered(step, port) });
    }
    for (const port of portsOf('schedule')) {
      const inputs = step.inputs && this.frames?.queuing(sites.outermostCall(port)?.inputs);
      work.links.push(...flow.scheduleLinks(port).map((link) => this.#giving(link, step, inputs)));
    }
  }

  #listenerLinks(write: PortOf<'write'>, step: Step, sites: Sites): Link[] {
    const listeners = step.inputs && this.frames?.listeners(write, sites.outermostCall(write)?.inputs);
    return (listeners ?? []).flatMap((listener) =>
      this.flow.listenerLinks(write, listener).map((link) => this.#giving(link, step, listener.inputs)),
    );
  }

  /** A message that is declared as a base type is published as each class that it is known to have. */
  #narrowed(port: PortOf<'publish'>, { bindings }: Step, sites: Sites): PortOf<'publish'>[] {
    const { graph, hierarchy } = this.flow;
    const types = sites.sending(port)?.argumentTypes;
    const declared = graph.symbol(port.message && substitute(port.message, bindings).id);
    const isNarrower = (type: TypeReference) =>
      declared
        ? type.id !== declared.id && hierarchy.as(type, declared)
        : port.key === '' || port.message?.parameter;
    return types?.every(isNarrower)
      ? types.map((message) => ({ ...port, key: message.name, message }))
      : [port];
  }

  #undelivered({ bindings }: Step, port: PortOf<'publish'>): Pick<DeadEnd, 'symbol' | 'reason'> {
    const message = port.message && substitute(port.message, bindings);
    const declared = this.flow.graph.symbol(message?.id);
    const name = message ? this.flow.typeName(message) : port.key;
    const isVague =
      name === '' ||
      message?.parameter === true ||
      (declared && this.flow.hierarchy.below(declared).length > 0);
    const reason = isVague
      ? 'The type of the message is known only at run time.'
      : `No handler of ${name} is in the index.`;
    return { symbol: name || 'A message', reason };
  }
}

/** The steps that some steps lead to, themselves included. The value is true where every way has a guess. */
export function closure(
  starts: Iterable<Step>,
  works: Pick<Downstream, 'of'>,
  follows: (link: Link) => boolean = () => true,
): Map<Step, boolean> {
  const reached = new Map(Array.from(starts, (step) => [step, false]));
  for (const guessed of [false, true]) {
    for (const step of reached.keys()) {
      for (const link of works.of(step).links) {
        if (reached.has(link.to) || link.recurring || (link.guess && !guessed) || !follows(link)) continue;
        reached.set(link.to, guessed);
      }
    }
  }
  return reached;
}
