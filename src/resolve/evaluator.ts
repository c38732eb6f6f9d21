import { is, lastName, partsOf } from '../model/expressions.ts';
import {
  type Compound,
  type Expression,
  type Name,
  SHAPE,
  SUPER,
  THIS,
  type Variable,
  type WrittenType,
} from '../model/file-model.ts';
import { has, isFunction } from '../model/symbols.ts';
import { evaluateCall } from './calls.ts';
import { Environment } from './environment.ts';
import { evaluateHeading } from './heading.ts';
import { isInterface } from './hierarchy.ts';
import { evaluateList, evaluateObject } from './literals.ts';
import { firstKnown, held } from './meanings.ts';
import { isOwn, type Observer } from './observer.ts';
import { FIT, Overloads } from './overloads.ts';
import type { Program } from './program.ts';
import {
  type Definition,
  definitionIn,
  isKnown,
  type Meaning,
  type Type,
  typesWithin,
  unionOf,
  UNKNOWN,
  UNKNOWN_TYPE,
} from './types.ts';

/** Finds what each expression means, in the order of the code. It never runs any. */
export class Evaluator {
  /** The target of the assignment that is being evaluated. */
  #assigned: Expression = null;

  constructor(
    readonly program: Program,
    readonly observer?: Observer,
  ) {}

  valueOf(expression: Expression, scope: Definition): Meaning {
    return this.evaluate(expression, new Environment(scope));
  }

  /** What the `return` statements of a function give. */
  resultOf(definition: Definition): Meaning {
    return definition.symbol.body ? this.define(definition).result : UNKNOWN;
  }

  /**
   * Evaluates a symbol's heading, code and members. `wanted` is the type that a function is given as,
   * from which its parameters take their types.
   */
  define(scope: Definition, outer?: Environment, wanted?: Type): { parameters: Type[]; result: Meaning } {
    const { symbol } = scope;
    this.observer?.definition(scope);
    const declared = symbol.type && this.type(symbol.type, scope);
    const callable = this.program.values.callable(
      symbol.signature ? this.type(symbol.signature, scope) : wanted,
      scope,
    );
    // A lambda of Kotlin's may be given a `this` of its own.
    const self = callable?.arguments[0]?.label === THIS ? callable.arguments[0] : undefined;
    const expected = callable && self ? { ...callable, arguments: callable.arguments.slice(1) } : callable;
    const returns = declared ?? expected?.arguments.at(-1);
    const awaited = returns && this.program.values.trait(returns, 'awaited', scope);
    const environment = new Environment(scope, outer, { expected: awaited ?? returns, returned: [] });
    if (this.observer) evaluateHeading(this, scope, environment);

    if (self) environment.declare(THIS, { type: self });
    if (symbol.receiver) {
      const { name, type } = symbol.receiver;
      environment.declare(name, { type: type && this.type(type, scope) }, symbol.receiver);
    }
    const parameters = (symbol.parameters ?? []).map((parameter, index, { length }) => {
      const written = parameter.type && this.type(parameter.type, scope);
      const fallback = this.evaluate(parameter.default ?? null, environment, written).type;
      const given =
        expected && index < Math.min(length, expected.arguments.length - 1)
          ? expected.arguments[index]
          : undefined;
      const type = written ?? given ?? fallback;
      const isAbsent = parameter.optional && expected?.arguments.length === 1;
      if (!isAbsent) environment.declare(parameter.name, { type }, parameter);
      return type ?? UNKNOWN_TYPE;
    });
    if (symbol.value !== undefined) this.evaluate(symbol.value, environment, declared);
    this.#run(symbol.body ?? [], environment);
    for (const member of symbol.members ?? []) {
      const { values } = this.program;
      const contract =
        declared && isFunction(member) ? values.member({ type: declared }, member.name, scope) : UNKNOWN;
      this.define(definitionIn(scope, member), outer, values.typeOf(contract));
    }
    return { parameters, result: declared ? { type: declared } : firstKnown(environment.results.returned) };
  }

  /** `expected` is the type that the value is given to, where that is known. */
  evaluate(expression: Expression, environment: Environment, expected?: Type): Meaning {
    if (expression === null) return UNKNOWN;
    if (typeof expression !== 'object') {
      const { literals } = this.program.language(environment.scope).library;
      return { type: literals[typeof expression as keyof typeof literals] };
    }
    const meaning = this.#meaningOf(expression, environment, expected);
    this.observer?.expression(expression, meaning);
    return meaning;
  }

