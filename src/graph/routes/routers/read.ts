import type { Pack } from '../../../contract/packs/pack.ts';
import type { RouterCall } from '../../../contract/packs/routes.ts';
import { listOf } from '../../../model/collections.ts';
import { is } from '../../../model/expressions.ts';
import type { Call, Expression } from '../../../model/file-model.ts';
import { ANY_VERB } from '../../../model/route-matching.ts';
import { isFunction } from '../../../model/symbols.ts';
import { labelOf, meaningIn, type Scoped, valueBehind } from '../../../resolve/constants.ts';
import type { Type } from '../../../resolve/types.ts';
import { argumentOf, matches } from '../../packs/patterns.ts';
import type { Routing } from '../action.ts';
import { type Handler, handlerOf } from '../handlers.ts';
import { annotationMarks, callMarks, type Mark, middlewareMarks } from '../marks.ts';
import { isLiteral, pathOf, type PathText, pathsOf, templateOf } from '../paths.ts';
import { verbMethodsOf, viewClassOf, viewMarks } from '../views.ts';
import { FlowReader } from './flows.ts';
import { decoratorsOf, type Invocation, invocationOf, isBaseConstructor, rulesNamed } from './invocations.ts';
import { type Mount, type Node, NODES } from './table.ts';
import { isMaker, type Match, RouterValues, scopeNode } from './values.ts';

/** A route as its own call or decorator declares it. */
export interface DeclaredRoute extends Omit<Match, 'rule'> {
  invocation: Invocation;
  verbs: string[];
  /** One for each of its paths. */
  mounts: Mount[];
  handler: Handler;
  /** The route itself as a value, to which conventions may be applied. */
  node?: Node | undefined;
  /** The class whose method `name` serves it, where the handler is a class. */
  view?: Type | undefined;
  name?: string | undefined;
  /** The text of the prefixes that the same function puts before it. */
  localPrefix: string;
}

const NAMED_VERB = /(get|post|put|patch|delete|head|options|trace|connect)(?:mapping|func)?$/i;
const PATH_NAME = /(?:path|prefix|url|route|base|root|endpoint|pattern)$/i;
/** Go's own router takes the verb in the pattern. */
const VERB_IN_PATH = /^([A-Z]+) +/;

/** Adds to the table all that a file does with routers, and gives the routes that it declares. */
export function readRouters(routing: Routing): DeclaredRoute[] {
  return new RouterReader(routing).read();
}

/** `GET` for `MapGet`, `get` or `GetMapping`, and `ANY` for a name that has no verb. */
export function verbNamed(name: string): string {
  return NAMED_VERB.exec(name)?.[1]?.toUpperCase() ?? ANY_VERB;
}

class RouterReader {
  readonly #values: RouterValues;
  readonly #routes: DeclaredRoute[] = [];
  readonly #used = new Set<Node>();
  readonly #groups = new Map<Node, { parent: Node; path: PathText }>();

  constructor(private readonly routing: Routing) {
    this.#values = new RouterValues(routing);
  }

