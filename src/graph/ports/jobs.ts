import { calleeOf } from '../../model/expressions.ts';
import type { Port } from '../../model/ports.ts';
import { callsIn } from '../../model/symbols.ts';
import { labelOf, type Scoped } from '../../resolve/constants.ts';
import type { ResolvedFile } from '../../resolve/file.ts';
import { type Definition, qualifiedName } from '../../resolve/types.ts';
import { lineAt } from '../lines.ts';
import type { Linking } from '../linking.ts';
import { argumentOf, callsNamedIn, matchCall } from '../packs/patterns.ts';
import { hostedIn } from './declarations.ts';
import { functionOf } from './values.ts';

/** The functions that run by themselves, and the calls that have one run later. */
export function jobPorts(linking: Linking): Port[] {
  const { file, resolved, packs } = linking;
  const text = (expression: Scoped | undefined) => expression && labelOf(expression, resolved);
  const declared = hostedIn(linking, (pack) => pack.jobs).map(
    ({ rule, handler, declaration, annotation }): Port => ({
      kind: 'job',
      key: qualifiedName(declaration),
      symbol: handler.symbol.id,
      line: lineAt(file, (resolved.definitions.get(handler.symbol.id) ?? declaration).symbol.at),
      schedule: text(argumentOf(rule.schedule, annotation?.arguments, declaration, resolved)),
    }),
  );

  const rules = packs.flatMap(({ schedulers = [] }) => schedulers);
  const scheduled = callsNamedIn(rules, resolved).flatMap(([call, { scope }]): Port[] => {
    const rule = rules.find((each) => matchCall(each, call, resolved));
    if (!rule) return [];
    const find = (selector: string | undefined) => argumentOf(selector, call.arguments, scope, resolved);
    const options =
      rule.target === 'receiver'
        ? [{ value: calleeOf(call)?.of ?? null, scope }]
        : (rule.target?.split(' ').map(find) ?? []);
    const target = options.map((option) => functionOf(option, resolved)).find(Boolean);
    const name = functionOf(find(rule.name), resolved) ? undefined : text(find(rule.name));
    const key = name ?? (target && qualifiedName(workOf(target, resolved)));
    if (key === undefined || (!target && rule.target !== undefined)) return [];
    const line = lineAt(file, call.at);
    const schedule =
      rule.schedule === undefined
        ? undefined
        : (text(find(rule.schedule))?.replace(/^[a-z]\w*$/, 'on a schedule') ?? 'on a schedule');
    const port: Port = {
      kind: 'schedule',
      key,
      symbol: scope.symbol.id,
      line,
      target: target?.symbol.id ?? 0,
      schedule,
    };
    const isDeclaredJob = !target || rule.target === 'receiver';
    return isDeclaredJob ? [port] : [port, { kind: 'job', key, symbol: target.symbol.id, line, schedule }];
  });
  return [...declared, ...scheduled];
}

/** A lambda has no name, so its job goes by the last function of the repository that it calls. */
function workOf(target: Definition, { calls }: ResolvedFile): Definition {
  const called = target.symbol.name
    ? []
    : callsIn(target.symbol).flatMap((call) => calls.get(call)?.method ?? []);
  return called.at(-1) ?? target;
}
