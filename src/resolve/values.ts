import { only } from '../model/collections.ts';
import {
  type Argument,
  type Call,
  type Expression,
  PART,
  SHAPE,
  type SymbolModel,
} from '../model/file-model.ts';
import { has, isFunction, isType } from '../model/symbols.ts';
import { Evaluator } from './evaluator.ts';
import { isAbstract } from './facts.ts';
import type { LibraryEntry, Trait } from './library.ts';
import type { Remembered } from './lookups.ts';
import type { Program } from './program.ts';
import {
  bindingsOf,
  type Definition,
  isKnown,
  type Meaning,
  type Member,
  substitute,
  type Type,
  typesWithin,
  UNKNOWN,
  UNKNOWN_TYPE,
} from './types.ts';

/** The name of the method that indexes a type. */
export const INDEXER = '[]';

/** What declarations stand for, and what can be done with a value: take a member, index, await or call it. */
export class Values {
  readonly #held = new WeakMap<SymbolModel, Remembered<Meaning>>();
  readonly #signatures = new WeakMap<SymbolModel, Remembered<Type>>();

  constructor(private readonly program: Program) {}

  /** What a name means that was found to refer to `members`, the nearest first. */
  of(members: Member[]): Meaning {
    const [first] = members;
    if (!first) return UNKNOWN;
    const { symbol, owner } = first;
    const functions = members.filter((member) => isFunction(member.symbol));
    if (
      functions.length > 0 &&
      functions.length < members.length &&
      this.program.language(first).staticTypes
    ) {
      return { ...this.of(members.filter((member) => !functions.includes(member))), overloads: functions };
    }
    if (isFunction(symbol)) return { members: functions };
    if (isType(symbol)) {
      const open = this.program.declared(first);
      const type =
        open.arguments.length === 0 ? open : { ...open, arguments: open.arguments.map(() => UNKNOWN_TYPE) };
      if (symbol.kind !== 'object') return { members: [first], type, isType: true };
      if (!symbol.type) return { members: [first], type };
    }
    if (has(symbol, 'implied') && members.length > 1) {
      // A method that assigns to an inherited field declares no new one, but may tell more of its type.
      const [own, inherited] = [this.of([first]), this.of(members.slice(1))];
      return own.type?.symbol ? { ...inherited, type: own.type } : inherited;
    }
    const held = this.program.lookups.remember(this.#held, symbol, () => this.#heldBy(first)) ?? UNKNOWN;
    if (symbol.kind === 'alias' && !symbol.type && (held.members ?? held.module ?? held.external))
      return held;
    const { isType: namesType, module, origin } = held;
    const type = held.type && substitute(held.type, bindingsOf(owner));
    return { members: [first], type, module, origin, isType: namesType };
  }

  /** What `name` means after a dot. `typeArity` is given where a type is wanted. */
  member(of: Meaning, name: string, scope: Definition, typeArity?: number): Meaning {
    const { program } = this;
    if (of.module !== undefined)
      return program.resolver(scope).inModule(of.module, name, scope, typeArity) ?? UNKNOWN;
    const { typeValue } = program.language(scope).library;
    const type =
      typeValue && of.type?.name === typeValue && !program.language(scope).staticTypes
        ? of.type.arguments[0]
        : of.type;
    if (type?.name === SHAPE.union) {
      const options = type.arguments.map((each) => this.member({ type: each }, name, scope, typeArity));
      const [first, ...others] = options.filter(({ members }) => members);
      if (first) return { ...first, alternatives: others.flatMap(({ members }) => members?.[0] ?? []) };
      return options.find((option) => isKnown(option.type)) ?? this.#outside(of, name, scope);
    }
    if (isKnown(type)) {
      const members =
        typeArity === undefined
          ? program.hierarchy.membersNamed(type, name)
          : program.hierarchy.nestedTypes(type, name, typeArity);
      if (members.length > 0) return this.of(members);
      // The field of an anonymous type is no symbol, so it is no unresolved mention of one either.
      const field = type.fields?.get(name);
      if (field) return field.members || !field.type ? field : { ...field, external: true };
      const labelled = type.arguments.find(({ label }) => label === name);
      if (labelled) return { type: labelled, external: true };
    }
    const decorated =
      (!type || type.name === SHAPE.function) && of.members?.[0] && this.#decorated(of.members[0]);
    if (decorated) return this.member({ type: decorated }, name, scope, typeArity);
    return this.#outside(type === of.type ? of : { type }, name, scope);
  }

  /** A function's type, with its owner's type arguments applied. Where it declares no result, that is inferred. */
  signature(member: Member): Type {
    const { program } = this;
    const { parameters = [], type } = member.symbol;
    const open = program.lookups.remember(this.#signatures, member.symbol, () => {
      const { signature } = member.symbol;
      const given = signature && this.callable(program.type(signature, member), member)?.arguments;
      if (given && !type && isKnown(given.at(-1))) return { name: SHAPE.function, arguments: given };
      const types = parameters.map((each, index) =>
        each.type ? program.type(each.type, member) : (given?.[index] ?? UNKNOWN_TYPE),
      );
      const result = type
        ? program.type(type, member)
        : this.promised(member, new Evaluator(program).resultOf(member));
      return { name: SHAPE.function, arguments: [...types, result] };
    });
    return open
      ? substitute(open, bindingsOf(member.owner))
      : { name: SHAPE.function, arguments: [UNKNOWN_TYPE] };
  }