  read(): DeclaredRoute[] {
    const { resolved } = this.routing;
    const values = this.#values;
    if (values.packs.length === 0) return [];
    const isLikely = ({ name, call }: Invocation) =>
      values.packs.some((pack) => rulesNamed(pack, name).length > 0) ||
      (call !== undefined && (call.new ?? resolved.calls.get(call)?.callee.isType ?? name === '__init__'));
    const all = [
      ...[...resolved.calls.keys()].map((call) => invocationOf(call, resolved)),
      ...[...resolved.definitions.values()].filter(({ symbol }) => symbol.annotations).flatMap(decoratorsOf),
    ];
    // A call comes before those in the functions that it is given, whose parameters it may make routers.
    for (const invocation of all.filter(isLikely).sort((a, b) => a.start - b.start)) {
      const match = values.match(invocation);
      if (match) this.#apply(match, invocation);
    }
    for (const pack of values.packs) if (pack.routers?.wrappedAs) this.#readWrappers(pack, all);
    new FlowReader(this.routing, values, this.#used).read();
    return this.#routes;
  }

  #apply(match: Match, invocation: Invocation): void {
    const { routers, resolved } = this.routing;
    const { rule, pack } = match;
    const { call, scope, end } = invocation;
    const given = this.#argumentsOf(rule, invocation);
    const paths = pathsOf(given.path, resolved);
    const marks = () => this.#middleware(given.guards, rule);
    const position = (offset = end) => routers.positionAt(offset, scope);
    if (call && isMaker(rule)) {
      const node = this.#values.nodeOf(call, scope);
      routers.add(node, { kind: 'made', isApp: rule.does === 'app' });
      if (given.path) routers.add(node, { kind: 'prefix', path: paths[0] ?? [] });
      if (given.guards.length > 0) routers.add(node, { kind: 'use', marks: marks() });
      if (given.router)
        routers.add(node, {
          kind: 'mount',
          parent: this.#use(given.router.value, given.router),
          path: [],
          marks: [],
        });
      if (given.body) this.#give(node, handlerOf(given.body, this.routing), pack);
      return;
    }
    if (rule.does === 'route') {
      this.#readRoute(match, invocation);
      return;
    }
    const receiver =
      rule.scope === undefined || rule.does === 'scope'
        ? this.#use(invocation.receiver, invocation)
        : NODES.scope(rule.scope);
    const mount = (node: Node, before: Mark[], offset = end) => {
      const replaces = given.path && rule.replaces;
      for (const path of paths)
        routers.add(node, {
          kind: 'mount',
          parent: receiver,
          path,
          marks: before,
          position: position(offset),
          replaces,
        });
    };
    const use = (used: Mark[], offset = end) => {
      const { ordered } = pack.routers ?? {};
      for (const path of used.length > 0 ? paths : []) {
        routers.add(receiver, {
          kind: 'use',
          marks: used,
          path: given.path && path,
          isExact: rule.exact,
          position: ordered && rule.scope === undefined ? position(offset) : undefined,
          isUnorderedOnApp: ordered === 'groups' || undefined,
        });
      }
    };

    if (rule.does === 'scope') mount(scopeNode(rule, invocation), []);
    else if (rule.does === 'prefix') routers.add(receiver, { kind: 'prefix', path: paths[0] ?? [] });
    else if (rule.does === 'mark' && call) use(this.#flagged(callMarks(call, scope, this.routing), rule));
    else if (rule.does === 'mount' && given.router) {
      const { inner, wrappers } = this.#unwrap(given.router);
      mount(this.#use(inner.value, inner), [...wrappers, ...marks()]);
    } else if (rule.does === 'group' && call) {
      const body = given.body && handlerOf(given.body, this.routing);
      const isInline = body?.wrappers.some(({ origin }) => matches(rule.inline ?? '', origin));
      const node = isInline ? receiver : this.#values.callNode(call);
      this.#groups.set(node, { parent: receiver, path: paths[0] ?? [] });
      if (!isInline) mount(node, marks());
      if (body?.method) this.#give(node, body, pack);
      else if (given.body && rule.inline) use(this.#middleware([given.body], rule));
    } else if (rule.does === 'use') {
      if (invocation.decorator)
        use([
          ...this.#middleware([{ value: { kind: 'nested', symbol: scope.symbol }, scope }], rule),
          ...annotationMarks(scope, this.routing),
        ]);
      // Each argument is middleware or a router, and stands before those that follow it.
      given.guards
        .flatMap((each) => this.#itemsOf(each))
        .forEach((item, index, { length }) => {
          const offset = end - (length - index) / (length + 1);
          const kind = rule.router === undefined ? undefined : this.#values.kindOf(item.value);
          const node = kind || is(item.value, 'module') ? this.#use(item.value, item) : undefined;
          if (node !== undefined) mount(node, [], offset);
          if (kind?.evidence !== 'sure')
            use(
              this.#middleware([item], rule).map((mark) => ({ ...mark, node })),
              offset,
            );
        });
    }
  }

  #readRoute(match: Match, invocation: Invocation): void {
    const { routers, resolved } = this.routing;
    const { rule, pack } = match;
    const { call, scope, end, decorator } = invocation;
    const given = this.#argumentsOf(rule, invocation);
    const handler = decorator
      ? { method: scope, wrappers: [], inner: { value: null, scope } }
      : given.handler && this.#unwrap(given.handler);
    if (!handler) return;
    const parent =
      rule.scope === undefined ? this.#use(invocation.receiver, invocation) : NODES.scope(rule.scope);
    const marks = [...handler.wrappers, ...this.#middleware(given.guards, rule).reverse()];
    const position = routers.positionAt(end, scope);
    if (this.#values.kindOf(handler.inner.value)?.evidence === 'sure') {
      // The inner router sees the whole path, but for what a wrapper strips from it.
      const stripped = marks.find(({ names }) => names[0] === 'StripPrefix')?.arguments[0]?.items[0]
        ?.template;
      const node = this.#use(handler.inner.value, handler.inner);
      routers.add(node, { kind: 'mount', parent, path: [stripped ?? ''], marks, position });
      return;
    }

    const paths = pathsOf(given.path, resolved);
    if (invocation.name === 'all' && pack.routers?.ordered) {
      // Its handler may pass the request on to the routes that follow.
      const used = this.#middleware([...given.guards, handler.inner], rule);
      for (const path of paths)
        routers.add(parent, {
          kind: 'use',
          marks: used,
          path,
          isExact: true,
          position: routers.positionAt(end + 0.5, scope),
        });
      const isMiddleware =
        is(handler.inner.value, 'call') || (handler.method?.symbol.parameters?.length ?? 0) > 2;
      if (isMiddleware && paths.every((path) => templateOf(path).includes('{*'))) return;
    }
    const [first] = paths[0] ?? [];
    const verbInPath = first !== undefined && isLiteral(first) ? VERB_IN_PATH.exec(first) : null;
    if (verbInPath) paths[0]?.splice(0, 1, verbInPath.input.slice(verbInPath[0].length));
    const listed = given.methods && this.#itemsOf(given.methods).map((each) => labelOf(each, resolved));
    const verbs = listOf(
      (listed ?? [verbInPath?.[1]]).map((verb) => verb?.replace(/^Method/, '').toUpperCase()),
    ) ??
      rule.method?.split(' ') ?? [verbNamed(invocation.name)];
    const groups = [this.#groups.get(parent)];
    for (const group of groups) if (group && groups.length < 32) groups.push(this.#groups.get(group.parent));
    const route: DeclaredRoute = {
      ...match,
      invocation,
      verbs,
      mounts: paths.map((path) => ({ kind: 'mount', parent, path, marks, position })),
      handler,
      node: call && pack.routers?.routeBuilders ? this.#values.callNode(call) : undefined,
      localPrefix: groups
        .flatMap((group) => group?.path.filter(isLiteral).join('') ?? [])
        .reverse()
        .join('/'),
    };
    const view =
      decorator && scope.symbol.kind === 'class'
        ? resolved.program.declared(scope)
        : viewClassOf(route.handler.inner, this.routing);
    if (!view) return void this.#routes.push(route);
    const mounts = route.mounts.map((mount) => ({
      ...mount,
      marks: [...viewMarks(view, this.routing), ...marks],
    }));
    for (const { verb, method } of verbMethodsOf(view, this.routing))
      this.#routes.push({ ...route, view, verbs: [verb], mounts, handler: { ...route.handler, method } });
  }

  /** A function that takes a whole router as a plain handler, and returns one, stands before all its routes. */
  #readWrappers({ routers: rules }: Pack, invocations: Invocation[]): void {
    const { resolved, routers } = this.routing;
    const mounted = new Set<Expression>();
    for (const { call, scope, arguments: list } of invocations.toReversed()) {
      if (call && this.#values.match(invocationOf(call, resolved)))
        for (const { value } of list) mounted.add(value);
      if (!call || mounted.has(call)) {
        for (const { value } of list) mounted.add(value);
        continue;
      }
      if (!matches(rules?.wrappedAs ?? '', resolved.typeOf(call)?.origin)) continue;
      const { inner, wrappers } = this.#unwrap({ value: call, scope });
      if (wrappers.length > 0 && this.#values.kindOf(inner.value)?.evidence === 'sure')
        routers.add(this.#use(inner.value, inner), { kind: 'use', marks: wrappers });
    }
  }

  /** What a rule's selectors find. An argument that is evidently code is no path, and text is no handler. */
  #argumentsOf(rule: RouterCall, invocation: Invocation) {
    const { resolved } = this.routing;
    const { scope } = invocation;
    const list = this.#undeclared(rule, invocation);
    const all = (selector: string | undefined) =>
      selector
        ?.split(' ')
        .flatMap(
          (option) =>
            argumentOf(option, list, scope, resolved) ?? this.#wrappedField(option, invocation) ?? [],
        ) ?? [];
    const isOptional = rule.does === 'use' || (rule.handler === 'last' && this.#followsPath(invocation));
    const path = all(rule.path).find(
      (each) => this.#isText(each) ?? (!isOptional || isNamedAsPath(each.value)),
    );
    const handler = all(rule.handler).find(
      (each) => each.value !== path?.value && this.#isText(each) !== true,
    );
    const [methods] = all(rule.methods);
    const [body] = all(rule.body);
    const [router] = rule.does === 'use' ? [] : all(rule.router);
    const taken = [path, handler, methods, body, router].map((each) => each?.value);
    const rest = list.flatMap(({ name, value }) =>
      name === undefined && !taken.includes(value) ? [{ value, scope }] : [],
    );
    const guards = [...(rule.guards?.split(' ').includes('rest') ? rest : []), ...all(rule.guards)];
    return { path, handler, methods, body, router, guards };
  }

  /** A field of an object that a function only gives a type, as in `createRoute({ path })`. */
  #wrappedField(selector: string, { arguments: list, scope }: Invocation): Scoped | undefined {
    const { resolved } = this.routing;
    const [head, field] = selector.split('.');
    const whole = field === undefined ? undefined : argumentOf(head, list, scope, resolved);
    const { value, scope: home } = whole ? valueBehind(whole, resolved) : { value: null, scope };
    return is(value, 'call') ? argumentOf(`0.${field ?? ''}`, value.arguments, home, resolved) : undefined;
  }

  /** The constructor of a subclass passes on, in its own code, the arguments that it declares. */
  #undeclared(rule: RouterCall, invocation: Invocation): Invocation['arguments'] {
    const { call, arguments: list } = invocation;
    const own =
      call && isMaker(rule) && !isBaseConstructor(invocation)
        ? this.routing.resolved.calls.get(call)?.method
        : undefined;
    const declared = own?.symbol.parameters?.map(({ name }) => name);
    return declared ? list.filter(({ name }) => name !== undefined && !declared.includes(name)) : list;
  }

  /** Whether the route continues a chain that has its path already, as in `route('/a').get(…).post(…)`. */
  #followsPath({ receiver }: Invocation): boolean {
    const previous = is(receiver, 'call') ? invocationOf(receiver, this.routing.resolved) : undefined;
    const does = previous && this.#values.match(previous)?.rule.does;
    return (
      previous !== undefined && (does === 'route' ? this.#followsPath(previous) : previous.name === 'route')
    );
  }

  /** Undefined where the value could be either text or code. */
  #isText(expression: Scoped): boolean | undefined {
    const { resolved } = this.routing;
    const { value, scope } = valueBehind(expression, resolved);
    if (is(value, 'list'))
      return value.parts[0] === undefined ? false : this.#isText({ value: value.parts[0], scope });
    if (is(value, 'either'))
      return value.parts.some((part) => this.#isText({ value: part, scope })) || undefined;
    if (is(value, 'nested') || is(value, 'object') || is(value, 'module')) return false;
    const { type, members: [member] = [] } = meaningIn(expression, resolved);
    if (/^str(?:ing)?$/i.test(type?.name ?? '') || pathOf(expression, resolved).some(isLiteral)) return true;
    if (type?.name === 'RegExp') return true;
    const isCode = (member && isFunction(member.symbol)) ?? false;
    return isCode || this.#values.kindOf(expression.value)?.evidence === 'sure' ? false : undefined;
  }

  #unwrap(expression: Scoped): Handler {
    return handlerOf(
      expression,
      this.routing,
      (value) =>
        this.#values.kindOf(value)?.evidence === 'sure' ||
        viewClassOf({ ...expression, value }, this.routing) !== undefined,
    );
  }

  #itemsOf(expression: Scoped): Scoped[] {
    const { value, scope } = valueBehind(expression, this.routing.resolved);
    const whole =
      is(value, 'call') && value.new && value.fields ? value.fields.map((field) => field.value) : undefined;
    const parts = is(value, 'list') ? value.parts : whole;
    return parts ? parts.map((part) => ({ value: part, scope })) : [expression];
  }

  #middleware(expressions: Scoped[], rule: RouterCall): Mark[] {
    return this.#flagged(
      expressions.flatMap((each) => middlewareMarks(each, this.routing)),
      rule,
    );
  }

  #flagged(marks: Mark[], { decides, doubtful }: RouterCall): Mark[] {
    return marks.map((mark) => ({
      ...mark,
      doubtful: mark.doubtful ?? doubtful,
      runs: decides ? 'decides' : mark.runs,
    }));
  }

  /** Makes a router the first parameter of a function. */
  #give(node: Node, { method }: Handler, pack: Pack): void {
    if (!method) return;
    this.#values.bodies.set(method.symbol.id, pack);
    this.routing.routers.flow(node, NODES.parameter({ function: method.symbol.id, index: 0 }));
  }

  #use(expression: Expression | Call | undefined, { scope }: Pick<Scoped, 'scope'>): Node {
    const node = this.#values.nodeOf(expression, scope);
    this.#used.add(node);
    return node;
  }
}

function isNamedAsPath(expression: Expression): boolean {
  return is(expression, 'name') && PATH_NAME.test(expression.name);
}
