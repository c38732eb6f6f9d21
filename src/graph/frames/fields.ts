import { memo, uniqueBy } from '../../model/collections.ts';
import { calleeOf, dottedName, is, isBlank } from '../../model/expressions.ts';
import { SUPER, type SymbolModel, THIS } from '../../model/file-model.ts';
import type { Edge, Graph, GraphSymbol, Located } from '../../model/graph.ts';
import { familyOf } from '../../model/language-families.ts';
import { has, isFunction } from '../../model/symbols.ts';
import { CONSTRUCTOR } from '../../resolve/facts.ts';
import { bindingsOf, type Definition, type Member, type Type } from '../../resolve/types.ts';
import type { Activation } from './activation.ts';
import { parameterValue } from './arguments.ts';
import { isUntouched } from './escapes.ts';
import type { Interpreter } from './interpreter.ts';
import { asDeclared } from './presence.ts';
import { ANYTHING, literal, type Option, union, type Value } from './values.ts';

type Instance = Extract<Option, { kind: 'object' }>;

/** Longer than any real chain of constructors. It ends one that calls itself. */
const MAX_CONSTRUCTORS = 12;

/** What fields, properties and a module's variables hold. */
export class Fields {
  readonly #assigners = new Map<number, Located<GraphSymbol>[]>();

  constructor(
    private readonly interpreter: Interpreter,
    private readonly graph: Graph,
  ) {}

  /** `declared` is the member that the static types lead to. */
  read(on: Value, name: string, declared: Member | undefined, scope: Definition): Value {
    const { interpreter } = this;
    return union(
      on.map((option) => {
        if (option.kind === 'record') return this.#inRecord(option, name, declared, scope);
        const member = this.#twinOf(interpreter.memberOf(option, name, declared), scope);
        if (!member) return ANYTHING;
        const tested = option.kind === 'object' && option.tested?.find((each) => each.name === name);
        if (tested && this.#isConstant(member)) return tested.value;
        const value = interpreter.deeper(() => this.#valueOf(member, option));
        if (option.kind !== 'object') return value;
        // The object's type arguments may say more than the declaration does.
        const { type } = interpreter.program.values.member({ type: option.type }, name, scope);
        const { typeValue } = interpreter.program.language(scope).library;
        const [argument] = type && type.name === typeValue ? type.arguments : [];
        const isBound = argument?.symbol && member.symbol.type?.arguments?.[0]?.name !== argument.name;
        const typed = interpreter.typed(value, isBound ? { type: argument, isType: true } : { type }, scope);
        return asDeclared(typed, member, interpreter);
      }),
    );
  }

  /** The assignments to a name that lead nowhere, in the languages that can reach the file at `path`. */
  unresolvedAssignments(name: string, path: string): Located<Edge>[] {
    const family = (file: string) => familyOf(this.graph.languageOf(file) ?? '');
    return this.graph.unresolved(name).filter((edge) => edge.assigns && family(edge.path) === family(path));
  }

  /** Without static types, a class inherits its constructor. */
  inheritedConstructor(type: Type): Member | undefined {
    const [first] = this.interpreter.program.hierarchy.membersNamed(type, CONSTRUCTOR);
    return first && !this.interpreter.program.language(first).staticTypes ? first : undefined;
  }

  /** The type parameters of `owner` that its constructor was given classes for, as in `model: type[M]`. */
  classesGiven(object: Instance, owner: Type): Map<string, Type> {
    const found = new Map<string, Type>();
    const open = bindingsOf(owner);
    for (const frame of open.size > 0 && object.made ? this.#constructors(object) : []) {
      const { symbol, parent } = frame.body.definition;
      for (const parameter of parent?.symbol.id === owner.symbol?.id ? (symbol.parameters ?? []) : []) {
        const { name, arguments: [{ name: bound = '' } = {}] = [] } = parameter.type ?? {};
        const [given, other] = parameterValue(parameter, frame);
        if (name === frame.language.library.typeValue && open.has(bound) && given?.kind === 'class' && !other)
          found.set(bound, given.type);
      }
    }
    return found;
  }

  /** A literal's field keeps its value where no code assigns to it, or to an unresolved one of its name. */
  #inRecord(
    { fields, fixed }: Option & { kind: 'record' },
    name: string,
    declared: Member | undefined,
    scope: Definition,
  ): Value {
    const value = fields.find((each) => each.name === name)?.value;
    if (fixed ?? scope.language !== 'typescript') return (fixed && value) ?? ANYTHING;
    if (!declared) return (this.unresolvedAssignments(name, scope.path).length === 0 && value) || ANYTHING;
    const isKept = !isFunction(declared.symbol) && this.#assignersOf(declared).length === 0;
    return isKept ? (value ?? literal(null)) : ANYTHING;
  }

  /** Where a constructor's parameter has a property's name, the name means the parameter only in initial values. */
  #twinOf(member: Member | undefined, scope: Definition): Member | undefined {
    if (member?.language !== 'kotlin' || !member.owner || isFunction(member.symbol)) return member;
    const isInitial = scope.symbol.value !== undefined && scope.parent?.symbol.id === member.owner.symbol?.id;
    const twins = this.interpreter.program.hierarchy.members(member.owner, member.symbol.name);
    return twins.find(({ symbol }) => !isFunction(symbol) && has(symbol, 'primary') === isInitial) ?? member;
  }

