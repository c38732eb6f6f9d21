import { uniqueBy } from '../../model/collections.ts';
import { calleeOf, is } from '../../model/expressions.ts';
import type { MessagePort } from '../../model/ports.ts';
import { labelOf, meaningIn, type Scoped, valueBehind } from '../../resolve/constants.ts';
import { identityOf, referenceTo, type Type, typesWithin } from '../../resolve/types.ts';
import { lineAt } from '../lines.ts';
import type { Linking } from '../linking.ts';
import { argumentOf, callsNamedIn, matchCall, matches } from '../packs/patterns.ts';
import { hostedIn } from './declarations.ts';
import { alternativesOf, functionOf, typesOf } from './values.ts';

type Subject = Pick<MessagePort, 'key' | 'message'>;

/** The messages that a file sends and receives, by type or by topic. */
export function messagePorts(linking: Linking): MessagePort[] {
  return [...publications(linking), ...subscriptions(linking), ...listeners(linking)];
}

function publications(linking: Linking): MessagePort[] {
  const { file, resolved, packs } = linking;
  const rules = packs.flatMap(({ publishers = [] }) => publishers);
  return callsNamedIn(rules, resolved).flatMap(([call, { scope, typeArguments }]) => {
    for (const rule of rules) {
      if (!matchCall(rule, call, resolved)) continue;
      const { messageType, remote } = rule;
      const given = argumentOf(rule.message, call.arguments, scope, resolved);
      const declared = given ? typesOf(given, resolved).filter((type) => type.symbol ?? type.parameter) : [];
      const types = declared.length > 0 || rule.message === undefined ? declared : typeArguments.slice(0, 1);
      // A method that only passes on its own parameter is reached from callers, which know the message.
      const isPassedOn =
        given && alternativesOf(given, resolved).every((each) => meaningIn(each, resolved).local);
      const isMessage = (type: Type) =>
        messageType === undefined ||
        (!isPassedOn &&
          resolved.program.values.views(type, scope).some(({ name }) => matches(messageType, name)));
      const subjects = [
        ...types.filter(isMessage).map(byType),
        ...subjectsOf(argumentOf(rule.topic, call.arguments, scope, resolved), linking),
      ];
      if (subjects.length === 0 && rule.on !== undefined && (rule.message ?? remote))
        subjects.push({ key: '' });
      const line = lineAt(file, calleeOf(call)?.at ?? call.at);
      const guess = (rule.on ?? rule.origin) === undefined || undefined;
      if (subjects.length > 0)
        return subjects.map((subject): MessagePort => ({
          kind: 'publish',
          ...subject,
          symbol: scope.symbol.id,
          line,
          remote,
          guess,
        }));
    }
    return [];
  });
}

function subscriptions(linking: Linking): MessagePort[] {
  const { file, resolved } = linking;
  const ports = hostedIn(linking, (pack) => pack.subscribers).flatMap(
    ({ rule, handler, declaration, annotation, base }) => {
      const [first] = resolved.program.values.signature(handler).arguments.slice(0, -1);
      const named = subjectsOf(argumentOf(rule.topic, annotation?.arguments, declaration, resolved), linking);
      const wanted = base?.arguments[0];
      // A class may handle several messages, each with an overload. A library may hand one over in an envelope,
      // but a project's own wrapper is a message of its own.
      const taken = first && (first.symbol ? [first] : typesWithin(first));
      if (wanted && taken && !taken.some((type) => identityOf(type) === identityOf(wanted))) return [];
      const type = wanted ?? (rule.base === undefined ? first : undefined);
      const subjects = named.length > 0 ? named : type?.symbol ? [byType(type)] : [];
      const line = lineAt(file, (resolved.definitions.get(handler.symbol.id) ?? declaration).symbol.at);
      return subjects.map((subject): MessagePort => ({
        kind: 'subscribe',
        ...subject,
        symbol: handler.symbol.id,
        owner: handler.owner?.arguments.length ? referenceTo(handler.owner) : undefined,
        line,
        remote: rule.remote,
      }));
    },
  );
  return uniqueBy(ports, ({ symbol, key, message }) => JSON.stringify([symbol, key, message]));
}

function listeners(linking: Linking): MessagePort[] {
  const { file, resolved, packs } = linking;
  const rules = packs.flatMap(({ listeners: own = [] }) => own);
  return callsNamedIn(rules, resolved).flatMap(([call, { scope }]) => {
    const rule = rules.find((each) => matchCall(each, call, resolved));
    const handler = rule && functionOf(argumentOf(rule.handler, call.arguments, scope, resolved), resolved);
    if (!handler) return [];
    const line = lineAt(file, call.at);
    return subjectsOf(argumentOf(rule.topic, call.arguments, scope, resolved), linking).map(
      (subject): MessagePort => ({
        kind: 'subscribe',
        ...subject,
        symbol: handler.symbol.id,
        line,
        remote: rule.remote,
      }),
    );
  });
}

/** A topic, a message's type, or a list of either. */
function subjectsOf(expression: Scoped | undefined, linking: Linking): Subject[] {
  if (!expression) return [];
  const { resolved } = linking;
  const { value, scope } = valueBehind(expression, resolved);
  if (is(value, 'list'))
    return value.parts.flatMap((part) =>
      is(part, 'list') ? [] : subjectsOf({ value: part, scope }, linking),
    );
  const { type, isType, local } = meaningIn(expression, resolved);
  if (isType && type) return [byType(type)];
  const key = local && typeof value !== 'string' ? undefined : labelOf(expression, resolved);
  return key ? [{ key }] : [];
}

function byType(type: Type): Subject {
  return { key: type.name, message: referenceTo(type) };
}