  /** What calling a function gives, whose `return` statements give `result`. */
  promised(definition: Definition, result: Meaning): Type {
    const type = this.typeOf(result) ?? UNKNOWN_TYPE;
    const { promise } = this.program.language(definition).library;
    if (!promise || !has(definition.symbol, 'async')) return type;
    return { name: promise, arguments: [this.trait(type, 'awaited', definition) ?? type] };
  }

  /** The type of a value, which for a named function is its signature. */
  typeOf({ type, members }: Meaning): Type | undefined {
    const first = members?.[0];
    return type ?? (first && isFunction(first.symbol) ? this.signature(first) : undefined);
  }

  /** The function that a value of this type can be called as: a delegate, or an interface with one method. */
  callable(type: Type | undefined, scope: Definition): Type | undefined {
    if (!type || type.name === SHAPE.function) return type;
    if (type.name === SHAPE.union)
      return type.arguments.map((each) => this.callable(each, scope)).find(Boolean);
    const { symbol } = type;
    if (symbol?.kind === 'delegate') return this.signature({ ...symbol.parts[0], owner: type });
    if (symbol?.kind === 'interface' && this.program.language(scope).staticTypes) {
      const method = only(
        this.program.hierarchy
          .members(type)
          .filter((each) => each.symbol.kind === 'method' && isAbstract(each)),
      );
      if (method) return this.signature(method);
    }
    return (
      this.trait(type, 'call', scope) ??
      this.program.hierarchy.bases(type).find(({ name }) => name === SHAPE.function)
    );
  }

  /** What a loop over a value gives, or what indexing it does. */
  element(type: Type | undefined, scope: Definition, index?: unknown): Type | undefined {
    if (!type) return undefined;
    const item = typeof index === 'number' ? type.fields?.get(String(index)) : undefined;
    if (item) return this.typeOf(item);
    if (type.name === SHAPE.tuple) return type.arguments[typeof index === 'number' ? index : 0];
    if (index === undefined) return this.trait(type, 'element', scope);
    const [indexer] = this.program.hierarchy.membersNamed(type, INDEXER);
    if (indexer) return this.signature(indexer).arguments.at(-1);
    const indexed = this.trait(type, 'indexed', scope) ?? this.trait(type, 'element', scope);
    return indexed?.name === SHAPE.tuple && !type.arguments.includes(indexed)
      ? this.element(indexed, scope, index)
      : indexed;
  }

  /** What a type's own method for a trait gives, or else the first thing that the library says of it or its ancestors. */
  trait(type: Type, trait: Trait, scope: Definition): Type | undefined {
    const { library } = this.program.language(scope);
    const names = type.symbol && library.traitMethods?.[trait]?.split(' ');
    const method = names?.flatMap((name) => this.program.hierarchy.membersNamed(type, name))[0];
    if (!method) return this.#fromLibrary(type, scope, (entry) => entry[trait]);
    const signature = this.signature(method);
    const result = signature.arguments.at(-1) ?? UNKNOWN_TYPE;
    if (trait === 'call') return signature;
    if (trait === 'element') return this.#fromLibrary(result, scope, (entry) => entry.element);
    return result.name === library.selfType || result.symbol?.id === method.owner?.symbol?.id ? type : result;
  }

  /** What `await` gives. A list is awaited item by item, as `Promise.all` does it. */
  awaited(type: Type, scope: Definition): Type | undefined {
    if (type.name !== SHAPE.array) return this.trait(type, 'awaited', scope);
    const awaitedItem = (item: Type) => this.trait(item, 'awaited', scope) ?? item;
    const items = [...(type.fields ?? [])].map(
      ([index, item]) => [index, { type: item.type && awaitedItem(item.type) }] as const,
    );
    return { ...type, arguments: type.arguments.map(awaitedItem), fields: new Map(items) };
  }

