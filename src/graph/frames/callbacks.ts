import { memo, uniqueBy } from '../../model/collections.ts';
import { calleeOf, is, valuesOf, visitExpressions } from '../../model/expressions.ts';
import type { Call, Expression, Name, Parameter } from '../../model/file-model.ts';
import type { Graph } from '../../model/graph.ts';
import { isFunction, isType } from '../../model/symbols.ts';
import type { Member } from '../../resolve/types.ts';
import type { Activation } from './activation.ts';
import { parameterOf } from './arguments.ts';
import type { Interpreter } from './interpreter.ts';
import type { Option } from './values.ts';

type FunctionOption = Extract<Option, { kind: 'function' }>;

/** A field that more functions than this use is no list of listeners, and they are not all read. */
const MAX_USERS = 20;

/** Finds the functions that code calls without naming them. */
export class Callbacks {
  readonly #registered = new Map<number, FunctionOption[]>();

  constructor(
    private readonly interpreter: Interpreter,
    private readonly graph: Graph,
  ) {}

  /** What a call of a field, or of an item of one, may run. Those that other code registers are guesses. */
  calledAs(name: Name, frame: Activation): FunctionOption[] {
    const field = fieldBehind(name, frame);
    if (!field) return [];
    const held = frame.meaningOf(name).local
      ? []
      : frame.valueOf(name).filter((each) => each.kind === 'function');
    return [...held, ...memo(this.#registered, field.symbol.id, () => this.#registeredIn(field))];
  }

  /** The calls that a function makes of one of its arguments. Undefined if it does anything else with it. */
  callsOf(
    argument: Expression,
    call: Call,
    frame: Activation,
  ): { call: Call; frame: Activation }[] | undefined {
    const { method } = frame.body.resolved.calls.get(call) ?? {};
    const name = calleeOf(call);
    const self = name && frame.receiverOf(name);
    const isCertain =
      method &&
      self?.every(
        (on) => this.interpreter.memberOf(on, method.symbol.name, method)?.symbol.id === method.symbol.id,
      );
    const callee =
      self &&
      isCertain &&
      this.interpreter.activation(method.symbol.id, method.path, frame.inputsOf(call, self));
    const parameter = callee && parameterOf(argument, call, callee);
    if (!parameter) return undefined;
    const named = [...callee.body.named.values()];
    const mentions = named.filter(
      (each) => callee.meaningOf(is(each, 'call') ? each.callee : each).local?.declared === parameter,
    );
    // To read a member of a function, such as its name, does not run it.
    const uses = mentions.filter((use) => !named.some((each) => is(each, 'name') && each.of === use));
    if (mentions.length === 0 || !uses.every((each) => is(each, 'call'))) return undefined;
    return uses.filter(({ at }) => !callee.skips(at)).map((each) => ({ call: each, frame: callee }));
  }

  /** What callers give to the methods that keep an argument in a field, as in `onSaved(listener)`. */
  #registeredIn(field: Member): FunctionOption[] {
    return this.#usersOf(field.symbol.id).flatMap((method) => {
      const { symbol } = method.body.definition;
      const kept = symbol.kind === 'method' ? keptIn(field, method) : [];
      return (kept.length > 0 ? this.#usersOf(symbol.id) : []).flatMap((caller) =>
        [...caller.body.resolved.calls]
          .filter(
            ([, resolved]) =>
              resolved.method?.symbol.id === symbol.id &&
              resolved.scope.symbol === caller.body.definition.symbol,
          )
          .flatMap(([call]) =>
            valuesOf(call.arguments).filter((each) => kept.includes(parameterOf(each, call, method))),
          )
          .flatMap((argument) => caller.valueOf(argument))
          .flatMap((each) => (each.kind === 'function' ? [{ ...each, guess: true as const }] : [])),
      );
    });
  }

  #usersOf(id: number): Activation[] {
    const { graph, interpreter } = this;
    const users = uniqueBy(graph.edgesTo(id), ({ from }) => from)
      .flatMap(({ from }) => graph.symbol(from) ?? [])
      .filter(({ test }) => !test);
    return (users.length > MAX_USERS ? [] : users).flatMap(
      (user) => interpreter.activation(user.id, user.path, interpreter.inputs.of({})) ?? [],
    );
  }
}

/** The field that a name means, or that a loop takes it from. */
function fieldBehind(name: Name, frame: Activation): Member | undefined {
  const { local } = frame.meaningOf(name);
  const value = local && 'kind' in local.declared ? local.declared.value : undefined;
  let whole = local ? (value ?? frame.listOf(local) ?? null) : name;
  // A loop over pairs declares a variable for the pair, and then one for each part.
  for (let steps = 0; steps < 4 && is(whole, 'element'); steps++) {
    const pair = frame.meaningOf(whole.of).local?.declared;
    whole = pair && 'kind' in pair ? (pair.value ?? null) : whole.of;
  }
  const [member] = is(whole, 'name') ? (frame.meaningOf(whole).members ?? []) : [];
  return member && !isFunction(member.symbol) && !isType(member.symbol) ? member : undefined;
}

/** The parameters that a method assigns to a field, or gives to a method of the field. */
function keptIn(field: Member, method: Activation): (Parameter | undefined)[] {
  const isField = (each: Expression | undefined) =>
    method.meaningOf(each ?? null).members?.[0]?.symbol.id === field.symbol.id;
  const values = [
    ...method.body.assignments.filter(({ target }) => isField(target)).map(({ value }) => value),
    ...[...method.body.resolved.calls.keys()]
      .filter(
        (call) => /^(?:add|append|push)$/i.test(calleeOf(call)?.name ?? '') && isField(calleeOf(call)?.of),
      )
      .flatMap((call) => valuesOf(call.arguments)),
  ];
  const mentioned = new Set<unknown>();
  visitExpressions(values, (each) => mentioned.add(method.meaningOf(each).local?.declared));
  return method.body.definition.symbol.parameters?.filter((each) => mentioned.has(each)) ?? [];
}
