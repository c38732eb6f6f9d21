import { dottedName, is, lastName } from '../model/expressions.ts';
import { type Argument, type Call, type Name, SHAPE, SUPER, THIS } from '../model/file-model.ts';
import { isFunction } from '../model/symbols.ts';
import type { Environment } from './environment.ts';
import type { Evaluator } from './evaluator.ts';
import { CONSTRUCTOR } from './facts.ts';
import { isOwn } from './observer.ts';
import { FIT, type Given, Overloads } from './overloads.ts';
import {
  bindingsOf,
  isKnown,
  type Meaning,
  type Member,
  substitute,
  type Type,
  typesWithin,
  UNKNOWN,
  UNKNOWN_TYPE,
} from './types.ts';

/** What a call turns out to call. */
interface Target {
  callee: Meaning;
  receiver?: Meaning | undefined;
  /** The type that is constructed. */
  made?: Type;
}

/** Chooses the function that a call means, infers its type arguments, and gives its result. */
export function evaluateCall(
  evaluator: Evaluator,
  call: Call,
  environment: Environment,
  expected?: Type,
): Meaning {
  return new CallEvaluation(evaluator, call, environment).run(expected);
}

class CallEvaluation {
  readonly #overloads: Overloads;
  readonly #arguments: Argument[];
  readonly #name: Name | undefined;
  readonly #written: Type[];
  #given: Given[] = [];

  constructor(
    private readonly evaluator: Evaluator,
    private readonly call: Call,
    private readonly environment: Environment,
  ) {
    const { scope } = environment;
    this.#overloads = new Overloads(evaluator.program, scope);
    this.#arguments = call.arguments ?? [];
    this.#name = is(call.callee, 'name') ? call.callee : undefined;
    this.#written = this.#name?.typeArguments?.map((written) => evaluator.type(written, scope)) ?? [];
  }

  run(expected: Type | undefined): Meaning {
    const named = this.#callee(expected);
    this.#given = this.#arguments.map((argument) => this.#early(argument));
    const target = this.#choose(named);
    const { result, typeArguments } = this.#apply(target, expected);
    this.#initialise(target, result);
    this.#report(target, typeArguments, named.callee);
    const { callee, made } = target;
    const origin = callee.origin && `${callee.origin}()`;
    if (result ?? !this.#isOpaque(callee)) return { type: result, origin };
    return made ? { type: made, origin } : { origin, external: true };
  }

  #callee(expected: Type | undefined): Target {
    const { evaluator, call, environment } = this;
    if (this.#name) {
      const { meaning, receiver } = evaluator.name(this.#name, environment);
      return { callee: this.#functionsNamed(this.#name, meaning, receiver), receiver };
    }
    const written = is(call.callee, 'type') ? call.callee.type : undefined;
    if (!written)
      return {
        callee:
          call.new && call.callee === null
            ? { type: expected }
            : evaluator.evaluate(call.callee, environment),
      };
    let named = UNKNOWN;
    const { scope } = environment;
    const type = evaluator.program.type(written, scope, (inner, meaning) => {
      if (inner === written) named = meaning;
      else
        evaluator.observer?.mention({
          kind: 'uses',
          scope,
          name: lastName(inner.name),
          at: inner.at,
          meaning,
        });
    });
    return { callee: { ...named, type, isType: true } };
  }

  /** Where methods have names of their own, as in Java, neither a field nor a variable hides one. */
  #functionsNamed(name: Name, meaning: Meaning, receiver: Meaning | undefined): Meaning {
    const { program } = this.evaluator;
    const { scope } = this.environment;
    const { staticTypes, uniqueNames } = program.language(scope);
    if (!staticTypes || uniqueNames) return meaning;
    const isData = meaning.local && !meaning.members && !program.values.callable(meaning.type, scope);
    const named = (isData && program.lookUp(name.name, scope)) || meaning;
    const members = named.overloads ?? named.members?.filter(({ symbol }) => isFunction(symbol));
    if (!members?.length) return meaning;
    return { members: receiver && !receiver.isType ? members : members.map(asStatic) };
  }

  /** Lambdas, and whatever else takes its type from its parameter, wait until the function is chosen. */
  #early({ name, value }: Argument): Given {
    if (is(value, 'nested') && isFunction(value.symbol))
      return { name, arity: value.symbol.parameters?.length ?? 0 };
    if (this.#waits(value)) return { name };
    const { program } = this.evaluator;
    const meaning = this.evaluator.evaluate(value, this.environment);
    const { type, isType } = meaning;
    const wrapper = program.language(this.environment.scope).library.typeValue;
    return {
      name,
      type: isType && type && wrapper ? { name: wrapper, arguments: [type] } : program.values.typeOf(meaning),
    };
  }

  #waits(value: Argument['value']): boolean {
    if (is(value, 'variable')) return !value.type;
    if (!is(value, 'call')) return is(value, 'object');
    // A function such as `Comparator.comparing` types its lambda by where its result goes.
    const { library, staticTypes } = this.evaluator.program.language(this.environment.scope);
    const hasLambda = staticTypes && value.arguments?.some((argument) => is(argument.value, 'nested'));
    return (
      value.callee === null || (hasLambda === true && library.functions.has(dottedName(value.callee) ?? ''))
    );
  }

