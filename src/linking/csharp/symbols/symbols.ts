import type { Attribute, MemberSignature, TypeHeader } from '../../../contract/csharp-outline.ts';
import type { AnalysedFile, Facts } from '../../../contract/links.ts';
import { groupBy, memo, uniqueBy } from '../collections.ts';
import { findFacts } from '../fact-keys.ts';
import { genericNameOf, Names } from './names.ts';
import {
  type Bindings,
  bindingsOf,
  isInterface,
  type Member,
  openType,
  type Type,
  typeParameter,
  type TypePart,
  type TypeSymbol,
  typesWithin,
} from './types.ts';
import { lastName, parseType, type WrittenType } from './written-type.ts';

/** Far above real code. They stop a generated or cyclic hierarchy from growing without end. */
const MAX_ANCESTORS = 200;
const MAX_TYPE_SIZE = 64;

interface DeclaredMember {
  signature: MemberSignature;
  part: TypePart;
}

/** An attribute, and the scope in which its arguments are read. */
export interface Applied {
  attribute: Attribute;
  part: TypePart;
}

/**
 * The types of a repository, read through its facts. It remembers what it has read, so one serves a single
 * linking of a single file: only then is every read recorded.
 */
export class Symbols {
  readonly names: Names;
  readonly #resolved = new Map<TypeHeader, Map<string, TypeSymbol | undefined>>();
  readonly #ancestors = new Map<string, Type[]>();
  readonly #members = new Map<TypeSymbol, DeclaredMember[]>();
  readonly #membersByName = new Map<TypeSymbol, Map<string, DeclaredMember[]>>();

  /** The members of a file that `open` gives come from its outline, so they have bodies and places. */
  constructor(
    readonly facts: Facts,
    current?: AnalysedFile,
    readonly open = (path: string) => (path === current?.path ? current : undefined),
  ) {
    this.names = new Names(facts, current);
  }

  /** The type that `part` declares. */
  declared(part: TypePart): Type {
    return openType(this.names.symbolOf(part));
  }

  type(written: string, scope: TypePart, bindings?: Bindings): Type {
    return this.#resolve(parseType(written), scope, bindings);
  }

  /** The type of a field or property, or what a method returns. */
  typeOf({ signature, part, owner }: Member, bindings: Bindings = bindingsOf(owner)): Type {
    return this.type(signature.type ?? owner.name, part, bindings);
  }

  /** The types in the base lists of all of a type's parts. */
  bases(type: Type): Type[] {
    const bindings = bindingsOf(type);
    return (type.symbol?.parts ?? []).flatMap((part) =>
      (part.header.bases ?? []).map((base) => this.type(base, part, bindings)),
    );
  }

  /** All base classes, nearest first, and then all interfaces. */
  ancestors(type: Type): Type[] {
    if (!type.symbol) return [];
    return memo(this.#ancestors, identityOf(type), () => {
      const found = [type];
      const expanded = new Set<TypeSymbol>();
      for (const next of found) {
        if (!next.symbol || expanded.has(next.symbol) || found.length > MAX_ANCESTORS) continue;
        expanded.add(next.symbol);
        found.push(...this.bases(next).filter(({ symbol }) => symbol !== type.symbol));
      }
      const distinct = uniqueBy(found.slice(1), identityOf);
      return [...distinct.filter((base) => !isInterface(base)), ...distinct.filter(isInterface)];
    });
  }

  /** A type and its base classes, nearest first. */
  lineage(type: Type): Type[] {
    return [type, ...this.ancestors(type).filter((base) => !isInterface(base))];
  }

  /** The types that name `symbol` in their base lists. */
  subtypes(symbol: TypeSymbol): Type[] {
    const types = this.subtypesNamed(symbol.name);
    return types.filter((type) => this.bases(type).some((base) => base.symbol === symbol));
  }

  /** The types that have some type of this name in their base lists, even one from a package. */
  subtypesNamed(name: string): Type[] {
    const found = findFacts(this.facts, 'subtype', name);
    return uniqueBy(
      found.map(({ path, value }) => this.declared({ path, header: value })),
      ({ symbol }) => symbol,
    );
  }

  /** What a type itself declares. */
  members(owner: Type): Member[] {
    return owner.symbol ? this.#declaredMembers(owner.symbol).map((member) => ({ ...member, owner })) : [];
  }

  /** The members of this name that a type declares or inherits, nearest first. */
  membersNamed(type: Type, name: string): Member[] {
    const members: Member[] = [];
    for (const owner of isInterface(type) ? [type, ...this.ancestors(type)] : this.lineage(type)) {
      const { symbol } = owner;
      if (!symbol) continue;
      const byName = memo(this.#membersByName, symbol, () =>
        groupBy(this.#declaredMembers(symbol), ({ signature }) => signature.name),
      );
      for (const member of byName.get(name) ?? []) members.push({ ...member, owner });
    }
    return members;
  }

  /** The attributes on all of a type's parts. */
  attributes(type: Type): Applied[] {
    return (type.symbol?.parts ?? []).flatMap((part) => applied(part.header, part));
  }

  #declaredMembers(symbol: TypeSymbol): DeclaredMember[] {
    return memo(this.#members, symbol, () => {
      const name = genericNameOf(symbol.parts[0].header);
      return uniqueBy(symbol.parts, ({ path }) => path).flatMap((part) => {
        const types = this.open(part.path)?.analysis.csharp?.types;
        const lists: MemberSignature[][] =
          types
            ?.filter((type) => type.name === symbol.name && genericNameOf(type) === name)
            .map(({ members }) => members) ??
          findFacts(this.facts, 'members', name).flatMap(({ path, value }) =>
            path === part.path ? [value] : [],
          );
        return lists.flat().map((signature) => ({ signature, part }));
      });
    });
  }

  #resolve(written: WrittenType, scope: TypePart, bindings?: Bindings, inAlias = false): Type {
    const { name } = written;
    if (written.arguments.length === 0) {
      const bound = bindings?.get(name);
      if (bound) return typesWithin(bound).length > MAX_TYPE_SIZE ? typeParameter(name) : bound;
      if (scope.header.typeParameters?.includes(name)) return typeParameter(name);
      if (KEYWORDS.has(name)) return { name, arguments: [] };
    }
    let { arguments: items } = written;
    let target = name;
    // One alias cannot use another, so they form no cycle.
    const alias = inAlias ? undefined : this.names.alias(name, scope);
    if (alias !== undefined) {
      const expanded = parseType(alias);
      target = expanded.name;
      if (items.length === 0) items = expanded.arguments;
    }
    const known = memo(this.#resolved, scope.header, () => new Map<string, TypeSymbol | undefined>());
    const symbol = /^[[(]/.test(target)
      ? undefined
      : memo(known, `${target}\`${items.length}`, () => this.names.resolve(target, items.length, scope));
    return {
      name: lastName(target),
      arguments: items.map((item) =>
        this.#resolve(item, scope, bindings, inAlias || items !== written.arguments),
      ),
      symbol,
    };
  }
}

const KEYWORDS = new Set(
  'void var object dynamic string bool char byte short int uint long ulong float double decimal'.split(' '),
);

export function applied(declaration: { attributes?: Attribute[] }, part: TypePart): Applied[] {
  return (declaration.attributes ?? []).map((attribute) => ({ attribute, part }));
}

/** Equal for the same type with the same arguments. */
export function identityOf(type: Type): string {
  const name = type.symbol?.id ?? type.name;
  return type.arguments.length > 0 ? `${name}<${type.arguments.map(identityOf).join()}>` : name;
}