  /** What a name means and what it is reached on, without noting a mention. */
  name(
    name: Name,
    environment: Environment,
    typeArity?: number,
  ): { meaning: Meaning; receiver?: Meaning | undefined } {
    const { program } = this;
    const { scope } = environment;
    if (name.of !== undefined) {
      const receiver = this.#receiver(name.of, environment);
      const meaning =
        this.#inOtherBase(name, scope) ?? program.values.member(receiver, name.name, scope, typeArity);
      if (name.function && meaning.overloads) return { meaning: { members: meaning.overloads }, receiver };
      return {
        meaning: meaning.members ? meaning : (this.#extensionProperty(name, receiver, scope) ?? meaning),
        receiver,
      };
    }
    const variable = environment.get(name.name);
    if (variable) return { meaning: variable };
    if (name.name === THIS || name.name === SUPER) {
      const own = program.enclosing(scope);
      const type =
        name.name === THIS ? own : own && program.hierarchy.bases(own).find((base) => !isInterface(base));
      return { meaning: { type } };
    }
    const receiver = program.language(scope).implicitThis ? environment.get(THIS) : undefined;
    const member = receiver && program.values.member(receiver, name.name, scope);
    if (member?.members) return { meaning: member, receiver };
    return { meaning: program.lookUp(name.name, scope, typeArity) ?? UNKNOWN };
  }

  type(written: WrittenType, scope: Definition): Type {
    const { observer } = this;
    return this.program.type(
      written,
      scope,
      observer &&
        (({ name, at }, meaning) =>
          observer.mention({ kind: 'uses', scope, name: lastName(name), at, meaning })),
    );
  }

  #meaningOf(expression: Compound, environment: Environment, expected: Type | undefined): Meaning {
    const { program } = this;
    const { values } = program;
    const { scope } = environment;
    switch (expression.kind) {
      case 'none':
        return UNKNOWN;
      case 'name':
        return this.#use(expression, environment);
      case 'call':
        return evaluateCall(this, expression, environment, expected);
      case 'nested':
        return this.#nested(definitionIn(scope, expression.symbol), environment, expected);
      case 'variable':
        return this.#variable(expression, environment, expected);
      case 'assign':
        return this.#assign(expression.target, expression.value, environment);
      case 'return':
        environment.results.returned.push(
          this.evaluate(expression.value, environment, environment.results.expected),
        );
        return UNKNOWN;
      case 'await': {
        const promise = this.evaluate(expression.value, environment);
        const type = promise.type && values.awaited(promise.type, scope);
        return type ? { type, origin: promise.origin } : promise;
      }
      case 'enter': {
        const { type, origin } = this.evaluate(expression.value, environment);
        for (const name of program.language(scope).library.traitMethods?.entered?.split(' ') ?? []) {
          const meaning = values.member({ type }, name, scope);
          if (meaning.members)
            this.observer?.mention({ kind: 'uses', scope, name, at: expression.at, meaning });
        }
        return { type: (type && values.trait(type, 'entered', scope)) ?? type, origin };
      }
      case 'branch':
        return this.#branch(expression.parts, expression.narrows, environment);
      case 'cast': {
        const type = this.type(expression.type, scope);
        this.evaluate(expression.value, environment, type);
        return { type };
      }
      case 'type':
        return { type: this.type(expression.type, scope), isType: true };
      case 'module':
        return program.resolver(scope).imported(expression, scope);
      case 'element': {
        const of = this.evaluate(expression.of, environment);
        const { index } = expression;
        this.evaluate(index ?? null, environment);
        if (typeof index === 'string' && (of.type?.fields ?? of.module))
          return values.member(of, index, scope);
        if (of.isType) return { ...of, local: undefined };
        // One of several results of a package's function still comes from that function.
        if (!of.type && typeof index === 'number') return { origin: of.origin, external: of.external };
        return { type: values.element(of.type, scope, index) };
      }
      case 'object':
        return evaluateObject(this, expression.fields, environment, expected);
      case 'group': {
        const last = this.#run(
          expression.parts,
          expression.block ? environment.block() : environment,
          expected,
        );
        return expression.yields ? last : UNKNOWN;
      }
      case 'list':
        return evaluateList(this, expression.parts, environment, expected);
      case 'concat':
      case 'either': {
        const parts = partsOf(expression).map((part) => this.evaluate(part, environment, expected));
        const { string } = program.language(scope).library.literals;
        const isText = expression.kind === 'concat' && parts.some(({ type }) => type?.name === string.name);
        const { type, origin } = firstKnown(parts);
        const several = program.language(scope).staticTypes
          ? undefined
          : unionOf(parts.map((part) => part.type));
        return { type: isText ? string : (several ?? type), origin };
      }
    }
  }

  /** Python's `super()` has the members of all base classes, and not only those of the first. */
  #inOtherBase({ name, of }: Name, scope: Definition): Meaning | undefined {
    const { program } = this;
    const own =
      is(of, 'name') && of.name === SUPER && !program.language(scope).staticTypes
        ? program.enclosing(scope)
        : undefined;
    if (!own) return undefined;
    const bases = program.hierarchy.bases(own);
    return bases.map((type) => program.values.member({ type }, name, scope)).find(({ members }) => members);
  }

  /** `typeof(Order).Name` is a member of the package's type that describes types, and not of `Order`. */
  #receiver(of: Expression, environment: Environment): Meaning {
    const meaning = this.evaluate(of, environment);
    const { staticTypes, library } = this.program.language(environment.scope);
    const name = is(of, 'type') && staticTypes ? library.typeValue : undefined;
    return name && meaning.type?.symbol ? { type: { name, arguments: [meaning.type] } } : meaning;
  }

  #extensionProperty({ name }: Name, { type }: Meaning, scope: Definition): Meaning | undefined {
    const { program } = this;
    const found =
      isKnown(type) &&
      program
        .resolver(scope)
        .extensions?.(name, scope)
        .find((each) => {
          const { receiver } = each.symbol;
          return (
            !isFunction(each.symbol) &&
            receiver?.type &&
            new Overloads(program, scope).fit(type, program.type(receiver.type, each)) > FIT.maybe
          );
        });
    return found ? program.values.of([found]) : undefined;
  }

  #use(name: Name, environment: Environment): Meaning {
    const { scope } = environment;
    const items = name.typeArguments?.map((written) => this.type(written, scope));
    const { meaning, receiver } = this.name(
      name,
      environment,
      this.program.language(scope).staticTypes ? items?.length : undefined,
    );
    if (!meaning.local && name.name !== THIS && name.name !== SUPER) {
      this.observer?.mention({
        kind: 'uses',
        scope,
        name: name.name,
        at: name.at,
        meaning,
        receiver: receiver?.type,
        own: isOwn(name, meaning),
        assigns:
          name === this.#assigned || (is(this.#assigned, 'list') && this.#assigned.parts.includes(name)),
      });
    }
    return items && meaning.type ? { ...meaning, type: { ...meaning.type, arguments: items } } : meaning;
  }

  /** Local functions and classes can be used before they are declared. */
  #run(code: Expression[], environment: Environment, expected?: Type): Meaning {
    const { scope } = environment;
    const { seesAhead } = this.program.language(scope);
    for (const part of code) {
      if (
        seesAhead &&
        is(part, 'variable') &&
        !part.hoisted &&
        environment.get(part.name)?.local?.scope !== scope
      )
        environment.declare(part.name, { type: part.type && this.program.type(part.type, scope) }, part);
      if (!is(part, 'nested') || part.symbol.name === '') continue;
      environment.declare(part.symbol.name, this.program.values.of([definitionIn(scope, part.symbol)]));
    }
    let last = UNKNOWN;
    for (const part of code)
      last = this.evaluate(part, environment, part === code.at(-1) ? expected : undefined);
    return last;
  }

  #branch(parts: Expression[], narrows: Variable | undefined, environment: Environment): Meaning {
    const before = narrows && environment.get(narrows.name);
    const type = before && narrows.type && this.program.type(narrows.type, environment.scope);
    const narrowed = type && typesWithin(type).some(({ symbol }) => symbol) ? narrows.name : undefined;
    if (narrowed) environment.assign(narrowed, { type });
    environment.branch(() => this.#run(parts, environment));
    if (narrowed && before) environment.assign(narrowed, before);
    return UNKNOWN;
  }

  #nested(definition: Definition, environment: Environment, expected: Type | undefined): Meaning {
    const { values } = this.program;
    const { symbol } = definition;
    const { parameters, result } = this.define(definition, environment, expected);
    if (!isFunction(symbol)) return values.of([definition]);
    const returns = symbol.type ? (result.type ?? UNKNOWN_TYPE) : values.promised(definition, result);
    const meaning = {
      members: [definition],
      type: { name: SHAPE.function, arguments: [...parameters, returns] },
    };
    if (symbol.name && !has(symbol, 'returned')) environment.assign(symbol.name, meaning);
    return meaning;
  }

  /** A variable without a type or a value, such as an `out` argument, takes the type that is expected of it. */
  #variable(variable: Variable, environment: Environment, expected: Type | undefined): Meaning {
    const type = variable.type && this.type(variable.type, environment.scope);
    const value =
      variable.value === undefined ? { type: expected } : this.evaluate(variable.value, environment, type);
    const meaning = type ? { type, origin: value.origin } : held(value);
    (variable.hoisted ? environment.top() : environment).declare(variable.name, meaning, variable);
    return meaning;
  }

  #assign(target: Expression, value: Expression, environment: Environment): Meaning {
    const { assignmentDeclares, staticTypes } = this.program.language(environment.scope);
    const name = is(target, 'name') && target.of === undefined ? target : undefined;
    const variable = name && environment.get(name.name);
    const { scope } = environment;
    const isNew = (name: string) => scope.symbol.bodyStart !== undefined || !this.program.lookUp(name, scope);
    if (name && !variable && assignmentDeclares && isNew(name.name)) {
      const meaning = held(this.evaluate(value, environment));
      environment.declare(name.name, meaning, { kind: 'variable', name: name.name, at: name.at, value });
      this.evaluate(target, environment);
      return meaning;
    }
    this.#assigned = target;
    const { type } = this.evaluate(target, environment);
    const meaning = this.evaluate(value, environment, type);
    const isTyped = isKnown(type) && (staticTypes === true || variable?.local?.declared.type !== undefined);
    if (name && variable && !isTyped && isKnown(meaning.type)) environment.assign(name.name, held(meaning));
    return meaning;
  }
}