  #valueOf(member: Member, on: Option): Value {
    const { interpreter } = this;
    const { symbol, owner } = member;
    if (isFunction(symbol)) return [{ kind: 'function', definition: member, self: [on] }];
    if (owner && this.#isEnum(owner) && on.kind !== 'object' && symbol.kind === 'field')
      return [{ kind: 'enum', member: symbol.id }];
    const written = interpreter.bodies.definition(symbol.id, member.path)?.symbol;
    const inputs = interpreter.inputs.of({ self: [on], setting: false });
    if (written?.body) return interpreter.resultOf(member, inputs);

    const held = on.kind === 'object' && on.made ? undefined : interpreter.holdings.of(member);
    if (held) return held;
    const assigners = this.#assignersOf(member);
    const injected =
      assigners.every(({ kind }) => kind === 'constructor') && interpreter.components.injectedInto(member);
    if (injected && !(on.kind === 'object' && on.made))
      return [{ kind: 'object', type: injected, exact: true }];
    const frames = on.kind === 'object' && !has(symbol, 'static') ? this.#constructors(on) : [];
    const values = on.kind === 'object' ? this.#setBy(on, frames, written ?? symbol) : [];
    const isMade = on.kind === 'object' && on.made !== undefined;
    const isPlain =
      written?.value !== undefined && (typeof written.value !== 'object' || isBlank(written.value));
    const isInDoubt = assigners.length > 0 || (isPlain && values.length === 0);
    if (isInDoubt && on.kind === 'object' && this.#isKept(on, member)) {
      if (values.length > 0) return union(values);
      const start = interpreter.activation(symbol.id, member.path, inputs);
      return isPlain && start
        ? start.valueOf(start.body.definition.symbol.value ?? null)
        : interpreter.resultOf(member, inputs);
    }
    // An object that was made elsewhere may have been filled by a package, so its initial values say little.
    if (owner && !has(symbol, 'static') && !has(symbol, 'const') && !isMade) values.push(ANYTHING);
    if (values.length === 0 || !isMade)
      values.push(written?.value === undefined ? ANYTHING : interpreter.resultOf(member, inputs));
    const isChanged = assigners.some(({ kind, parent }) => {
      const isOwn = frames.some(({ body }) => body.definition.parent?.symbol.id === parent);
      return kind !== 'constructor' || !(isOwn || isMade);
    });
    return union(isChanged ? [...values, ANYTHING] : values);
  }

