import { type DependencyCall, dependencyCall, isDbContext, isPreparation } from '../roles/dependencies.ts';
import { roleNamedBy } from '../roles/interfaces.ts';
import { READS } from '../roles/method-kinds.ts';
import type { Symbols } from '../symbols/symbols.ts';
import { isInterface, type Type } from '../symbols/types.ts';
import { withoutAsync, wordsOf } from '../words.ts';
import { type Action, type ActionBody, bodyOf } from './action.ts';

export const MEDIATOR = /^I?(?:\w*Mediator|Sender|Publisher|\w*Bus|PublishEndpoint|\w*Dispatcher)$/;

const CHANGES_SET = /^(?:Add|Remove|Update|Execute)/;
const CHECKS = /^(?:Test|Check|Validate|Verify|Ensure)/;

/** How far an action that only delegates is followed through its own class. */
const MAX_DELEGATIONS = 2;

/** The injected call that does an action's work. Among equals it is the first. */
export function handlerOf(action: Action): DependencyCall | undefined {
  const calls = action.body ? injectedCalls(action.body, MAX_DELEGATIONS) : [];
  const working = calls.filter((call) => !isPreparation(call));
  const wanted = new Set(wordsOf(withoutAsync(action.name)));
  const writes = action.routes.every(({ verbs }) => !verbs.includes('GET')) && !READS.test(action.name);
  const score = ({ service, call, onSet }: DependencyCall) =>
    (isInterface(service) || onSet ? 8 : 0) +
    (MEDIATOR.test(service.name) ? 4 : 0) +
    (writes && (onSet ? CHANGES_SET.test(call.name) : !READS.test(call.name) && !CHECKS.test(call.name))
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

export function handlerKind(service: Type, symbols: Symbols): string {
  if (MEDIATOR.test(service.name)) return 'Mediator';
  return roleNamedBy(service.name) ?? (isDbContext(service, symbols) ? 'DbContext' : 'Service');
}

function injectedCalls({ code, calls }: ActionBody, delegations: number): DependencyCall[] {
  const direct = calls.flatMap((call) => dependencyCall(code, call) ?? []);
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
