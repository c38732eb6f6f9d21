import type { Call, Callable, Operand, Parameter, Signature } from '../../contract/references.ts';
import type { TypeFinding } from '../meta/chunk-meta.ts';
import { isClass, type Resolver, type Target } from './resolver.ts';

/** These say nothing, or mean something only where they are declared. */
const UNINFORMATIVE = /\b(?:any|Any|unknown|this|Self|_?[A-Z]|_?T[A-Z_]\w*)\b/;

/**
 * Infers the types that a module's functions do not declare. Evidence comes from the module's own bodies and
 * from other files' signatures, never from their bodies, so an edit inside a body changes no other file.
 */
export function inferTypes(
  callables: Callable[],
  calls: Call[],
  resolver: Resolver,
): Map<Signature, TypeFinding[]> {
  const inferred = new Map<Signature, TypeFinding[]>(callables.map((callable) => [callable, []]));

  function typeOf(operand: Operand, within: Callable | undefined): string | undefined {
    if ('type' in operand) return operand.type;
    if ('parameter' in operand)
      return within?.parameters.find(({ name }) => name === operand.parameter)?.type;
    const callee = resolver.callee(operand.resultOf);
    if (callee && isClass(callee.entry) && callee.entry.signatures.length === 0) return callee.symbol;
    return informative(soleSignature(callee)?.returns);
  }

  for (const { callee, caller: index, operands } of calls) {
    const target = operands && resolver.callee(callee);
    const signature = soleSignature(
      target && isClass(target.entry) ? resolver.constructorOf(target) : target,
    );
    const caller = callables[index ?? -1];
    for (const [place, operand] of (signature && operands) ?? []) {
      const parameter = signature && parameterAt(signature, place);
      const given = typeOf(operand, caller);
      const expected = informative(parameter?.type);
      if (signature && parameter && !parameter.type && given) {
        inferred.get(signature)?.push({ parameter: parameter.name, Type: given, Source: 'Caller' });
      } else if (caller && expected && !given && 'parameter' in operand) {
        inferred.get(caller)?.push({ parameter: operand.parameter, Type: expected, Source: 'Callee' });
      }
    }
  }

  for (const callable of callables) {
    for (const result of callable.results ?? []) {
      const type = typeOf(result, callable);
      if (!type) continue;
      const Type = callable.promises && !type.startsWith('Promise<') ? `Promise<${type}>` : type;
      inferred.get(callable)?.push({ Type, Source: 'resultOf' in result ? 'Callee' : 'Return' });
    }
  }
  return inferred;
}

/** Which overload a call takes is not known. */
function soleSignature(target: Target | undefined): Signature | undefined {
  return target?.entry.signatures.length === 1 ? target.entry.signatures[0] : undefined;
}

function parameterAt({ parameters }: Signature, place: number | string): Parameter | undefined {
  if (typeof place === 'string') return parameters.find(({ name }) => name === place);
  return parameters[place]?.notPositional ? undefined : parameters[place];
}

function informative(type: string | undefined): string | undefined {
  return type === undefined || UNINFORMATIVE.test(type) ? undefined : type;
}