  /** The type that a `SHAPE.part` stands for. */
  part({ label, ...whole }: Type, scope: Definition): Type | undefined {
    if (label === PART.result) return this.callable(whole, scope)?.arguments.at(-1);
    if (label === PART.awaited) return this.awaited(whole, scope) ?? whole;
    return label === undefined
      ? this.element(whole, scope, null)
      : this.typeOf(this.member({ type: whole }, label, scope));
  }

  /** The type of a member that the library describes. */
  inLibrary(type: Type, name: string, scope: Definition): Type | undefined {
    return this.#fromLibrary(type, scope, (entry) => entry.members.get(name) ?? entry.members.get('*'));
  }

  /** A type and all that it is also: its ancestors, and theirs in the library. */
  views(type: Type, scope: Definition): Type[] {
    const { library } = this.program.language(scope);
    const views =
      type.name === SHAPE.union ? [...type.arguments] : [type, ...this.program.hierarchy.ancestors(type)];
    for (const view of views) {
      const entry = library.entry(view);
      if (entry?.base) views.push(substitute(entry.base, libraryBindings(entry, view)));
    }
    return views;
  }

  #fromLibrary(
    type: Type,
    scope: Definition,
    pick: (entry: LibraryEntry) => Type | undefined,
  ): Type | undefined {
    const { library } = this.program.language(scope);
    for (const view of this.views(type, scope)) {
      const entry = library.entry(view);
      const found = entry && pick(entry);
      if (found) return substitute(found, libraryBindings(entry, view).set('S', type));
    }
    return undefined;
  }

  /** The object that a function's outermost decorator puts in its place, as `@click.group()` does. */
  #decorated(definition: Definition): Type | undefined {
    const { program } = this;
    const { symbol } = definition;
    const [outermost] = symbol.annotations ?? [];
    if (!outermost || !isFunction(symbol) || program.language(definition).staticTypes) return undefined;
    const call = (callee: Expression, list: Argument[]): Call => ({
      kind: 'call',
      callee,
      at: 0,
      end: 0,
      arguments: list,
    });
    const decorator = outermost.arguments ? call(outermost.target, outermost.arguments) : outermost.target;
    const result = program.lookups.remember(this.#held, symbol, () =>
      new Evaluator(program).valueOf(call(decorator, [{ value: null }]), definition),
    );
    return result?.type?.symbol && result.type;
  }

  /** A member that the repository does not declare. */
  #outside(of: Meaning, name: string, scope: Definition): Meaning {
    const { library, staticTypes } = this.program.language(scope);
    const type = isKnown(of.type) ? of.type : undefined;
    const foreign = type && this.views(type, scope).find((view) => !view.symbol && !view.parameter);
    const path = of.origin ?? (foreign && (foreign.origin ?? foreign.name));
    const origin = path && `${path}.${name}`;
    const known = type && this.inLibrary(type, name, scope);
    const general = library.anywhere.get(name);
    const described = known ?? (general && substitute(general, new Map([['S', type ?? UNKNOWN_TYPE]])));
    if (known ?? (described && type)) return { type: described, origin, external: true };
    // Without static types, a package's value may well hold an object of the repository's.
    const isImported = of.origin !== undefined && of.external && !of.type;
    const isOutside = staticTypes
      ? (foreign ?? of.external)
      : isImported || (type && !type.symbol && (type.origin ?? library.entry(type)));
    if (!isOutside) return { type: described, origin };
    const holdsOwn =
      type &&
      typesWithin(type)
        .slice(1)
        .some(({ symbol, parameter }) => symbol ?? parameter);
    return {
      type: described ?? (holdsOwn || (type && !staticTypes) ? UNKNOWN_TYPE : undefined),
      origin,
      external: true,
    };
  }

  #heldBy(definition: Definition): Meaning {
    const { program } = this;
    const { kind, type, assigned } = definition.symbol;
    const value = assigned ?? definition.symbol.value;
    if (type) return { type: program.type(type, definition), ...(kind === 'alias' && { isType: true }) };
    const evaluator = new Evaluator(program);
    const held = value === undefined ? evaluator.resultOf(definition) : evaluator.valueOf(value, definition);
    return kind === 'alias' ? held : { ...held, type: this.typeOf(held) };
  }
}

function libraryBindings({ parameters }: LibraryEntry, type: Type): Map<string, Type> {
  return new Map(parameters.map((name, index) => [name, type.arguments[index] ?? UNKNOWN_TYPE]));
}
