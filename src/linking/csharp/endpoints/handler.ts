import type { Call } from '../../../contract/csharp-outline.ts';
import { type DependencyCall, dependencyCall, isDbContext, isPreparation } from '../roles/dependencies.ts';
import { roleNamedBy } from '../roles/interfaces.ts';
import { READS } from '../roles/method-kinds.ts';
import type { Symbols } from '../symbols/symbols.ts';
import { isInterface, type Type } from '../symbols/types.ts';
import { lastName } from '../symbols/written-type.ts';
import { wordsOf } from '../words.ts';
import { type Action, type ActionBody, bodyOf, purposeOf } from './action.ts';

export const MEDIATOR = /^I?(?:\w*Mediator|Sender|Publisher|\w*Bus|PublishEndpoint|\w*Dispatcher)$/;

const CHANGES_SET = /\.(?:Add|Remove|Update|Execute)/;
const CHECKS = /^(?:Test|Check|Validate|Verify|Ensure)/;
/** What code does on the way to its work, or after it. */
const INCIDENTAL =
  /^(?:Lock|Where|(?:Long)?Count|Any|Exists|SaveChanges|Raise|\w+(?:Dtos?|Cache))(?:Async)?$/;
const LOOKS_UP = /ById(?:Async)?$/;
const MODIFIES = /^(?:Add|Update|Save|Delete|Remove)/;
const STARTS_WORK = /^(?:Start|Run|Execute|Process|Render)/;
/** So many names have them that they say nothing of a likeness. */
const COMMON_WORD = /^(?:get|by|id|for|async)$/;

/** How much each trait speaks for a call being the work. Preparation loses to all that is not. */
const POINTS = {
  preparation: -100,
  mediator: 8,
  change: 8,
  incidental: -5,
  sideEffect: -5,
  readsWithoutInput: -2,
  lookUp: -1,
  contract: 2,
  role: 1,
  startsWork: 1,
  sharedWord: 2,
};

/** How far an action that leaves the work to other methods is followed through its own class. */
const MAX_DELEGATIONS = 2;

/** The injected call that does an action's work. Among equals it is the first. */
export function handlerOf(action: Action): DependencyCall | undefined {
  const { body, routes } = action;
  if (!body) return undefined;
  const name = purposeOf(action);
  const writes = routes.every(({ verbs }) => !verbs.includes('GET')) && !READS.test(name);
  const calls = injectedCalls(body, MAX_DELEGATIONS, (call) => !writes || isChange(call));
  const scores = calls.map((call) => scoreOf(call, name, writes, body.code.symbols));
  return calls[scores.indexOf(scores.reduce((best, score) => Math.max(best, score), -Infinity))];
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

function scoreOf(each: DependencyCall, purpose: string, writes: boolean, symbols: Symbols): number {
  const { service, call, method } = each;
  const name = lastName(method);
  const wanted = tellingWords(purpose);
  const shared = [...tellingWords(name)].filter((word) => wanted.has(word)).length;
  // In `GetItem`, the look-up of the item is the work.
  const isNamesake = shared > 1 || (shared === 1 && wanted.size === 1);
  const hasRole = roleNamedBy(service.name) !== undefined;
  const traits: Record<keyof typeof POINTS, boolean | number> = {
    preparation: isPreparation(each),
    mediator: MEDIATOR.test(service.name),
    change: writes && isChange(each),
    incidental: !isNamesake && INCIDENTAL.test(name),
    readsWithoutInput: !isNamesake && !each.onSet && call.arity === 0 && READS.test(name),
    sideEffect: READS.test(purpose) && MODIFIES.test(name),
    lookUp: !isNamesake && LOOKS_UP.test(name),
    contract: hasRole || isInterface(service) || isDbContext(service, symbols),
    role: hasRole,
    startsWork: call.arity > 0 && STARTS_WORK.test(name),
    sharedWord: shared,
  };
  return (Object.keys(POINTS) as (keyof typeof POINTS)[]).reduce(
    (sum, trait) => sum + POINTS[trait] * Number(traits[trait]),
    0,
  );
}

function isChange({ call: { name }, method, onSet }: DependencyCall): boolean {
  return onSet ? CHANGES_SET.test(method) : !READS.test(name) && !CHECKS.test(name);
}

/** In lower case, and without a plural's `s`. */
function tellingWords(name: string): Set<string> {
  const words = wordsOf(name).map((word) => word.toLowerCase().replace(/s$/, ''));
  return new Set(words.filter((word) => !COMMON_WORD.test(word)));
}

/** What a query does is said by its last call, as in `Orders.Where(…).ExecuteDelete()`. The call stays the first. */
function endOfQuery(first: DependencyCall, calls: Call[]): DependencyCall {
  let last = first.call;
  for (const call of calls)
    if (call.receiver === `#${last.at}` && call.name !== 'ConfigureAwait') last = call;
  return { ...first, method: first.method.replace(/[^.]+$/, last.name) };
}

/** A body's own calls. If none `suffices`, those that do in the methods that it calls are added. */
function injectedCalls(
  { code, calls }: ActionBody,
  delegations: number,
  suffices: (call: DependencyCall) => boolean,
): DependencyCall[] {
  const direct = calls
    .flatMap((call) => dependencyCall(code, call) ?? [])
    .map((each) => (each.onSet ? endOfQuery(each, calls) : each));
  if (direct.some(suffices) || delegations === 0) return direct;
  const methods = new Map(
    calls.flatMap((call) => {
      const method = (call.receiver ?? 'this') === 'this' ? code.resolve(call).method : undefined;
      return method?.part.path === code.part.path ? [[method.signature, method] as const] : [];
    }),
  );
  const delegated = [...methods.values()].flatMap((method) => {
    const body = bodyOf(method, code.symbols);
    return body ? injectedCalls(body, delegations - 1, suffices) : [];
  });
  return direct.length > 0 ? [...direct, ...delegated.filter(suffices)] : delegated;
}
