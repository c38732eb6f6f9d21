import type { Facts } from '../../contract/links.ts';
import { DEFAULT_EXPORT, type Route, specifierOf, STEP } from '../../contract/references.ts';
import { findScript } from './ecmascript-paths.ts';
import { findPythonModule } from './python-paths.ts';
import { type Entry, type ModuleSurface, type SymbolTable, tableOf } from './symbol-table.ts';

/** A module as `importer` names it. A Python package without `__init__.py` has no table, and still has submodules. */
interface Module {
  specifier: string;
  importer: SymbolTable;
  table: SymbolTable | undefined;
}

export interface Target {
  table: SymbolTable;
  symbol: string;
  entry: Entry;
  /** The symbol is a class, and this is one of its instances, or stands for its bases. */
  as?: 'instance' | 'base';
}

type Found = Module | Target | undefined;

/** These bound the work on one module, however the others refer to each other. Past them, calls get no link. */
const MOST_LOOKUPS = 300_000;
const DEEPEST = 40;

const tables = new WeakMap<object, SymbolTable>();

export const isClass = ({ definitions }: Entry) => definitions.some(({ bases }) => bases);

/** Follows routes from one module, through imports, aliases, declared types and base classes. */
export class Resolver {
  private readonly modules = new Map<string, Module>();
  private readonly callees = new Map<Route, Target | undefined>();
  /** The look-ups under way. One that meets itself again finds nothing. */
  private readonly open = new Set<string>();
  private lookups = 0;

  constructor(
    private readonly home: SymbolTable,
    private readonly facts: Facts,
  ) {}

  pathOf(specifier: string): string | undefined {
    return this.module(specifier, this.home).table?.path;
  }

  /** The function, class or variable that is called at the end of a route. */
  callee(route: Route): Target | undefined {
    if (!this.callees.has(route)) {
      const target = this.called(this.follow(route, this.home));
      this.callees.set(route, this.lookups > MOST_LOOKUPS ? undefined : target);
    }
    return this.callees.get(route);
  }

  /** The constructor of a class, which it may inherit. */
  constructorOf(type: Target): Target | undefined {
    return this.called(this.member(type, type.table.system === 'python' ? '__init__' : 'constructor'));
  }

  private called(found: Found): Target | undefined {
    const target = found && 'specifier' in found ? this.member(found, DEFAULT_EXPORT) : found;
    if (!target || 'specifier' in target || target.as === 'instance') return undefined;
    return target.as === 'base' ? this.basesOf(target)[0] : target;
  }

  private follow(route: Route, table: SymbolTable): Found {
    const [first = '', ...steps] = route.split('.');
    const specifier = specifierOf(first);
    let found = specifier === undefined ? this.global(first, table) : this.module(specifier, table);
    for (const step of steps) found &&= this.step(found, step);
    return found;
  }

  private step(found: Module | Target, step: string): Found {
    if (step !== STEP.call && step !== STEP.instance && step !== STEP.base) return this.member(found, step);
    if ('as' in found && found.as === 'base') return found;
    const target = this.called(found);
    if (!target) return undefined;
    if (step === STEP.base) return { ...target, as: 'base' };
    if (step === STEP.instance || (isClass(target.entry) && target.entry.signatures.length === 0))
      return { ...target, as: 'instance' };
    return this.resultOf(target);
  }

  private resultOf({ table, symbol, entry }: Target): Found {
    return this.agreed(
      `${table.path}(${symbol}`,
      entry.signatures.map(({ gives }) => gives),
      table,
    );
  }

  private global(name: string, table: SymbolTable): Found {
    return table.entries.has(name) || table.system === 'ecmascript'
      ? this.symbol(name, table)
      : this.passedOn(name, table);
  }

  /** Looks through a name that only stands for something else, as an import does. */
  private symbol(symbol: string, table: SymbolTable): Found {
    const entry = table.entries.get(symbol);
    if (!entry) return undefined;
    const target = { table, symbol, entry };
    const variables = entry.definitions.filter(({ bases }) => !bases);
    const isImported = variables.some(
      ({ value }) => value && specifierOf(value) !== undefined && !value.endsWith(STEP.call),
    );
    if (entry.signatures.length > 0 || isClass(entry)) return isImported ? undefined : target;
    // A field's declaration outranks what its methods assign to it.
    const declared = symbol.includes('.') ? variables.filter(({ inBody }) => !inBody) : [];
    const values = (declared.length > 0 ? declared : variables).map(({ value }) => value);
    return this.agreed(`${table.path}=${symbol}`, values, table) ?? (isImported ? undefined : target);
  }

