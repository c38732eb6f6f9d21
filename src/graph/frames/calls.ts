import { calleeOf, is, valuesOf } from '../../model/expressions.ts';
import { type Call, type Expression, type Name, SUPER } from '../../model/file-model.ts';
import { type Definition, isLocal, type Type, typesWithin } from '../../resolve/types.ts';
import type { Activation } from './activation.ts';
import { libraryResult } from './library.ts';
import { isEmpty } from './tests.ts';
import { ANYTHING, type Option, type Value } from './values.ts';

/** What a call gives. A function's code is read only where its result is tested, or is likely to tell something. */
export function callValue(call: Call, frame: Activation, isTested: boolean): Value {
  const { interpreter } = frame;
  const { callee, method } = frame.body.resolved.calls.get(call) ?? {};
  const { type } = frame.meaningOf(call);
  const name = calleeOf(call);
  const isConstruction = call.new ?? (callee?.isType && !callee.local && !type?.parameter);
  if (isConstruction && type?.symbol && callee?.members) return [made(type, method, call, frame)];
  if (!method) return libraryResult(call, frame) ?? wrapperOf(valuesOf(call.arguments), frame);
  if (!name || callee?.guess || callee?.alternatives?.length) return ANYTHING;
  const mayTell =
    !type || type.name === '?' || typesWithin(type).some((each) => each.symbol ?? each.parameter);
  if (!isTested && !mayTell && !isGivenNothing(call, name, frame)) return ANYTHING;
  const isDirect = is(name.of, 'name') && name.of.name === SUPER;
  return frame.onReceiver(name, (self) => {
    const target = isDirect ? method : interpreter.memberOf(self, name.name, method);
    return target ? interpreter.resultOf(target, frame.inputsOf(call, [self])) : ANYTHING;
  });
}

/** What a package makes of some values may call the lambdas among them. */
export function wrapperOf(parts: Expression[], frame: Activation): Value {
  const options = parts.flatMap((part) => frame.valueOf(part));
  const lambdas = options.flatMap((each) =>
    each.kind === 'function' && isLocal(each.definition) ? [{ ...each, guess: true as const }] : [],
  );
  return [...ANYTHING, ...lambdas];
}

function made(type: Type, written: Definition | undefined, call: Call, frame: Activation): Option {
  const constructor = written ?? frame.interpreter.fields.inheritedConstructor(type);
  const inputs = frame.inputsOf(call, ANYTHING);
  const { symbol, path } = frame.body.definition;
  // The class of the function's own object tells which of its methods the new object may be given to.
  const self = frame.inputs.self.map((each): Option =>
    each.kind === 'object' && each.made ? { kind: 'object', type: each.type, exact: true } : each,
  );
  const site = { call, symbol: symbol.id, path, inputs: frame.interpreter.inputs.of({ self }) };
  return {
    kind: 'object',
    type,
    made: { site, constructor, inputs, fields: frame.given(call.fields) },
  };
}

/** A function that is given null or an empty list often gives the same. */
function isGivenNothing(call: Call, { of = null }: Name, frame: Activation): boolean {
  return [of, ...valuesOf(call.arguments)].some((each) => frame.valueOf(each).every(isEmpty));
}