  #choose(target: Target): Target {
    const { callee, receiver } = target;
    const { program } = this.evaluator;
    const isChained =
      this.#name?.of === undefined && (this.#name?.name === THIS || this.#name?.name === SUPER);
    if (this.call.new ?? callee.isType ?? isChained) return this.#construct(callee);
    const overloads = callee.members?.filter(({ symbol }) => isFunction(symbol)) ?? [];
    const best = this.#overloads.best(overloads, this.#given, this.#written.length);
    const { staticTypes, uniqueNames } = program.language(this.environment.scope);
    if (uniqueNames) return target;
    const [first] = best;
    const isUnfit =
      !first || (receiver && this.#overloads.score(first, this.#given, this.#written.length) < FIT.no / 2);
    const extension = isUnfit ? this.#extension(target) : undefined;
    if (extension) return { callee: extension, receiver };
    if (first && callee.members?.length === 1) return target;
    if (first) {
      const alternatives = best.length > 1 && staticTypes ? best.slice(1) : callee.alternatives;
      return { callee: { ...callee, members: [first], alternatives }, receiver };
    }
    if (!staticTypes || overloads.length === 0) return target;
    // No overload takes these arguments, so the one that does is inherited from a package, or the code is wrong.
    return { callee: { members: overloads.slice(0, 1), guess: true }, receiver };
  }

