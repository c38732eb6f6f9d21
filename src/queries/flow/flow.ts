import type { Place } from '../../contract/api/graph.ts';
import { memo } from '../../model/collections.ts';
import type { Inputs, Callee, Listener } from '../../model/frames.ts';
import type { TypeReference } from '../../model/graph.ts';
import { isFunction, isType } from '../../model/symbols.ts';
import type { CodeEdge, CodeGraph, CodeSymbol, PortOf } from '../code-graph.ts';
import { printRoute } from '../places.ts';
import { Dispatch, type Implementation, isTestDouble } from './dispatch.ts';
import { Hierarchy } from './hierarchy.ts';
import { Messages } from './messages.ts';
import { Programs } from './programs.ts';
import { Requests } from './requests.ts';
import type { EntryPort, Link, Step } from './steps.ts';
import {
  bind,
  type Bindings,
  completed,
  keyOfBindings,
  keyOfType,
  nestingOf,
  NO_BINDINGS,
  openType,
  printType,
  substitute,
} from './type-arguments.ts';

/** Generic code that calls itself with ever larger types would make steps without end. Past this, they are dropped. */
const MAX_NESTING = 4;

/** What each edge or port leads to, once dispatch and the two sides of each boundary are joined. */
export class Flow {
  readonly hierarchy: Hierarchy;
  readonly requests: Requests;
  readonly programs: Programs;
  readonly #dispatch: Dispatch;
  readonly #messages: Messages;
  readonly #steps = new Map<string | CodeSymbol, Step>();
  readonly #given = new Map<Step, Map<Inputs, Step>>();
  readonly #plain = new Map<Step, Step>();
  #scheduled: Set<number> | undefined;

  constructor(readonly graph: CodeGraph) {
    this.hierarchy = new Hierarchy(graph);
    this.requests = new Requests(graph);
    this.programs = new Programs(graph);
    this.#dispatch = new Dispatch(graph, this.hierarchy);
    this.#messages = new Messages(graph, this.hierarchy);
  }

