import type { Pack } from '../../../contract/packs/pack.ts';
import type { RouterCall } from '../../../contract/packs/routes.ts';
import { memo } from '../../../model/collections.ts';
import { calleeOf, dottedName, is, isBlank, lastName } from '../../../model/expressions.ts';
import {
  type Call,
  type Expression,
  type Name,
  SUPER,
  type SymbolId,
  THIS,
} from '../../../model/file-model.ts';
import { callsIn, isFunction } from '../../../model/symbols.ts';
import { type Definition, isKnown, type Local, scopesOf, type Type } from '../../../resolve/types.ts';
import { argumentOf, matchCall, matches } from '../../packs/patterns.ts';
import { assignmentsIn } from '../../ports/values.ts';
import type { Routing } from '../action.ts';
import { parameterOf } from '../paths.ts';
import { type Invocation, invocationOf, isBaseConstructor, rulesNamed } from './invocations.ts';
import { type Node, NODES } from './table.ts';

/** The frameworks whose router a value may be, and what speaks for it: its type or origin, its name, or nothing. */
export interface RouterKind {
  packs: Pack[];
  evidence: 'sure' | 'named' | 'none';
}

export interface Match {
  rule: RouterCall;
  pack: Pack;
  evidence: RouterKind['evidence'];
}

const MAX_DEPTH = 200;

/** Says which of a file's values are routers, and gives each the node by which other files know it. */
export class RouterValues {
  /** The calls of the repository's functions whose result has been given a node. */
  readonly results = new Set<Call>();
  /** The functions that a rule hands a router, by id. */
  readonly bodies = new Map<SymbolId, Pack>();
  readonly packs: Pack[];
  readonly #matches = new Map<Call, Match | undefined>();
  readonly #kinds = new Map<Call, RouterKind | undefined>();
  readonly #nodes = new Map<Call, Node>();
  readonly #counts = new Map<SymbolId, number>();
  readonly #types = new Map<unknown, Pack[]>();
  #assignments?: Map<Local['declared'], { end: number; value: Expression }[]>;
  #depth = 0;

  constructor(private readonly routing: Routing) {
    const { imports } = routing.resolved.model;
    const isImported = ({ imports: wanted = '' }: Pack) =>
      imports.some(({ module }) => matches(wanted, module));
    const packs = routing.packs.filter(({ routers }) => routers);
    this.packs = [...packs.filter(isImported), ...packs.filter((pack) => !isImported(pack))];
  }

  /** The first rule that fits a call or a decorator. */
  match(invocation: Invocation): Match | undefined {
    const { call } = invocation;
    return call ? memo(this.#matches, call, () => this.#match(invocation)) : this.#match(invocation);
  }

  kindOf(expression: Expression | undefined): RouterKind | undefined {
    if (!is(expression, 'name') && !is(expression, 'call')) {
      const inner = innerValue(expression);
      return inner === undefined ? undefined : (this.#byMeaning(expression) ?? this.kindOf(inner));
    }
    return this.#nested(() =>
      is(expression, 'call')
        ? memo(this.#kinds, expression, () => this.#kindOfCall(expression))
        : this.#kindOfName(expression),
    );
  }

  /** The packs whose router a type is, or derives from. */
  packsOfType(type: Type | undefined): Pack[] {
    if (!isKnown(type)) return [];
    return memo(
      this.#types,
      type.symbol ?? type.parameter?.declared ?? (type.origin ? `${type.name} ${type.origin}` : type.name),
      () => {
        const views = [type, ...this.routing.resolved.program.hierarchy.ancestors(type)].filter(
          ({ symbol }) => !symbol,
        );
        return this.packs.filter(({ routers: { types = '' } = {} }) =>
          views.some(({ name, origin }) => matches(types, name) || matches(types, origin)),
        );
      },
    );
  }

  nodeOf(expression: Expression | undefined, scope: Definition): Node {
    const inner = innerValue(expression);
    const node = this.#nested(() => {
      if (is(expression, 'call')) return this.#nodeOfCall(expression);
      if (is(expression, 'name')) return this.#nodeOfName(expression, scope);
      if (inner !== undefined) return this.nodeOf(inner, scope);
      const [member] = this.routing.resolved.meaningOf(expression).members ?? [];
      return member && NODES.symbol(member.symbol.id);
    });
    return node ?? NODES.value(scope.symbol.id, 'unknown');
  }

