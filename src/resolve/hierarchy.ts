import { memo, uniqueBy } from '../model/collections.ts';
import { SHAPE, type SymbolModel } from '../model/file-model.ts';
import { isType, spelling } from '../model/symbols.ts';
import { CONSTRUCTOR, membersKeyOf } from './facts.ts';
import type { Remembered } from './lookups.ts';
import type { Program } from './program.ts';
import {
  bindingsOf,
  type Definition,
  identityOf,
  isLocal,
  type Member,
  openType,
  substitute,
  type Type,
  type TypeSymbol,
} from './types.ts';

/** Far above real code. It stops a generated or cyclic hierarchy from growing without end. */
const MAX_ANCESTORS = 200;

/** What types derive from, and the members that they declare or inherit. */
export class Hierarchy {
  readonly #bases = new WeakMap<TypeSymbol, Remembered<Type[]>>();
  readonly #ancestors = new WeakMap<TypeSymbol, Remembered<Type[]>>();
  readonly #named = new WeakMap<TypeSymbol, Map<string, Remembered<Member[]>>>();
  readonly #layouts = new WeakMap<TypeSymbol, { key: string; parts: Map<string, Definition> }>();

  constructor(private readonly program: Program) {}

  /** The types in the base lists of all of a type's parts, or the bounds of a type parameter. */
  bases(type: Type): Type[] {
    const { program } = this;
    const { symbol, parameter } = type;
    const scope = parameter?.scope;
    if (scope) return parameter.declared.bounds?.map((bound) => program.type(bound, scope)) ?? [];
    if (!symbol) return [];
    // A base that each part repeats is resolved once, or every part would depend on the imports of all the others.
    const open = program.lookups.remember(this.#bases, symbol, () => {
      const written = symbol.parts.flatMap(
        (part) => part.symbol.bases?.map((base) => ({ base, part })) ?? [],
      );
      const distinct = symbol.parts.length > 1 ? uniqueBy(written, ({ base }) => spelling(base)) : written;
      return distinct.map(({ base, part }) => program.type(base, baseScope(part)));
    });
    return closed(open ?? [], type);
  }

  /** All base classes, nearest first, and then all interfaces. Those from packages are included. */
  ancestors(type: Type): Type[] {
    const { symbol } = type;
    if (!symbol) return type.parameter ? this.#collect(type) : [];
    const open = this.program.lookups.remember(this.#ancestors, symbol, () =>
      this.#collect(openType(symbol)),
    );
    return closed(open ?? [], type);
  }

  /** A type and its base classes, nearest first. */
  lineage(type: Type): Type[] {
    return [type, ...this.ancestors(type).filter((ancestor) => !isInterface(ancestor))];
  }

  /** What a type itself declares, or only the members of one name. */
  members(owner: Type, name?: string): Member[] {
    if (!owner.symbol) return [];
    const [first] = owner.symbol.parts;
    if (isLocal(first)) {
      const isWanted = (symbol: SymbolModel) =>
        name === undefined || name === (symbol.kind === 'constructor' ? CONSTRUCTOR : symbol.name);
      return (first.symbol.members ?? [])
        .filter(isWanted)
        .map((symbol) => this.#member(symbol, first.path, first, owner));
    }
    const { key, parts } = this.#layoutOf(owner.symbol);
    const facts = this.program.lookups.find(key, name);
    if (facts.length === 0) return [];
    return facts.flatMap((fact) => {
      const symbol = fact.value as SymbolModel;
      const isRepeated = name === undefined && symbol.kind === 'constructor' && fact.name !== CONSTRUCTOR;
      // Another project may have a type of the same full name.
      const part = parts.get(fact.path) ?? (symbol.receiver && first);
      return part && !isRepeated ? [this.#member(symbol, fact.path, part, owner)] : [];
    });
  }

  /** The members of this name that a type declares or inherits, nearest first. */
  membersNamed(type: Type, name: string): Member[] {
    const { symbol } = type;
    const within = (owner: Type) =>
      this.members(owner, name).concat(...this.ancestors(owner).map((each) => this.members(each, name)));
    if (type.name === SHAPE.union) return type.arguments.flatMap((each) => this.membersNamed(each, name));
    if (!symbol) return type.parameter ? within(type) : [];
    const table = memo(this.#named, symbol, () => new Map<string, Remembered<Member[]>>());
    const open = this.program.lookups.remember(table, name, () => within(openType(symbol))) ?? [];
    const bindings = bindingsOf(type);
    if (bindings.size === 0) return open;
    return open.map((member) => ({ ...member, owner: member.owner && substitute(member.owner, bindings) }));
  }

  nestedTypes(type: Type, name: string, arity: number): Member[] {
    const types = this.membersNamed(type, name).filter(
      ({ symbol }) => isType(symbol) || symbol.kind === 'alias',
    );
    const fitting = types.find(({ symbol }) => (symbol.typeParameters?.length ?? 0) === arity) ?? types[0];
    return fitting ? [fitting] : [];
  }

  #collect(type: Type): Type[] {
    const found = [type];
    const seen = new Set([identityOf(type)]);
    for (const next of found) {
      const bases = next.name === SHAPE.union ? next.arguments : this.bases(next);
      for (const base of found.length > MAX_ANCESTORS ? [] : bases) {
        const isSelf = base.symbol !== undefined && base.symbol.id === type.symbol?.id;
        if (!isSelf && seen.size < seen.add(identityOf(base)).size) found.push(base);
      }
    }
    const ancestors = found.slice(1);
    return [...ancestors.filter((each) => !isInterface(each)), ...ancestors.filter(isInterface)];
  }

  #layoutOf(symbol: TypeSymbol) {
    return memo(this.#layouts, symbol, () => ({
      key: membersKeyOf(symbol.parts[0], this.program.language(symbol.parts[0])),
      parts: new Map(symbol.parts.map((part) => [part.path, part])),
    }));
  }

  /** A Go method is in no type's scope, and may be in another file than its type. */
  #member(symbol: SymbolModel, path: string, part: Definition, owner: Type): Member {
    const parent = symbol.receiver && !this.program.language(part).implicitThis ? undefined : part;
    return { path, language: part.language, symbol, parent, owner };
  }
}

/** Of a type from a package only the name is known, so the naming convention of .NET decides. */
export function isInterface(type: Type): boolean {
  return type.symbol ? type.symbol.kind === 'interface' : /^I(?!O\p{Lu})\p{Lu}/u.test(type.name);
}

/** A base list sees its type's parameters, but not the members that the type has yet to inherit. */
export function baseScope(part: Definition): Definition {
  return { ...part, symbol: { ...part.symbol, kind: 'alias' } };
}

function closed(open: Type[], type: Type): Type[] {
  const bindings = bindingsOf(type);
  return bindings.size === 0 ? open : open.map((each) => substitute(each, bindings));
}