  /** Whether a field of a data class, which has no constructor, has only the value that it was made with. */
  #isKept({ type, made }: Instance, field: Member): boolean {
    if (!made?.inputs.whole || made.constructor || has(field.symbol, 'static')) return false;
    const { interpreter } = this;
    const { hierarchy } = interpreter.program;
    const classes = [type, ...hierarchy.ancestors(type)].flatMap(({ symbol }) => symbol?.id ?? []);
    const listed = [...made.fields, ...made.inputs.arguments];
    return (
      listed.every(({ name }) => name !== undefined && hierarchy.membersNamed(type, name).length > 0) &&
      !this.#assignersOf(field).some(({ parent }) => parent !== undefined && classes.includes(parent)) &&
      isUntouched(made, field.symbol.name, interpreter)
    );
  }

  /** What an object's initialiser and constructors put in a field. */
  #setBy({ made }: Instance, frames: Activation[], { id, name }: SymbolModel): Value[] {
    // A named argument that no constructor declares sets the field of its name, as with a data class.
    const isDeclared = made?.constructor?.symbol.parameters?.some((each) => each.name === name);
    const listed = [...(made?.fields ?? []), ...(isDeclared ? [] : (made?.inputs.arguments ?? []))];
    const given = listed.find((each) => each.name === name);
    if (given) return [given.value];
    return frames.flatMap((frame) => {
      const { assignments, definition } = frame.body;
      const own = assignments.filter(
        ({ target }) => is(target, 'name') && target.name === name && !frame.meaningOf(target).local,
      );
      // A parameter may declare the field, as those of a record do.
      const parameter = definition.symbol.parameters?.find((each) => each.name === name);
      const isDeclaring =
        parameter &&
        definition.parent?.symbol.members?.some(
          (each) => each.id === id && each.at >= definition.symbol.start && each.at < definition.symbol.end,
        );
      const isSkipped = ({ target }: (typeof own)[number]) => is(target, 'name') && frame.skips(target.at);
      const isConditional = ({ target }: (typeof own)[number]) =>
        is(target, 'name') &&
        frame.body.conditionals.some(({ start, end }) => start <= target.at && target.at < end);
      const live = own.filter((each) => !isSkipped(each));
      return [
        ...(isDeclaring ? [parameterValue(parameter, frame)] : []),
        ...live.map(({ value }) => frame.stored(value)),
        ...(live.length > 0 && live.every(isConditional) ? [ANYTHING] : []),
      ];
    });
  }

  /** The constructors that ran for an object. For one that was made elsewhere, each of its class's. */
  #constructors(object: Instance): Activation[] {
    const { interpreter } = this;
    const { type, made } = object;
    const all = made
      ? [made.constructor ?? []].flat()
      : interpreter.program.hierarchy.membersNamed(type, CONSTRUCTOR);
    const inputs = interpreter.inputs.of({ ...made?.inputs, self: [object] });
    const frames = all.flatMap(({ symbol, path }) => interpreter.activation(symbol.id, path, inputs) ?? []);
    for (const frame of made ? frames : []) {
      for (const [call, { method }] of frames.length < MAX_CONSTRUCTORS ? frame.body.resolved.calls : []) {
        const name = calleeOf(call);
        const isChained = [SUPER, THIS].includes(dottedName(name?.of ?? name) ?? '');
        if (method?.symbol.kind !== 'constructor' || !isChained) continue;
        const next = interpreter.activation(method.symbol.id, method.path, frame.inputsOf(call, [object]));
        if (next) frames.push(next);
      }
    }
    return frames;
  }

  /** The code, tests aside, that assigns to a field, or to something of its name that could not be resolved. */
  #assignersOf({ symbol: { id, name }, path }: Member): Located<GraphSymbol>[] {
    const { graph } = this;
    return memo(this.#assigners, id, () => {
      const edges = [
        ...graph.edgesTo(id).filter(({ assigns }) => assigns),
        ...this.unresolvedAssignments(name, path),
      ];
      return uniqueBy(edges, ({ from }) => from)
        .flatMap(({ from }) => graph.symbol(from) ?? [])
        .filter(({ test }) => !test);
    });
  }

  #isConstant(field: Member): boolean {
    const written = this.interpreter.bodies.definition(field.symbol.id, field.path)?.symbol;
    return (
      written !== undefined &&
      !written.body &&
      this.#assignersOf(field).every(({ kind }) => kind === 'constructor')
    );
  }

  #isEnum(type: Type): boolean {
    const { hierarchy } = this.interpreter.program;
    return (
      type.symbol?.kind === 'enum' ||
      hierarchy.ancestors(type).some(({ name, symbol }) => !symbol && /^(?:Int|Str)?Enum$/.test(name))
    );
  }
}
