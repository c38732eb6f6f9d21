import { is } from '../../model/expressions.ts';
import type { RegistrationPort } from '../../model/ports.ts';
import { referenceTo, type Type } from '../../resolve/types.ts';
import { lineAt } from '../lines.ts';
import type { Linking } from '../linking.ts';
import { callsNamedIn, matchCall } from '../packs/patterns.ts';

/** A service and its class are read from type arguments, from types given as values, or from an instance or a factory. */
export function registrationPorts({ file, resolved, packs }: Linking): RegistrationPort[] {
  const rules = packs.flatMap(({ registrations = [] }) => registrations);
  return callsNamedIn(rules, resolved).flatMap(([call, { scope, typeArguments }]): RegistrationPort[] => {
    if (!rules.some((rule) => matchCall(rule, call, resolved))) return [];
    const given = (call.arguments ?? []).flatMap(({ value }): Type[] => {
      const type = resolved.typeOf(value);
      const made = is(value, 'nested') ? type?.arguments.at(-1) : type;
      return made?.symbol || is(value, 'type') ? (made ? [made] : []) : [];
    });
    const [service, implementation] = [...typeArguments, ...given];
    if (!service || !implementation?.symbol) return [];
    const types = { service: referenceTo(service), implementation: referenceTo(implementation) };
    return [
      {
        kind: 'registration',
        key: service.name,
        symbol: scope.symbol.id,
        line: lineAt(file, call.at),
        ...types,
      },
    ];
  });
}