  /** Equal steps are one object. `bindings` adds to those that follow from `type`. */
  step(symbol: CodeSymbol, type?: TypeReference, bindings: Bindings = NO_BINDINGS): Step {
    const owner = type && this.hierarchy.ownerOf(symbol);
    const asOwner = owner && this.hierarchy.as(type, owner);
    const isPlain = !asOwner || (type.id === owner.id && !type.arguments);
    if (
      (isPlain && bindings.size === 0) ||
      [type ?? [], ...bindings.values()].flat().some((each) => nestingOf(each) > MAX_NESTING)
    )
      return memo(this.#steps, symbol, () => ({ symbol, bindings: NO_BINDINGS }));
    return memo(
      this.#steps,
      `${symbol.id} ${isPlain ? '' : keyOfType(type)} ${keyOfBindings(bindings)}`,
      () => ({
        symbol,
        type: isPlain ? undefined : type,
        bindings: new Map([...bind(owner?.typeParameters, asOwner?.arguments), ...bindings]),
      }),
    );
  }

  /** The same step, on one way to it. */
  given(step: Step, inputs: Inputs | undefined): Step {
    const plain = this.#plain.get(step) ?? step;
    if (!inputs) return plain;
    const given = memo(
      memo(this.#given, plain, () => new Map<Inputs, Step>()),
      inputs,
      () => ({ ...plain, inputs }),
    );
    this.#plain.set(given, plain);
    return given;
  }

  /** Undefined where the handler is not in the repository. */
  entryStep(entry: EntryPort): Step | undefined {
    if (entry.kind === 'route' && entry.external) return undefined;
    const symbol = this.graph.symbol(entry.symbol);
    return symbol && this.step(symbol, entry.kind === 'job' ? undefined : entry.owner);
  }

  entriesOf(symbol: CodeSymbol): EntryPort[] {
    const { graph } = this;
    return [
      ...graph.portsOf(symbol, 'route').filter(({ external }) => !external),
      ...graph.portsOf(symbol, 'job'),
      ...graph.portsOf(symbol, 'subscribe'),
    ];
  }

  /** Lambdas and local functions do, unless a framework runs them. */
  runsInParent(symbol: CodeSymbol): boolean {
    if (!symbol.local) return false;
    this.#scheduled ??= new Set(this.graph.ports('schedule').map(({ target }) => target));
    return this.entriesOf(symbol).length === 0 && !this.#scheduled.has(symbol.id);
  }

  /** The symbol as a part of which this one runs, which is most often itself. */
  unitOf(symbol: CodeSymbol): CodeSymbol {
    const parent = this.runsInParent(symbol) ? this.graph.parentOf(symbol) : undefined;
    return parent ? this.unitOf(parent) : symbol;
  }

  /** Code that hands a handler to a framework does not run it. */
  isMounting({ kind, to }: Link): boolean {
    return kind === 'uses' && this.entriesOf(to.symbol).length > 0;
  }

  /** One link for each member that a call or a use may run. None if nothing implements its target. */
  edgeLinks(from: Step, edge: CodeEdge, known?: Callee): Link[] {
    const { graph } = this;
    const [holder, target] = [graph.symbol(edge.from), graph.symbol(edge.to)];
    if (!holder || !target || this.#isScheduled(holder, target)) return [];
    const { name, path, line, guess, own } = edge;
    const kind = edge.kind === 'calls' ? 'calls' : 'uses';
    const written = own ? this.#classOf(from) : edge.receiver && substitute(edge.receiver, from.bindings);
    const receiver = known?.receiver ? completed(known.receiver, written) : written;
    const given = edge.typeArguments?.map((type) => substitute(type, from.bindings));
    const isFixed = edge.direct ?? (isType(target) || target.kind === 'constructor');
    const all: Implementation[] = isFixed
      ? [{ member: target, type: receiver }]
      : known?.exact && receiver
        ? this.#dispatch.exactly(target, receiver)
        : this.#dispatch.implementations(target, receiver);
    const real = holder.test || all.length < 2 ? all : all.filter(({ member }) => !isTestDouble(member));
    return all.map(({ member, type, registered }) => {
      const to = this.step(member, type, given && bind(member.typeParameters, given));
      const via = member === target ? undefined : this.#contract(target, own ? undefined : written);
      const hasRivals = real.length > 1 || (all.length > 1 && isTestDouble(member));
      const alternative = hasRivals || edge.alternative;
      return {
        kind,
        to,
        holder,
        name,
        path,
        line,
        via,
        own,
        guess,
        alternative,
        registered: hasRivals ? registered : undefined,
      };
    });
  }

  /** Where a class may fit an interface without naming it, guesses at those that have all its methods. */
  fittingLinks(from: Step, edge: CodeEdge, member: CodeSymbol): Link[] {
    const { graph, hierarchy } = this;
    const contract = hierarchy.ownerOf(member);
    if (contract?.kind !== 'interface' || graph.stored.languageOf(member.path) !== 'python') return [];
    const wanted = graph.childrenOf(contract).filter(isFunction);
    const fitting = graph.namesakes(member.name, member.path).filter((other) => {
      const owner =
        other.kind === 'method' && !other.abstract && !isTestDouble(other) && hierarchy.ownerOf(other);
      const members = owner
        ? [owner, ...hierarchy.above(owner)].flatMap((each) => graph.childrenOf(each))
        : [];
      return wanted.every(({ name }) => members.some((each) => each.name === name));
    });
    return fitting.flatMap(({ id }) =>
      this.edgeLinks(from, { ...edge, to: id, receiver: undefined, direct: true, guess: true }).map(
        (link) => ({
          ...link,
          via: this.#contract(member, undefined),
          alternative: fitting.length > 1 || undefined,
        }),
      ),
    );
  }

  requestLinks(request: PortOf<'request'>): Link[] {
    const served = this.requests.routesOf(request);
    return served.flatMap(({ route, guess }) =>
      this.#crossing('request', request, this.entryStep(route), {
        entry: route,
        guess,
        via: { symbol: printRoute(route), path: route.path, line: route.line },
        ...(served.length > 1 && { alternative: true }),
      }),
    );
  }

  messageLinks(from: Step, publication: PortOf<'publish'>): Link[] {
    const message = publication.message && substitute(publication.message, from.bindings);
    const declared = this.graph.symbol(message?.id) ?? publication;
    const via = {
      symbol: message ? this.typeName(message) : publication.key,
      path: declared.path,
      line: declared.line,
    };
    return this.#messages.deliveries(publication, from.bindings).flatMap(({ subscription, bindings }) => {
      const handler = this.graph.symbol(subscription.symbol);
      return this.#crossing(
        'message',
        publication,
        handler && this.step(handler, subscription.owner, bindings),
        {
          entry: subscription,
          guess: publication.guess ?? subscription.guess,
          via,
        },
      );
    });
  }

  /** A schedule names its job by the code to run, or else by the job's name. */
  scheduleLinks(schedule: PortOf<'schedule'>): Link[] {
    const { graph } = this;
    const target =
      graph.symbol(schedule.target) ??
      graph.symbol(graph.ports('job').find(({ key }) => key === schedule.key)?.symbol);
    return this.#crossing('schedule', schedule, target && this.step(target), {
      entry: target && graph.portsOf(target, 'job')[0],
      guess: schedule.guess,
      ...(schedule.schedule !== undefined && { recurring: true }),
    });
  }

  /** The ORM makes the call, so the link is shown as going through the entity. */
  listenerLinks(write: PortOf<'write'>, { symbol, alternative }: Listener): Link[] {
    const listener = this.graph.symbol(symbol);
    const { path, line } = this.graph.symbol(write.entity.id) ?? write;
    return this.#crossing('calls', write, listener && this.step(listener), {
      via: { symbol: `a write of ${this.typeName(write.entity)}`, path, line },
      guess: write.guess,
      ...(alternative && { alternative }),
    });
  }

  /** With the types that hold it, since many a project has a `Create.Handler` beside an `Edit.Handler`. */
  typeName(type: TypeReference): string {
    return printType({ ...type, name: this.graph.symbol(type.id)?.fullName ?? type.name });
  }

  #crossing(
    kind: Link['kind'],
    port: PortOf<'request' | 'publish' | 'schedule' | 'write'>,
    to: Step | undefined,
    rest: Partial<Link>,
  ): Link[] {
    const holder = this.graph.symbol(port.symbol);
    return holder && to
      ? [{ kind, to, holder, name: port.key, path: port.path, line: port.line, ...rest }]
      : [];
  }

  /** The member that a call names, under the name of the type that it is called on. */
  #contract(member: CodeSymbol, receiver: TypeReference | undefined): Place {
    const owner = this.hierarchy.ownerOf(member) ?? member;
    return { symbol: this.typeName(receiver ?? openType(owner)), path: member.path, line: member.line };
  }

  #classOf({ symbol, type }: Step): TypeReference | undefined {
    if (type) return type;
    let holder = this.graph.parentOf(symbol);
    while (holder && !isType(holder)) holder = this.graph.parentOf(holder);
    return holder && openType(holder);
  }

  /** Code that names a function only to have it run later does not call it. */
  #isScheduled(holder: CodeSymbol, target: CodeSymbol): boolean {
    if (!isFunction(target)) return false;
    const parent = holder.local ? this.graph.parentOf(holder) : undefined;
    return [holder, parent ?? holder].some((symbol) =>
      this.graph.portsOf(symbol, 'schedule').some((port) => port.target === target.id),
    );
  }
}