  /** The node of what a call itself makes. */
  callNode(call: Call): Node {
    return memo(this.#nodes, call, () => {
      const { id } = (this.routing.resolved.calls.get(call)?.scope ?? this.routing.resolved.root).symbol;
      const count = this.#counts.get(id) ?? 0;
      this.#counts.set(id, count + 1);
      return NODES.value(id, count);
    });
  }

  /** The object that the code of a method runs on. */
  ownNode(scope: Definition): Node {
    const method = scopesOf(scope).findLast(({ symbol }) => isFunction(symbol)) ?? scope;
    return NODES.parameter({ function: method.symbol.id, index: -1 });
  }

  /** What a variable holds where it is named: the last value that it was given before. */
  valueAt(name: Name): Expression | undefined {
    const { local } = this.routing.resolved.meaningOf(name);
    if (!local) return undefined;
    const assigned = this.#assigned().get(local.declared);
    const initial = 'kind' in local.declared ? local.declared.value : undefined;
    return assigned?.findLast(({ end }) => end < name.at)?.value ?? initial ?? undefined;
  }

  #match(invocation: Invocation): Match | undefined {
    let receiver: RouterKind | undefined | null = null;
    for (const pack of this.packs) {
      for (const rule of this.#candidates(pack, invocation)) {
        if (isStandalone(rule)) return { rule, pack, evidence: 'sure' };
        if (receiver === null) receiver = this.kindOf(invocation.receiver);
        if (receiver?.packs.includes(pack) && this.#fitsBody(rule, invocation))
          return { rule, pack, evidence: receiver.evidence };
      }
    }
    return undefined;
  }

  /** A function of the repository is followed into its code, unless it is an overload that declares a route. */
  #candidates(pack: Pack, invocation: Invocation): RouterCall[] {
    const { resolved } = this.routing;
    const { name, call, scope } = invocation;
    const target = call && resolved.calls.get(call);
    if (!call || !target) return rulesNamed(pack, name).filter((rule) => !isMaker(rule) && !rule.origin);
    const isBase = isBaseConstructor(invocation);
    const isMade = call.new ?? target.callee.isType;
    const made = isBase ? resolved.program.enclosing(scope) : isMade ? target.receiver : undefined;
    if (made?.symbol && !(isBase && target.method) && this.packsOfType(made).includes(pack)) {
      const origins = resolved.program.hierarchy.ancestors(made).map(({ origin }) => origin);
      const makers = pack.routers?.calls.filter(isMaker) ?? [];
      return makers.filter(({ origin = '' }) => origins.some((each) => matches(origin, each)));
    }
    const isOnOwn = resolved.meaningOf(invocation.receiver).members !== undefined;
    return rulesNamed(pack, name).filter(
      (rule) =>
        (!target.method || rule.does === 'route') &&
        !(rule.receiver && isOnOwn) &&
        matchCall({ ...rule, call: name || '*' }, call, resolved),
    );
  }

  #fitsBody({ body, bodyCalls }: RouterCall, { arguments: list, scope }: Invocation): boolean {
    if (bodyCalls === undefined) return true;
    const given = argumentOf(body, list, scope, this.routing.resolved)?.value;
    const symbol = is(given, 'nested') ? given.symbol : undefined;
    const [parameter] = symbol?.parameters ?? [];
    return (symbol ? callsIn(symbol) : [])
      .map(calleeOf)
      .some((callee) => matches(bodyCalls, callee?.name) && dottedName(callee?.of) === parameter?.name);
  }

  #kindOfCall(call: Call): RouterKind | undefined {
    const { resolved } = this.routing;
    const match = this.match(invocationOf(call, resolved));
    if (match) return { packs: [match.pack], evidence: match.evidence };
    const { method } = resolved.calls.get(call) ?? {};
    if (!method) {
      const receiver = this.kindOf(calleeOf(call)?.of);
      return this.#byMeaning(call) ?? (receiver?.evidence === 'sure' ? receiver : undefined);
    }
    const generic =
      method.symbol.typeParameters && resolved.program.values.signature(method).arguments.at(-1);
    const packs = this.packsOfType(generic);
    return packs.length > 0
      ? { packs, evidence: 'sure' }
      : (this.#byMeaning(call) ?? this.#untyped(call, method.symbol.name));
  }

  #kindOfName(name: Name): RouterKind | undefined {
    const { resolved } = this.routing;
    const known = this.#byMeaning(name);
    if (known) return known;
    const { local, members: [member] = [], type } = resolved.meaningOf(name);
    if (isKnown(type) && !local && !member) return undefined;
    const given =
      local &&
      local.scope.symbol.parameters?.[0] === local.declared &&
      this.bodies.get(local.scope.symbol.id);
    if (given) return { packs: [given], evidence: 'sure' };
    if (isKnown(type) && type.symbol) return undefined;
    const value = local
      ? this.valueAt(name)
      : member && resolved.definitions.get(member.symbol.id)?.symbol.value;
    const held = this.kindOf(value);
    return held && held.evidence !== 'none' ? held : this.#untyped(name, name.name);
  }

  #byMeaning(expression: Expression | undefined): RouterKind | undefined {
    const { type, origin, isType } = this.routing.resolved.meaningOf(expression);
    const typed = isType ? [] : this.packsOfType(type);
    const packs =
      typed.length > 0 || origin === undefined
        ? typed
        : this.packs.filter(
            ({ routers }) => routers?.origins !== undefined && matches(routers.origins, origin),
          );
    return packs.length > 0 ? { packs, evidence: 'sure' } : undefined;
  }

  #untyped(expression: Expression, name: string): RouterKind | undefined {
    const { type, origin, members: [member] = [], local } = this.routing.resolved.meaningOf(expression);
    const packs = this.packs.filter(({ routers }) => routers?.names !== undefined);
    if (packs.length === 0 || isKnown(type) || (member && isFunction(member.symbol))) return undefined;
    const named = packs.filter(({ routers }) => matches(routers?.names ?? '', name));
    if (origin !== undefined && origin !== name && !local) return undefined;
    return named.length > 0 ? { packs: named, evidence: 'named' } : { packs, evidence: 'none' };
  }

  #nodeOfCall(call: Call): Node {
    const { resolved } = this.routing;
    const invocation = invocationOf(call, resolved);
    const { receiver, scope } = invocation;
    const { rule, pack } = this.match(invocation) ?? {};
    if (rule?.scope !== undefined && rule.does !== 'route') return scopeNode(rule, invocation);
    if (rule && isMaker(rule) && isBaseConstructor(invocation)) return this.ownNode(scope);
    const { method, callee } = resolved.calls.get(call) ?? {};
    if (!rule && method && method.symbol.kind !== 'constructor') this.results.add(call);
    if (!rule && invocation.name === SUPER) return this.ownNode(scope);
    const isNew = rule
      ? isMaker(rule) ||
        (rule.does === 'group' && !rule.inline) ||
        (rule.does === 'route' && pack?.routers?.routeBuilders)
      : (method ?? callee?.isType ?? !this.kindOf(receiver));
    return isNew ? this.callNode(call) : this.nodeOf(receiver, scope);
  }

  #nodeOfName(name: Name, scope: Definition): Node {
    const { resolved } = this.routing;
    const { local, members: [member] = [] } = resolved.meaningOf(name);
    if (name.of === undefined && (name.name === THIS || name.name === SUPER)) return this.ownNode(scope);
    const value = this.valueAt(name);
    if (local && value !== undefined) return this.nodeOf(value, local.scope);
    const parameter = parameterOf({ value: name, scope }, resolved);
    if (parameter) return NODES.parameter(parameter);
    if (!member) return NODES.value((local?.scope ?? resolved.root).symbol.id, dottedName(name) ?? name.name);
    // Each subclass has a router of its own in a field that it inherits.
    const holder = resolved.typeOf(name.of)?.symbol;
    const node = NODES.symbol(member.symbol.id);
    const isInherited = holder && member.owner?.symbol && holder.id !== member.owner.symbol.id;
    return isInherited && member.owner?.symbol?.kind === 'class' ? `${node}/${holder.id}` : node;
  }

  #assigned() {
    if (this.#assignments) return this.#assignments;
    const { resolved } = this.routing;
    const assignments = (this.#assignments = new Map<
      Local['declared'],
      { end: number; value: Expression }[]
    >());
    for (const { target, value } of assignmentsIn(resolved)) {
      if (!is(target, 'name')) continue;
      const { local } = resolved.meaningOf(target);
      const end = is(value, 'call') ? value.end : is(value, 'name') ? value.at : target.at;
      if (local) memo(assignments, local.declared, () => []).push({ end, value });
    }
    return assignments;
  }

  /** Variables may be defined by each other. */
  #nested<Result>(compute: () => Result): Result | undefined {
    if (this.#depth > MAX_DEPTH) return undefined;
    this.#depth++;
    const result = compute();
    this.#depth--;
    return result;
  }
}

export function isMaker({ does }: RouterCall): boolean {
  return does === 'app' || does === 'router';
}

/** `[type]` in the name of a scope is the call's type argument, so that each hub or service has its own. */
export function scopeNode({ scope = '' }: RouterCall, { call }: Invocation): Node {
  const [type] = (call && calleeOf(call)?.typeArguments) ?? [];
  return NODES.scope(scope.replace('[type]', lastName(type?.name ?? '')));
}

/** Whether a rule needs no router as its receiver. */
function isStandalone(rule: RouterCall): boolean {
  return isMaker(rule) || (rule.anywhere ?? rule.origin ?? rule.receiver ?? rule.on) !== undefined;
}

/** The expression whose value a cast, an `await` or a choice has. */
export function innerValue(expression: Expression | undefined): Expression | undefined {
  if (is(expression, 'cast') || is(expression, 'await')) return expression.value;
  if (is(expression, 'either')) return expression.parts.findLast((part) => !isBlank(part));
  return is(expression, 'group') && expression.yields ? expression.parts.at(-1) : undefined;
}
