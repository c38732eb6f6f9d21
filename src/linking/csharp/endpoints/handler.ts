import type { Call } from '../../../contract/csharp-outline.ts';
import { type DependencyCall, dependencyCall, isDbContext, isPreparation } from '../roles/dependencies.ts';
import { roleNamedBy } from '../roles/interfaces.ts';
import { READS } from '../roles/method-kinds.ts';
import type { Symbols } from '../symbols/symbols.ts';
import { isInterface, type Type } from '../symbols/types.ts';
import { withoutAsync, wordsOf } from '../words.ts';
import { type Action, type ActionBody, bodyOf } from './action.ts';

export const MEDIATOR = /^I?(?:\w*Mediator|Sender|Publisher|\w*Bus|PublishEndpoint|\w*Dispatcher)$/;

const CHANGES_SET = /\.(?:Add|Remove|Update|Execute)/;
const CHECKS = /^(?:Test|Check|Validate|Verify|Ensure)/;

/** How far an action that only delegates is followed through its own class. */
const MAX_DELEGATIONS = 2;

/** The injected call that does an action's work. Among equals it is the first. */
export function handlerOf(action: Action): DependencyCall | undefined {
  const calls = action.body ? injectedCalls(action.body, MAX_DELEGATIONS) : [];
  const working = calls.filter((call) => !isPreparation(call));
  const wanted = new Set(wordsOf(withoutAsync(action.name)));
  const writes = action.routes.every(({ verbs }) => !verbs.includes('GET')) && !READS.test(action.name);
  const score = ({ service, call, method, onSet }: DependencyCall) =>
    (isInterface(service) || onSet ? 8 : 0) +
    (MEDIATOR.test(service.name) ? 4 : 0) +
    (writes && (onSet ? CHANGES_SET.test(method) : !READS.test(call.name) && !CHECKS.test(call.name))
      ? 4
      : 0) +
    (roleNamedBy(service.name) ? 1 : 0) +
    wordsOf(call.name).filter((word) => wanted.has(word) && word !== 'Get').length;
  return (
    working.reduce<DependencyCall | undefined>(
      (best, call) => (best && score(best) >= score(call) ? best : call),
      undefined,
    ) ??
    calls.find(({ service }) => isInterface(service)) ??
    calls[0]
  );
}

/** The message that an action hands to a mediator. */
export function messageOf({ body }: Action, handler: DependencyCall | undefined): Type | undefined {
  const isSent = handler && MEDIATOR.test(handler.service.name) && body?.calls.includes(handler.call);
  const operand = isSent ? handler.call.arguments?.[0]?.operand : undefined;
  return operand === undefined ? undefined : body?.code.typeOf(operand, handler?.call.at ?? 0);
}

export function handlerKind(service: Type, symbols: Symbols): string {
  if (MEDIATOR.test(service.name)) return 'Mediator';
  return roleNamedBy(service.name) ?? (isDbContext(service, symbols) ? 'DbContext' : 'Service');
}

/** What a query does is said by its last call, as in `Orders.Where(…).ExecuteDelete()`. The call stays the first. */
function endOfQuery(first: DependencyCall, calls: Call[]): DependencyCall {
  let last = first.call;
  for (const call of calls)
    if (call.receiver === `#${last.at}` && call.name !== 'ConfigureAwait') last = call;
  return { ...first, method: first.method.replace(/[^.]+$/, last.name) };
}

function injectedCalls({ code, calls }: ActionBody, delegations: number): DependencyCall[] {
  const direct = calls
    .flatMap((call) => dependencyCall(code, call) ?? [])
    .map((each) => (each.onSet ? endOfQuery(each, calls) : each));
  if (direct.length > 0 || delegations === 0) return direct;
  const methods = new Map(
    calls.flatMap((call) => {
      const method = (call.receiver ?? 'this') === 'this' ? code.resolve(call).method : undefined;
      return method?.part.path === code.part.path ? [[method.signature, method] as const] : [];
    }),
  );
  return [...methods.values()].flatMap((method) => {
    const body = bodyOf(method, code.symbols);
    return body ? injectedCalls(body, delegations - 1) : [];
  });
}
