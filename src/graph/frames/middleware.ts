import type { Pack } from '../../contract/packs/pack.ts';
import { calleeOf, is, valuesOf, visitExpressions } from '../../model/expressions.ts';
import type { Expression, SymbolModel } from '../../model/file-model.ts';
import { codeOf, isFunction } from '../../model/symbols.ts';
import { matches } from '../packs/patterns.ts';
import type { Activation } from './activation.ts';

/** The arguments of a function's calls on a router. The router keeps those for later requests, and runs none now. */
export function registeredIn(frame: Activation, packs: Pack[]): Set<Expression> {
  const registered = new Set<Expression>();
  for (const [call, { method }] of frame.body.resolved.calls) {
    const name = method ? undefined : calleeOf(call);
    if (name?.of === undefined) continue;
    const { type, origin } = frame.meaningOf(name.of);
    const isKept = packs.some(
      ({ routers }) =>
        routers &&
        (matches(routers.types ?? '', type?.origin) || matches(routers.origins ?? '', origin)) &&
        routers.calls.some((rule) => matches(rule.call, name.name) && (rule.guards ?? rule.handler)),
    );
    if (isKept) for (const value of valuesOf(call.arguments)) registered.add(value);
  }
  return registered;
}

/** The lambdas and local functions that a function returns, and does not call. */
export function returnedFunctions(frame: Activation): SymbolModel[] {
  const returned = new Set<Expression>();
  visitExpressions(codeOf(frame.body.definition.symbol), (each) => {
    if (each.kind === 'return') returned.add(unwrapped(each.value));
  });
  return [...returned].flatMap((value) => {
    const symbol = is(value, 'nested') ? value.symbol : frame.meaningOf(value).members?.[0]?.symbol;
    const isCalled = [...frame.body.resolved.calls.values()].some(({ method }) => method?.symbol === symbol);
    return symbol && isFunction(symbol) && !isCalled ? [symbol] : [];
  });
}

/** As in `http.HandlerFunc(func…)`. */
function unwrapped(value: Expression): Expression {
  if (is(value, 'cast')) return unwrapped(value.value);
  const [only, other] =
    is(value, 'call') && /Func$/.test(calleeOf(value)?.name ?? '') ? valuesOf(value.arguments) : [];
  return only !== undefined && other === undefined ? only : value;
}
