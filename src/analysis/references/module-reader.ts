import type { Node } from 'web-tree-sitter';
import {
  type Callable,
  type Element,
  type Import,
  moduleStep,
  type Operand,
  type Parameter,
  type Route,
} from '../../contract/references.ts';
import { findLocal, type Local, type Scope, type Value } from './scope.ts';
import { instanceOf, type ParsedCode } from './syntax.ts';

/** Nothing nests this deep but generated code, where looking names up would take quadratic time. */
const DEEPEST = 100;

/** Each argument is matched against the parameters. */
const MOST_PARAMETERS = 255;

export type Visitors = Record<string, (node: Node, reader: ModuleReader) => void>;

/** An operand as it is written: a `name` may yet prove to be a parameter. */
export type WrittenOperand = Exclude<Operand, { parameter: string }> | { name: string };

export interface WrittenCall {
  at: number;
  callee: Route;
  scope: Scope;
  /** Reading arguments is dear, and few calls need them. */
  readOperands(): [place: number | string, operand: WrittenOperand][];
}

export interface WrittenDefinition {
  symbol: string;
  bases?: Value[];
  value?: Value;
  inBody?: true;
}

/** Gathers what a language's visitors find, in one pass. Names are looked up afterwards, since a use may come first. */
export class ModuleReader {
  readonly top: Scope = { kind: 'module', end: Infinity, prefix: '', locals: new Map() };
  readonly imports: Import[] = [];
  readonly wildcards: string[] = [];
  readonly exports: [name: string, value: Route][] = [];
  readonly elements: Element[] = [];
  readonly callables: Callable[] = [];
  readonly definitions: WrittenDefinition[] = [];
  readonly calls: WrittenCall[] = [];
  readonly results: { operand: WrittenOperand; scope: Scope }[] = [];
  /** By node id: what an outer node says of an inner one, which spares the dear look-up of a parent. */
  readonly notes = new Map<number, { name?: string; symbol?: string | undefined; decorators?: string[] }>();
  scope = this.top;
  private depth = 0;

  constructor(readonly code: ParsedCode) {}

  walk(visitors: Visitors): void {
    for (const node of this.code.root.descendantsOfType(Object.keys(visitors))) {
      while (this.scope.parent && node.startIndex >= this.scope.end) {
        this.scope = this.scope.parent;
        this.depth--;
      }
      // A keyword can have the type of the node that it begins, as `class` and `lambda` do.
      if (this.depth < DEEPEST && node.isNamed) visitors[node.type]?.(node, this);
    }
  }

  at(node: Node): number {
    return this.code.offset + node.startIndex;
  }

  here(route: Route | undefined): Value {
    return route === undefined ? undefined : { route, scope: this.scope };
  }

  fromTop(route: Route | undefined): Value {
    return route === undefined ? undefined : { route, scope: this.top };
  }

  /** The symbol of a name declared in the current scope, if other files can reach it. */
  symbolOf(name: string): string | undefined {
    return this.scope.prefix === undefined ? undefined : this.scope.prefix + name;
  }

  enter(node: Node, kind: Scope['kind'], symbol?: string): void {
    this.scope = {
      kind,
      parent: this.scope,
      end: node.endIndex,
      prefix: symbol && `${symbol}.`,
      locals: new Map(),
    };
    this.depth++;
  }

  /** Enters a function's body. Only a function with a name is recorded. */
  enterFunction(node: Node, parameters: Parameter[], callable?: Omit<Callable, 'at' | 'parameters'>): void {
    this.enter(node, 'function');
    if (callable)
      this.scope.callable =
        this.callables.push({
          at: this.at(node),
          parameters: parameters.slice(0, MOST_PARAMETERS),
          ...callable,
        }) - 1;
    const outer = this.scope.parent ?? this.top;
    for (const { name, type } of parameters) {
      const route = instanceOf(type);
      const declared = route === undefined ? undefined : { route, scope: outer };
      this.scope.locals.set(name, { declared, assigned: [undefined], parameterOf: this.scope.callable });
    }
  }

  /** Makes the name of a function or a class known in the current scope, and gives its symbol. */
  declareName(name: string): string | undefined {
    const symbol = this.symbolOf(name);
    if (this.scope.kind === 'function' || this.scope.kind === 'namespace')
      this.local(name).assigned.push(this.fromTop(symbol));
    return symbol;
  }

  /** Binds a variable, a field or an imported name. `assigned` is empty where it starts with no value. */
  bind(name: string, assigned: Value[], type?: string): void {
    const declared = this.here(instanceOf(type));
    if (this.scope.kind === 'function') {
      const local = this.local(name);
      local.declared ??= declared;
      local.assigned.push(...assigned);
      return;
    }
    const symbol = this.declareName(name);
    if (symbol !== undefined && (type || assigned.length > 0))
      this.definitions.push({ symbol, value: declared ?? assigned[0] });
  }

  /** Assigns to a name that an enclosing scope has declared. */
  assign(name: string, value: Value): void {
    const local = findLocal(name, this.scope);
    if (local) local.assigned.push(value);
    else this.definitions.push({ symbol: name, value, ...(this.scope !== this.top && { inBody: true }) });
  }

  /** Assigns to `this.x` or `self.x`. */
  assignField(receiver: string, name: string, value: Value): void {
    const self = findLocal(receiver, this.scope)?.declared;
    const owner = self?.scope === this.top ? /^(.+)\.#$/.exec(self.route)?.[1] : undefined;
    if (owner) this.definitions.push({ symbol: `${owner}.${name}`, value, inBody: true });
  }

  /** Gives `this`, `self` or `super` its meaning in the current function. */
  bindReceiver(name: string, route: Route | undefined): void {
    this.scope.locals.set(name, { declared: this.fromTop(route), assigned: [] });
  }

  /** Records an import, and gives the route to its module. */
  addImport(node: Node, module: string, names: string[] = []): Route {
    if (module) this.imports.push({ at: this.at(node), module, names: names.filter(Boolean) });
    return moduleStep(module);
  }

  addCall(node: Node, callee: Route | undefined, readOperands: WrittenCall['readOperands']): void {
    if (callee) this.calls.push({ at: this.at(node), callee, scope: this.scope, readOperands });
  }

  addResult(read: () => WrittenOperand | undefined): void {
    const callable = this.callables[this.scope.callable ?? -1];
    const operand = callable && callable.returns === undefined ? read() : undefined;
    if (operand) this.results.push({ operand, scope: this.scope });
  }

  private local(name: string): Local {
    const local = this.scope.locals.get(name) ?? { assigned: [] };
    this.scope.locals.set(name, local);
    return local;
  }
}
