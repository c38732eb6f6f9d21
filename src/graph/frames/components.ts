import type { Pack } from '../../contract/packs/pack.ts';
import { memo, only } from '../../model/collections.ts';
import type { SymbolId, SymbolModel } from '../../model/file-model.ts';
import type { Graph } from '../../model/graph.ts';
import { has } from '../../model/symbols.ts';
import { CONSTRUCTOR } from '../../resolve/facts.ts';
import type { Definition, Member, Type } from '../../resolve/types.ts';
import { matches } from '../packs/patterns.ts';
import type { Interpreter } from './interpreter.ts';

/** What a container that finds its classes by scanning gives to each of them. */
export class Components {
  readonly #injected = new Map<SymbolId, Type | undefined>();

  constructor(
    private readonly interpreter: Interpreter,
    private readonly graph: Graph,
    private readonly packsOf: (language: string) => Pack[],
  ) {}

  /** The class that the container gives to a field, where the field's type alone would allow several. */
  injectedInto(field: Member): Type | undefined {
    return memo(this.#injected, field.symbol.id, () => {
      const rules = this.packsOf(field.language).flatMap(({ components = [] }) => components);
      const [owner, written] = [field.owner, this.#definition(field.symbol.id)?.symbol];
      if (rules.length === 0 || !owner || !written || written.value !== undefined) return undefined;
      const { type } = this.interpreter.program.values.member({ type: owner }, written.name, field);
      if (type?.symbol?.kind === 'interface') return this.#onlyInProduct(type.symbol.id, owner, rules);
      const subclasses = type?.symbol?.kind === 'class' ? this.#below(type.symbol.id) : [];
      if (!type || subclasses.length === 0) return undefined;
      const [holder, declared] = [owner, type].map(({ symbol }) => this.#definition(symbol?.id));
      if (!holder || !declared || has(declared.symbol, 'abstract')) return undefined;
      // Among several that fit, the container takes the one that has the field's name.
      const isNamed = ({ symbol }: Definition) => symbol.name.toLowerCase() === written.name.toLowerCase();
      const parameters = (holder.symbol.members ?? [])
        .flatMap((member) => (member.kind === 'constructor' ? (member.parameters ?? []) : []))
        .filter((parameter) => parameter.type?.name === written.type?.name);
      const choosers = [written, ...parameters, declared.symbol, ...subclasses.map(({ symbol }) => symbol)];
      const isScanned = rules.some(
        ({ annotation, unless }) =>
          [holder, declared].every(({ symbol }) => isMarked(symbol, annotation)) &&
          !choosers.some((each) => isMarked(each, unless)),
      );
      const isChosen = isScanned && !subclasses.some(isNamed);
      // Code that makes the holder, or a subclass of it, may pass anything.
      const isGiven = () => this.#below(holder.symbol.id).length > 0 || this.#isConstructed(owner);
      return isChosen && !isGiven() ? type : undefined;
    });
  }

  /** An interface's one implementation, where the container makes each of the others only for tests. */
  #onlyInProduct(contract: SymbolId, owner: Type, rules: NonNullable<Pack['components']>): Type | undefined {
    const all = this.#below(contract);
    const isForTests = ({ symbol: { annotations = [] } }: Definition) =>
      annotations.some(
        ({ name, arguments: list = [] }) =>
          list.length > 0 &&
          rules.some(({ testOnly }) =>
            list.every(
              ({ value }) => typeof value === 'string' && testOnly && matches(testOnly, `${name}(${value})`),
            ),
          ),
      );
    const chosen = all.length > 1 ? only(all.filter((each) => !isForTests(each))) : undefined;
    return chosen && !this.#isConstructed(owner) ? this.interpreter.program.declared(chosen) : undefined;
  }

  #isConstructed(type: Type): boolean {
    const { graph } = this;
    const constructors = this.interpreter.program.hierarchy.members(type, CONSTRUCTOR);
    return [type, ...constructors]
      .flatMap(({ symbol }) => (symbol ? graph.edgesTo(symbol.id) : []))
      .some(({ kind, from }) => kind === 'calls' && !graph.symbol(from)?.test);
  }

  #below(id: SymbolId): Definition[] {
    const found = new Set([id]);
    for (const each of found)
      for (const { from } of this.graph.inheritorsOf(each))
        if (!this.graph.symbol(from)?.test) found.add(from);
    return [...found].slice(1).flatMap((each) => this.#definition(each) ?? []);
  }

  #definition(id: SymbolId | undefined): Definition | undefined {
    const symbol = id === undefined ? undefined : this.graph.symbol(id);
    return symbol && this.interpreter.bodies.definition(symbol.id, symbol.path);
  }
}

function isMarked({ annotations = [] }: Pick<SymbolModel, 'annotations'>, pattern: string): boolean {
  return annotations.some(({ name }) => matches(pattern, name));
}
