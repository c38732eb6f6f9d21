import type { Conditional, Test } from '../../model/conditions.ts';
import { is, isBlank, partsOf, visitExpressions } from '../../model/expressions.ts';
import {
  type Call,
  type Compound,
  type Expression,
  IMPLIED,
  type Name,
  type Parameter,
  SUPER,
  type SymbolModel,
  THIS,
} from '../../model/file-model.ts';
import { codeOf, has, isFunction } from '../../model/symbols.ts';
import type { Language } from '../../resolve/language.ts';
import type { Program } from '../../resolve/program.ts';
import { type Local, type Meaning, type Type } from '../../resolve/types.ts';
import { argumentFor, argumentsOf, parameterValue } from './arguments.ts';
import type { Body } from './bodies.ts';
import { callValue, wrapperOf } from './calls.ts';
import type { Interpreter } from './interpreter.ts';
import { joined } from './library.ts';
import { decide, isBoolean, isEmpty, narrowed } from './tests.ts';
import {
  ANYTHING,
  type CallInputs,
  type ArgumentValue,
  isNull,
  isPresent,
  literal,
  type Option,
  passed,
  union,
  type Value,
} from './values.ts';

/** Kotlin lets a lambda return from the function around it. */
const RETURN = /\breturn\b(?!@)/;

/** What the expressions of one function may be, given its inputs. It takes no account of the order of the code. */
export class Activation {
  readonly program: Program;
  readonly language: Language;
  readonly #values = new Map<Compound | Local['declared'], Value>();
  readonly #results = new Map<Compound | Local['declared'], Value>();
  readonly #verdicts = new Map<Conditional, boolean | undefined>();

  constructor(
    readonly interpreter: Interpreter,
    readonly body: Body,
    readonly inputs: CallInputs,
    /** The variables that are taken to have just these values. */
    private readonly assumed?: ReadonlyMap<Local['declared'], Value>,
  ) {
    this.program = interpreter.program;
    this.language = this.program.language(body.definition);
  }

  assuming(variable: Local['declared'], value: Value): Activation {
    return new Activation(
      this.interpreter,
      this.body,
      this.inputs,
      new Map(this.assumed).set(variable, value),
    );
  }

  assumes(variable: Local['declared']): boolean {
    return this.assumed?.has(variable) ?? false;
  }

  /** Whether the code at an offset cannot run. A local function may be called from outside a stretch that holds it. */
  skips(at: number, from = 0): boolean {
    for (const [{ of = null }, { start, end }] of this.body.optional)
      if (start <= at && at < end && start >= from && this.valueOf(of).every(isNull)) return true;
    return this.body.conditionals.some((each) => {
      if (at < each.start || at >= each.end || each.start < from) return false;
      if (!this.#verdicts.has(each)) {
        this.#verdicts.set(each, undefined);
        this.#verdicts.set(each, decide(each.test, this));
      }
      return this.#verdicts.get(each) === false;
    });
  }

  /** Whether a lambda is run for each item of a list that has none. */
  isIdle(lambda: SymbolModel): boolean {
    const loop = this.body.loops.get(lambda);
    return (
      loop !== undefined && this.valueOf(loop.list).every((each) => each.kind === 'list' && isEmpty(each))
    );
  }

  /** The list whose items a lambda's parameter takes. */
  listOf({ scope: { symbol }, declared }: Local): Expression | undefined {
    const loop = this.body.loops.get(symbol);
    return loop?.item === declared ? loop.list : undefined;
  }

  /** The value of the name at an offset, or the result of the call that it names. */
  valueAt(at: number): Value {
    return this.resultOf(this.body.named.get(at) ?? null);
  }

  /** As `valueOf`, but it reads the code of a function that is called, whatever the type of its result. */
  resultOf(expression: Expression): Value {
    if (!is(expression, 'call')) return this.valueOf(expression);
    return this.#once(expression, () => callValue(expression, this, true), this.#results);
  }

  valueOf(expression: Expression): Value {
    if (typeof expression === 'number' || expression === null) return ANYTHING;
    if (typeof expression !== 'object') return literal(expression);
    return this.#once(expression, () =>
      this.interpreter.typed(this.#evaluate(expression), this.meaningOf(expression), this.body.definition),
    );
  }

  /** What a variable or a field holds after it is given an expression. A literal there is seldom its only value. */
  stored(expression: Expression): Value {
    const value =
      typeof expression === 'object' && !isBlank(expression) ? this.valueOf(expression) : ANYTHING;
    return value.some((each) => (each.kind === 'record' || each.kind === 'list') && !each.fixed)
      ? ANYTHING
      : value;
  }

  /** What the function returns, or what the field starts with. */
  result(): Value {
    const { symbol } = this.body.definition;
    if (symbol.value !== undefined)
      return has(symbol, 'const') ? this.valueOf(symbol.value) : this.stored(symbol.value);
    return this.returnedBy(symbol);
  }