  private member(found: Module | Target, name: string): Found {
    if ('specifier' in found) return this.exported(found, name);
    const own = found.as === 'base' ? undefined : `${found.symbol}.${name}`;
    if (own !== undefined && found.table.entries.has(own)) {
      const member = this.symbol(own, found.table);
      return member && 'entry' in member && member.entry.signatures.some(({ getter }) => getter)
        ? this.resultOf(member)
        : member;
    }
    if (found.as !== 'base' && found.entry.signatures.length === 0 && !isClass(found.entry)) return undefined;
    return this.once(`${found.table.path}^${found.symbol}.${name}`, () => {
      for (const base of this.basesOf(found)) {
        const inherited = this.member(base, name);
        if (inherited) return inherited;
      }
      return undefined;
    });
  }

  private basesOf({ table, entry }: Target): Target[] {
    const routes = entry.definitions.flatMap(({ bases }) => bases ?? []);
    return routes.flatMap(
      (route) => this.called(this.once(`${table.path}:${route}`, () => this.follow(route, table))) ?? [],
    );
  }

  private exported(module: Module, name: string): Found {
    const { table, specifier, importer } = module;
    const found = table && this.nameIn(table, name);
    if (found) return found;
    if (importer.system === 'python') {
      const submodule = this.module(
        specifier.endsWith('.') ? specifier + name : `${specifier}.${name}`,
        importer,
      );
      return submodule.table || !table ? submodule : undefined;
    }
    // What CommonJS assigns to `module.exports` is the module itself.
    if (!table?.exports.has(DEFAULT_EXPORT)) return undefined;
    const whole = name === DEFAULT_EXPORT ? undefined : this.nameIn(table, DEFAULT_EXPORT);
    return whole && 'entry' in whole ? this.member(whole, name) : undefined;
  }

  private nameIn(table: SymbolTable, name: string): Found {
    if (table.system === 'python') return this.global(name, table);
    const route = table.exports.get(name);
    if (route !== undefined) return this.agreed(`${table.path}>${name}`, [route], table);
    return name === DEFAULT_EXPORT ? undefined : this.passedOn(name, table);
  }

  private passedOn(name: string, table: SymbolTable): Found {
    if (table.wildcards.length === 0) return undefined;
    return this.once(`${table.path}*${name}`, () => {
      this.lookups += table.wildcards.length;
      const sources = table.wildcards.flatMap((specifier) => this.module(specifier, table).table ?? []);
      return sole(sources.map((source) => this.nameIn(source, name)).filter(Boolean));
    });
  }

  private agreed(key: string, routes: (Route | undefined)[], table: SymbolTable): Found {
    return this.once(key, () =>
      sole(
        [...new Set(routes)].map((route) => (route === undefined ? undefined : this.follow(route, table))),
      ),
    );
  }

  private once(key: string, find: () => Found): Found {
    if (this.open.has(key) || this.open.size > DEEPEST || ++this.lookups > MOST_LOOKUPS) return undefined;
    this.open.add(key);
    const found = find();
    this.open.delete(key);
    return found;
  }

  private module(specifier: string, importer: SymbolTable): Module {
    const key = `${importer.path}\n${specifier}`;
    const module = this.modules.get(key) ?? { specifier, importer, table: this.load(specifier, importer) };
    this.modules.set(key, module);
    return module;
  }

  private load(specifier: string, { path, system }: SymbolTable): SymbolTable | undefined {
    const found = (system === 'python' ? findPythonModule : findScript)(specifier, path, this.facts);
    if (!found) return undefined;
    const surface = found.value as ModuleSurface;
    const cached = tables.get(surface);
    const table = cached?.path === found.path ? cached : tableOf(found.path, system, surface);
    tables.set(surface, table);
    return table;
  }
}

/** The one thing that every candidate is. An ambiguous name leads nowhere. */
function sole(candidates: Found[]): Found {
  const identity = (found: Found) =>
    found && `${found.table?.path ?? ''}\n${'entry' in found ? `${found.symbol}\n${found.as ?? ''}` : ''}`;
  return new Set(candidates.map(identity)).size === 1 ? candidates[0] : undefined;
}
