import type { Facts } from '../contract/links.ts';
import { memo } from '../model/collections.ts';
import { is, lastName } from '../model/expressions.ts';
import { SHAPE, type SymbolModel, type WrittenType } from '../model/file-model.ts';
import { has, isType } from '../model/symbols.ts';
import { fullNameOf } from './facts.ts';
import { Hierarchy } from './hierarchy.ts';
import type { Language, Resolver } from './language.ts';
import { Lookups, type Remembered } from './lookups.ts';
import {
  type Definition,
  definitionIn,
  EXTERNAL,
  isLocal,
  type Meaning,
  openType,
  substitute,
  type Type,
  typeParameter,
  UNKNOWN,
  UNKNOWN_TYPE,
} from './types.ts';
import { Values } from './values.ts';

/** Told of each name in a written type, and what it means. */
export type TypeObserver = (written: WrittenType, meaning: Meaning) => void;

/** All the code of a repository, as its facts describe it. It serves until a declared fact changes. */
export class Program {
  readonly lookups: Lookups;
  readonly hierarchy = new Hierarchy(this);
  readonly values = new Values(this);
  readonly #resolvers = new Map<string, Resolver>();
  readonly #names = new WeakMap<Definition, Map<string, Remembered<Meaning | undefined>>>();
  readonly #localTypes = new WeakMap<SymbolModel, Map<string, Definition>>();
  readonly #declared = new WeakMap<Definition, Remembered<Type>>();

  constructor(
    facts: Facts,
    private readonly languageOf: (id: string) => Language,
  ) {
    this.lookups = new Lookups(facts);
  }

  language({ language }: Definition): Language {
    return this.languageOf(language);
  }

  resolver(scope: Definition): Resolver {
    return memo(this.#resolvers, scope.language, () => this.language(scope).resolver(this));
  }

  /** The type that a definition declares, with its type parameters open. */
  declared(definition: Definition): Type {
    const type = this.lookups.remember(this.#declared, definition, () => {
      if (!isLocal(definition)) return openType(this.resolver(definition).typeSymbol(definition));
      const { id, name, kind } = definition.symbol;
      return openType({ id, name, kind, fullName: fullNameOf(definition), parts: [definition] });
    });
    return type ?? UNKNOWN_TYPE;
  }

  /** The type that `this` has in a scope. */
  enclosing(scope: Definition): Type | undefined {
    return isType(scope.symbol) ? this.declared(scope) : scope.parent && this.enclosing(scope.parent);
  }

  /** What a name that is no variable means in a scope. `typeArity` is given where a type is wanted. */
  lookUp(name: string, scope: Definition, typeArity?: number): Meaning | undefined {
    const { symbol, parent } = scope;
    const parameter = symbol.typeParameters?.find((each) => each.name === name);
    if (parameter) return { type: typeParameter(parameter, scope), isType: true };
    const local = typeArity === undefined || !symbol.body ? undefined : this.#localTypesOf(scope).get(name);
    if (local) return this.values.of([local]);
    if (parent && parent.symbol.kind !== 'file' && !isType(symbol))
      return this.lookUp(name, parent, typeArity);
    const table = memo(this.#names, scope, () => new Map());
    return this.lookups.remember(table, typeArity === undefined ? name : `${name}<${typeArity}`, () => {
      const member = isType(symbol) ? this.#inherited(name, scope, typeArity) : undefined;
      if (member) return member;
      return parent && parent.symbol.kind !== 'file'
        ? this.lookUp(name, parent, typeArity)
        : this.resolver(scope).global(name, scope, typeArity);
    });
  }

  type(written: WrittenType, scope: Definition, observe?: TypeObserver): Type {
    const value = written.name === SHAPE.typeOf ? written.arguments?.[0] : undefined;
    const items = value
      ? []
      : (written.arguments?.map((argument) => this.type(argument, scope, observe)) ?? []);
    const type = value
      ? this.#typeOfValue(value, scope, observe)
      : this.#apply(written, items, scope, observe);
    return written.label === undefined ? type : { ...type, label: written.label };
  }

  #typeOfValue(written: WrittenType, scope: Definition, observe?: TypeObserver): Type {
    const [first = '', ...rest] = written.name.split('.');
    const start = this.lookUp(first, scope) ?? UNKNOWN;
    const meaning = rest.reduce((of, name) => this.values.member(of, name, scope), start);
    observe?.(written, meaning);
    return this.values.typeOf(meaning) ?? UNKNOWN_TYPE;
  }

  #apply(written: WrittenType, items: Type[], scope: Definition, observe?: TypeObserver): Type {
    const { name } = written;
    const { library } = this.language(scope);
    if (library.dynamic.has(name)) return UNKNOWN_TYPE;
    if (name === SHAPE.part) return (items[0] && this.values.part(items[0], scope)) ?? UNKNOWN_TYPE;
    if (!/^[\p{L}_$]/u.test(name) || library.keywords.has(name)) return { name, arguments: items };
    const meaning = this.#named(name, scope, items.length);
    observe?.(written, meaning);
    const { type, members, origin, guess } = meaning;
    if (!type && items[0] && library.transparent.has(name)) return items[0];
    if (!type || guess)
      return {
        name: lastName(origin && this.language(scope).staticTypes ? origin : name),
        arguments: items,
        origin,
      };
    const alias = members?.[0]?.symbol;
    if (alias?.kind === 'alias' && alias.typeParameters) {
      const bindings = alias.typeParameters.map(
        ({ name }, index) => [name, items[index] ?? UNKNOWN_TYPE] as const,
      );
      return substitute(type, new Map(bindings));
    }
    return items.length > 0 ? { ...type, arguments: items } : type;
  }

  #localTypesOf(scope: Definition): Map<string, Definition> {
    return memo(this.#localTypes, scope.symbol, () => {
      const nested = scope.symbol.body?.filter((part) => is(part, 'nested')).map((part) => part.symbol) ?? [];
      const types = nested.filter((symbol) => isType(symbol) || symbol.kind === 'alias');
      return new Map(types.map((symbol) => [symbol.name, definitionIn(scope, symbol)]));
    });
  }

  #named(dotted: string, scope: Definition, arity: number): Meaning {
    if (!dotted.includes('.')) return this.lookUp(dotted, scope, arity) ?? UNKNOWN;
    const [first = '', ...rest] = dotted.split('.');
    let meaning = this.lookUp(first, scope, 0) ?? EXTERNAL;
    for (const [index, name] of rest.entries()) {
      meaning = this.values.member(meaning, name, scope, index === rest.length - 1 ? arity : 0);
    }
    return meaning;
  }

  #inherited(name: string, holder: Definition, typeArity: number | undefined): Meaning | undefined {
    if (!this.language(holder).implicitThis && !has(holder.symbol, 'namespace')) return undefined;
    // Few types are nested, and asking each base type for one costs more than asking whether there is any.
    const namesakes = typeArity === undefined ? undefined : this.resolver(holder).typesNamed?.(name);
    if (namesakes?.every(({ parts }) => !parts[0].parent)) return undefined;
    const type = this.declared(holder);
    const members =
      typeArity === undefined
        ? this.hierarchy.membersNamed(type, name)
        : this.hierarchy.nestedTypes(type, name, typeArity);
    if (members.length > 0) return this.values.of(members);
    const described = typeArity === undefined ? this.values.inLibrary(type, name, holder) : undefined;
    return described && { type: described, external: true };
  }
}