  /** What the function, or a lambda in it, returns. */
  returnedBy(symbol: SymbolModel): Value {
    const results: Value[] = [];
    visitExpressions(codeOf(symbol), (each) => {
      if (each.kind === 'return' && !this.#isSkipped(each.value)) results.push(this.valueOf(each.value));
      if (each.kind === 'nested' && this.language.id === 'kotlin') {
        if (RETURN.test(this.body.file.text.slice(each.symbol.start, each.symbol.end)))
          results.push(ANYTHING);
      }
    });
    const mayFallOut = !this.language.staticTypes && !is(symbol.body?.at(-1), 'return');
    return results.length === 0 ? ANYTHING : union(mayFallOut ? [...results, ANYTHING] : results);
  }

  /** The object or class that a name is reached on. */
  receiverOf(name: Name): Value {
    if (name.of !== undefined) return this.valueOf(name.of);
    const [member] = this.meaningOf(name).members ?? [];
    const { definition } = this.body;
    const extended = this.language.extendsThis ? definition.symbol.receiver?.type : undefined;
    if (extended && member?.owner && this.derives(this.program.type(extended, definition), member.owner))
      return this.inputs.self;
    const own = this.program.enclosing(definition);
    const isOwn = member?.owner && own && !has(member.symbol, 'static') && this.derives(own, member.owner);
    return isOwn || name.name === SUPER || name.name === THIS ? this.#self() : ANYTHING;
  }

  /** `a?.b` is null where `a` is. */
  onReceiver(name: Name, valueOn: (receiver: Option) => Value): Value {
    const receivers = this.receiverOf(name);
    if (!this.body.optional.has(name)) return union(receivers.map(valueOn));
    const values = receivers.map((on) => (isNull(on) ? [] : valueOn(on)));
    return union(receivers.every(isPresent) ? values : [...values, literal(null)]);
  }

  inputsOf(call: Call, self: Value): CallInputs {
    const { list, whole } = argumentsOf(call, this);
    const { method } = this.body.resolved.calls.get(call) ?? {};
    // The object may be the first argument, as in `Base.save(self)`, or with an extension called on its class.
    const isUnbound =
      method?.owner && !has(method.symbol, 'static') && self.some(({ kind }) => kind === 'class');
    return isUnbound || method?.symbol.parameters?.[0]?.modifier === 'this'
      ? this.interpreter.inputs.of({ self: list[0]?.value, arguments: list.slice(1), whole })
      : this.interpreter.inputs.of({ self, arguments: list, whole });
  }

  argumentFor(parameter: Parameter): Value | undefined {
    return argumentFor(parameter, this.body.definition.symbol.parameters ?? [], this.inputs.arguments);
  }

  given(list: Call['arguments'] = []): ArgumentValue[] {
    return list.map(({ name, value }) => ({ name, value: passed(this.valueOf(value)) }));
  }

  meaningOf(expression: Expression): Meaning {
    return this.body.resolved.meaningOf(expression);
  }

  derives(type: Type, base: Type): boolean {
    return this.interpreter.derives(type, base);
  }

  #evaluate(expression: Compound): Value {
    switch (expression.kind) {
      case 'name':
        return this.#name(expression);
      case 'call':
        return callValue(expression, this, false);
      case 'await':
      case 'cast':
      case 'assign':
        return this.valueOf(expression.value);
      case 'none':
        return literal(null);
      case 'concat':
        return this.language.fixedLists ? joined(expression.parts, this) : ANYTHING;
      case 'group':
        if (expression.test !== undefined) return this.#truth(expression.test);
        return expression.yields ? this.valueOf(expression.parts.at(-1) ?? null) : ANYTHING;
      case 'either':
        return this.#either(expression.parts);
      case 'nested': {
        const definition = this.body.resolved.definitions.get(expression.symbol.id);
        return definition && isFunction(definition.symbol)
          ? [{ kind: 'function', definition, self: this.#self() }]
          : ANYTHING;
      }
      case 'object': {
        const wrapping = wrapperOf(partsOf(expression), this);
        const isPlain = wrapping.length === 1 && expression.fields.every(({ name }) => name && name !== '[]');
        return isPlain && this.language.id === 'typescript'
          ? [{ kind: 'record', fields: this.given(expression.fields) }]
          : wrapping;
      }
      case 'list':
        return expression.type
          ? ANYTHING
          : [{ kind: 'list', items: union(expression.parts.map((part) => passed(this.valueOf(part)))) }];
      case 'element':
        return expression.index === undefined
          ? this.#itemsOf(expression.of)
          : this.#partOf(expression.of, expression.index);
      default:
        return ANYTHING;
    }
  }

  #itemsOf(list: Expression): Value {
    return union(this.resultOf(list).map((each) => (each.kind === 'list' ? each.items : ANYTHING)));
  }

  /** One side of a pair. */
  #partOf(pair: Expression, index: Expression): Value {
    if (typeof index !== 'number' || !this.language.fixedLists) return ANYTHING;
    return union(
      this.valueOf(pair).map((each) => (each.kind === 'record' && each.fields[index]?.value) || ANYTHING),
    );
  }