  #construct(callee: Meaning): Target {
    const { typeValue } = this.evaluator.program.language(this.environment.scope).library;
    const type =
      !callee.isType && typeValue && callee.type?.name === typeValue ? callee.type.arguments[0] : callee.type;
    if (!isKnown(type)) {
      const name = this.#name && { name: this.#name.name, arguments: this.#written, origin: callee.origin };
      return { callee, ...(name && callee.external && { made: name }) };
    }
    const made = this.#written.length > 0 ? { ...type, arguments: this.#written } : type;
    const constructors = this.evaluator.program.hierarchy.members(made, CONSTRUCTOR);
    const [constructor] = this.#overloads.best(constructors, this.#given, 0);
    const members =
      constructor && !callee.guess ? [constructor] : (callee.members ?? made.symbol?.parts.slice(0, 1));
    return { callee: { ...callee, members, ...(!members && { external: true }) }, made };
  }

  #extension({ callee, receiver }: Target): Meaning | undefined {
    const { program } = this.evaluator;
    const { scope } = this.environment;
    const isOnThis = receiver === undefined && program.language(scope).extendsThis;
    const type = isOnThis ? (this.environment.get(THIS)?.type ?? program.enclosing(scope)) : receiver?.type;
    if (!this.#name || (!receiver && !isOnThis) || receiver?.isType || callee.local) return undefined;
    // A package's own method comes first, where the library shows that it takes these arguments.
    const described = callee.external && callee.type?.name === SHAPE.function ? callee.type : undefined;
    if (this.#given.length > 0 && described?.arguments.length === this.#given.length + 1) return undefined;
    const candidates = program.resolver(scope).extensions?.(this.#name.name, scope) ?? [];
    if (candidates.length === 0) return undefined;
    const fitOf = (member: Member) => {
      const written = member.symbol.receiver?.type;
      return written ? this.#overloads.fit(type, program.type(written, member)) : FIT.no;
    };
    const fitting = candidates.filter(
      (member) =>
        fitOf(member) > FIT.no &&
        this.#overloads.score(member, this.#given, this.#written.length) > FIT.no / 2,
    );
    const accepting = fitting.filter((member) => this.#overloads.best([member], this.#given, 0).length > 0);
    const top = Math.max(...accepting.map(fitOf));
    const members = this.#overloads.best(
      accepting.filter((member) => fitOf(member) === top),
      this.#given,
      this.#written.length,
    );
    // On a value of unknown type, a name that the library gives every value most likely means the library's.
    const isGeneral = top === FIT.maybe && program.language(scope).library.anywhere.has(this.#name.name);
    if (members.length === 0 || (isGeneral && program.language(scope).extendsThis)) return undefined;
    const isDoubtful = top === FIT.maybe || members.some(({ path }) => path !== members[0]?.path);
    return isDoubtful
      ? { members, guess: true }
      : { members: members.slice(0, 1), alternatives: members.slice(1) };
  }

  /** Evaluates the arguments that waited, and infers the type arguments from all of them. */
  #apply(
    { callee, receiver, made }: Target,
    expected: Type | undefined,
  ): { result: Type | undefined; typeArguments: Type[] } {
    const { program } = this.evaluator;
    const { scope } = this.environment;
    const first = callee.members?.[0];
    const declared = first && isFunction(first.symbol) ? first : undefined;
    const isOpen = made?.arguments.every((argument) => !isKnown(argument)) ?? false;
    const open = isOpen && made?.symbol ? program.declared(made.symbol.parts[0]) : undefined;
    const method = declared && open ? { ...declared, owner: open } : declared;
    const signature = this.#signature(callee, method, made);
    const names = open ? [...bindingsOf(open).keys()] : typeParametersOf(method, signature, callee);
    const bindings = new Map(names.map((name, index) => [name, this.#written[index] ?? UNKNOWN_TYPE]));
    const wanted = method
      ? this.#overloads.wantedTypes(method, this.#given)
      : (signature?.arguments.slice(0, -1) ?? []);

    const self = method?.symbol.receiver?.type;
    if (self) this.#overloads.infer(program.type(self, method), receiver?.type, bindings);
    this.#given.forEach(({ type }, index) =>
      this.#overloads.infer(wanted[index] ?? UNKNOWN_TYPE, type, bindings),
    );
    const returns = open ?? made ?? signature?.arguments.at(-1);
    if (returns && !method) this.#overloads.infer(returns, expected, bindings);
    this.#arguments.forEach(({ value }, index) => {
      if (this.#given[index]?.arity === undefined && !this.#waits(value)) return;
      const pattern = wanted[index] ?? UNKNOWN_TYPE;
      const { type } = this.evaluator.evaluate(value, this.environment, substitute(pattern, bindings));
      this.#overloads.infer(pattern, type, bindings);
    });
    const result = returns && substitute(returns, bindings);
    const { selfType } = program.language(scope).library;
    const typeArguments = made || names.length === 0 ? this.#written : [...bindings.values()];
    return {
      result: result && result.name === selfType ? (receiver?.type ?? result) : result,
      typeArguments,
    };
  }

  #signature(callee: Meaning, method: Member | undefined, made: Type | undefined): Type | undefined {
    const { program } = this.evaluator;
    const { scope } = this.environment;
    if (method) return callee.type?.name === SHAPE.function ? callee.type : program.values.signature(method);
    if (made) return undefined;
    const { functions } = program.language(scope).library;
    const described =
      callee.members || callee.local ? undefined : functions.get(dottedName(this.call.callee) ?? '');
    return described ?? program.values.callable(callee.type, scope);
  }

  /** The fields of an initialiser are members of what is made. The attributes of an element are not. */
  #initialise({ callee }: Target, made: Type | undefined): void {
    const { evaluator, environment } = this;
    const { values } = evaluator.program;
    const { scope } = environment;
    const properties = this.call.markup && !callee.isType ? values.typeOf(callee)?.arguments[0] : made;
    for (const { name, at, value } of this.call.fields ?? []) {
      const meaning = name === undefined ? UNKNOWN : values.member({ type: properties }, name, scope);
      if (name !== undefined && at !== undefined && (meaning.members ?? !this.call.markup)) {
        evaluator.observer?.mention({ kind: 'uses', scope, name, at, meaning });
      }
      evaluator.evaluate(value, environment, name === undefined ? values.element(made, scope) : meaning.type);
    }
  }

  #report({ callee, receiver, made }: Target, typeArguments: Type[], named: Meaning): void {
    const { observer, program } = this.evaluator;
    if (!observer) return;
    const { call } = this;
    const { scope } = this.environment;
    const first = callee.members?.[0];
    const method = first && isFunction(first.symbol) ? first : undefined;
    const on =
      made ??
      receiver?.type ??
      (this.#name?.of === undefined && method?.owner ? program.enclosing(scope) : undefined);
    observer.call(call, { scope, callee, receiver: on, method, typeArguments });
    if (this.#name) observer.expression(this.#name, callee);

    const written = is(call.callee, 'type') ? call.callee.type : undefined;
    const name = this.#name?.name ?? (written ? lastName(written.name) : made?.name);
    if (name === undefined || (callee.local && !callee.members)) return;
    const direct = made !== undefined || dottedName(this.#name?.of) === SUPER;
    const at = this.#name?.at ?? written?.at ?? call.at;
    const { staticTypes } = program.language(scope);
    // Without static types a class inherits its constructor, and overloads are signatures of one function.
    const [inherited] =
      made && !method && !staticTypes ? program.hierarchy.membersNamed(made, CONSTRUCTOR) : [];
    if (inherited) observer.mention({ kind: 'uses', scope, name, at, meaning: { members: [inherited] } });
    observer.mention({
      kind: 'calls',
      scope,
      name,
      at,
      meaning: staticTypes || made ? callee : named,
      receiver: on,
      typeArguments,
      direct,
      own: !made && isOwn(this.#name, callee),
    });
  }

  /** With static types, a package's function gives a type of the repository only if it is told of one. */
  #isOpaque(callee: Meaning): boolean {
    const { staticTypes } = this.evaluator.program.language(this.environment.scope);
    if (!staticTypes || !callee.external || callee.type) return false;
    const types = [
      ...this.#written,
      ...this.#given.map(({ type, arity }) => (arity === undefined ? type : UNKNOWN_TYPE)),
    ];
    const isTelling = (type: Type) => type.symbol ?? type.parameter ?? type === UNKNOWN_TYPE;
    return !types.some((type) => type && typesWithin(type).some(isTelling));
  }
}

/** An extension method of C# can also be called on its class, with the receiver as its first argument. */
function asStatic(member: Member): Member {
  const { receiver, parameters = [] } = member.symbol;
  if (receiver?.modifier !== 'this') return member;
  return {
    ...member,
    symbol: { ...member.symbol, receiver: undefined, parameters: [receiver, ...parameters] },
  };
}

/** A function of the library has no declaration, so its type parameters are those that belong to no scope. */
function typeParametersOf(
  method: Member | undefined,
  signature: Type | undefined,
  callee: Meaning,
): string[] {
  if (method) return method.symbol.typeParameters?.map(({ name }) => name) ?? [];
  const isFree = ({ parameter }: Type) =>
    parameter && (!parameter.scope || parameter.scope.symbol.kind === 'lambda');
  const names =
    signature && !callee.local
      ? typesWithin(signature)
          .filter(isFree)
          .map(({ name }) => name)
      : [];
  return [...new Set(names)].sort();
}
