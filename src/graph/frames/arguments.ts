import { is } from '../../model/expressions.ts';
import type { Call, Expression, Parameter } from '../../model/file-model.ts';
import { isAbstract } from '../../resolve/facts.ts';
import type { Activation } from './activation.ts';
import { ANYTHING, type ArgumentValue, isNull, literal, passed, union, type Value } from './values.ts';

const SPREADS = /[(,]\s*(?:\*|\.\.\.)|\.\.\.\s*\)/g;

/** A call's arguments. They are `whole` if a parameter that none of them names takes its default. */
export function argumentsOf(call: Call, frame: Activation): { list: ArgumentValue[]; whole: boolean } {
  let unread = frame.body.file.text.slice(call.at, call.end).match(SPREADS)?.length ?? 0;
  const list = (call.arguments ?? []).flatMap((argument) => {
    const spread = unread > 0 ? spreadOf(argument.value, frame) : undefined;
    if (spread) unread--;
    return spread ?? frame.given([argument]);
  });
  const hasLambda = is(call.arguments?.at(-1)?.value, 'nested');
  const whole = !hasLambda && !call.markup && unread === 0;
  return { list: whole ? [...list, ...declaredDefaults(call, list, frame)] : list, whole };
}

/** What a parameter of a frame's own function starts with. */
export function parameterValue(parameter: Parameter, frame: Activation): Value {
  const { parameters = [] } = frame.body.definition.symbol;
  if (!parameters.includes(parameter) || parameter.modifier === 'out') return ANYTHING;
  if (gathers(parameter)) return gathered(parameter, parameters, frame);
  const given = argumentFor(parameter, parameters, frame.inputs.arguments);
  if (!given && !frame.inputs.whole) return ANYTHING;
  if (parameter.defaultText === undefined) return given ?? (parameter.optional ? literal(null) : ANYTHING);
  // In JavaScript, to pass `undefined` is to ask for the default.
  if (given && !(frame.language.id === 'typescript' && given.some(isNull))) return given;
  return union([given ?? [], passed(frame.valueOf(parameter.default ?? null))]);
}

export function argumentFor(
  parameter: Parameter,
  parameters: Parameter[],
  list: ArgumentValue[],
): Value | undefined {
  const index = parameters.indexOf(parameter);
  const isPositional =
    parameter.modifier !== 'keyword' && !parameters.slice(0, index).some((each) => each.modifier === 'rest');
  const given =
    list.find(({ name }) => name === parameter.name) ??
    (isPositional && list[index]?.name === undefined ? list[index] : undefined);
  return given?.value;
}

export function parameterOf(argument: Expression, call: Call, callee: Activation): Parameter | undefined {
  const { parameters = [] } = callee.body.definition.symbol;
  const index = call.arguments?.findIndex(({ value }) => value === argument) ?? -1;
  const name = call.arguments?.[index]?.name;
  return name === undefined ? parameters[index] : parameters.find((each) => each.name === name);
}

/** Python's `**options` is the one keyword parameter that is optional without a default. */
function gathers({ modifier, optional, defaultText }: Parameter): boolean {
  return modifier === 'rest' || (modifier === 'keyword' && optional === true && defaultText === undefined);
}

/** The arguments that no other parameter takes. */
function gathered(parameter: Parameter, parameters: Parameter[], frame: Activation): Value {
  const { arguments: list, whole } = frame.inputs;
  if (!whole || !(frame.language.staticTypes ?? isOnlyRead(parameter, frame))) return ANYTHING;
  if (parameter.modifier === 'keyword') {
    const isTaken = (name: string) => parameters.some((each) => each.name === name && !gathers(each));
    return [{ kind: 'record', fields: list.filter(({ name }) => name !== undefined && !isTaken(name)) }];
  }
  if (list.some(({ name }) => name === parameter.name)) return ANYTHING;
  const rest = list.slice(parameters.indexOf(parameter)).filter(({ name }) => name === undefined);
  return [{ kind: 'list', items: union(rest.map(({ value }) => value)), fixed: true }];
}

/** Whether a collection is only tested, looped over, looked into and spread. */
function isOnlyRead({ name }: Parameter, { body }: Activation): boolean {
  const { text } = body.file;
  return [...body.named.values()].every(
    (each) =>
      !(is(each, 'name') && each.name === name && each.of === undefined) ||
      /(?:\*|\.\.\.|\b(?:if|in|of|not) )$/.test(text.slice(Math.max(0, each.at - 5), each.at)) ||
      /^\.(?:items|keys|values|get|forEach|map|length)\b/.test(text.slice(each.at + name.length).slice(0, 9)),
  );
}

/** The arguments that `**options` or `...rest` stands for, where they are known. */
function spreadOf(value: Expression, frame: Activation): ArgumentValue[] | undefined {
  const name = is(value, 'element') ? value.of : is(value, 'group') ? value.parts[0] : undefined;
  if (!is(name, 'name') || name.of !== undefined) return undefined;
  const before = frame.body.file.text.slice(name.at - 2, name.at);
  const [option, other] = /\*$|\.\./.test(before) ? frame.valueOf(name) : [];
  if (other) return undefined;
  if (option?.kind === 'record' && before === '**') return option.fields;
  return option?.kind === 'list' && option.items.length === 0 ? [] : undefined;
}

/** With static types, a call of an interface's method takes that method's defaults, whichever class runs it. */
function declaredDefaults(call: Call, list: ArgumentValue[], frame: Activation): ArgumentValue[] {
  const { method } = frame.body.resolved.calls.get(call) ?? {};
  const isLeftOut = (each: Parameter, _: number, all: Parameter[]) =>
    each.defaultText !== undefined && !argumentFor(each, all, list);
  if (!frame.language.staticTypes || !method?.symbol.parameters?.some(isLeftOut) || !isAbstract(method))
    return [];
  const { interpreter } = frame;
  const declared = interpreter.activation(method.symbol.id, method.path, interpreter.inputs.of({}));
  const omitted = declared?.body.definition.symbol.parameters?.filter(isLeftOut) ?? [];
  return declared?.given(omitted.map((each) => ({ name: each.name, value: each.default ?? null }))) ?? [];
}