  #truth(test: Test): Value {
    const verdict = this.language.staticTypes || isBoolean(test) ? decide(test, this) : undefined;
    return verdict === undefined ? ANYTHING : literal(verdict);
  }

  #name(name: Name): Value {
    const meaning = this.meaningOf(name);
    const { local, members: [member] = [], type, isType } = meaning;
    if (local) {
      const value = this.interpreter.typed(this.#variable(local), meaning, this.body.definition);
      return this.body.changed.has(local.name) ? value : narrowed(value, name, this);
    }
    if (name.of === undefined && (name.name === THIS || name.name === SUPER)) {
      // A lambda or an inner class may have a `this` of its own.
      return type && this.#self().every((each) => each.kind === 'object' && this.derives(each.type, type))
        ? this.#self()
        : ANYTHING;
    }
    // This is how the model gives a class method its class.
    if (isType && name.at === IMPLIED && this.inputs.self.every(({ kind }) => kind === 'class'))
      return this.inputs.self;
    if (isType && type?.symbol && member?.symbol.id === type.symbol.id) return [{ kind: 'class', type }];
    return this.onReceiver(name, (on) =>
      this.interpreter.fields.read([on], name.name, member, this.body.definition),
    );
  }

  #self(): Value {
    const own = this.program.enclosing(this.body.definition);
    // An extension that is a member too is given the object that it extends.
    const isExtension = this.language.extendsThis && this.body.definition.symbol.receiver;
    return this.interpreter.typed(
      isExtension ? ANYTHING : this.inputs.self,
      { type: own },
      this.body.definition,
    );
  }

  #variable(local: Local): Value {
    const { declared } = local;
    const assumed = this.assumed?.get(declared);
    if (assumed) return assumed;
    const { symbol } = this.body.definition;
    return this.#once(declared, () => {
      if (declared === symbol.receiver) return this.inputs.self;
      if (this.body.changed.has(local.name)) return ANYTHING;
      const list = this.listOf(local);
      if (list !== undefined) return this.#itemsOf(list);
      const later = (this.body.reassignments.get(declared) ?? []).flatMap(({ target, value }) => {
        if (is(value, 'none')) return [literal(null)];
        return this.#isSkipped(target) ? [] : [this.stored(value)];
      });
      return union([this.#firstValueOf(declared), ...later]);
    });
  }

  #firstValueOf(declared: Local['declared']): Value {
    if (!('kind' in declared)) return parameterValue(declared, this);
    // No code can name the whole of what is destructured, so none changes it.
    return declared.name.startsWith('{')
      ? this.valueOf(declared.value ?? null)
      : this.stored(declared.value ?? null);
  }

  /** In `a or b`, the value is that of `a` only where `a` is true. */
  #either(parts: Expression[]): Value {
    const values = parts.map((part, index) => {
      if (is(part, 'return') || this.#isSkipped(part)) return [];
      const next = positionOf(parts[index + 1] ?? null);
      const isTested =
        is(part, 'name') &&
        this.body.conditionals.some(
          ({ start, end, test }) =>
            start <= next && next < end && part.at < start && fallsBack(test, part.at),
        );
      const value = this.valueOf(part);
      return isTested ? value.filter((each) => !isNull(each)) : value;
    });
    return union(values);
  }

  #isSkipped(expression: Expression): boolean {
    return this.skips(positionOf(expression));
  }

  /** A value that depends on itself is not known. */
  #once(key: Compound | Local['declared'], compute: () => Value, values = this.#values): Value {
    const known = values.get(key);
    if (known) return known;
    values.set(key, ANYTHING);
    const value = this.interpreter.deeper(compute);
    values.set(key, value);
    return value;
  }
}

function fallsBack(test: Test, at: number): boolean {
  if (test && 'equal' in test)
    return test.equal[0] === at && typeof test.equal[1] !== 'number' && test.equal[1].literal === null;
  const inner = test && 'not' in test ? test.not : null;
  return inner !== null && 'truthy' in inner && inner.truthy === at;
}

/** An offset inside an expression. Below zero where it has none, as with a literal. */
function positionOf(expression: Expression): number {
  if (is(expression, 'name') || is(expression, 'call') || is(expression, 'none')) return expression.at;
  for (const part of partsOf(expression)) {
    const at = positionOf(part);
    if (at >= 0) return at;
  }
  return IMPLIED;
}
