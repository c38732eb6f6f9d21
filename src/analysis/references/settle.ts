import {
  type Call,
  type CodeReferences,
  type Definition,
  type ModuleReferences,
  type Operand,
  type Route,
  specifierOf,
  STEP,
} from '../../contract/references.ts';
import type { ModuleReader, WrittenCall, WrittenDefinition, WrittenOperand } from './module-reader.ts';
import { expand, findLocal, firstStep, type Scope, type Value } from './scope.ts';

/** Looks up the names that a reader gathered, and drops whatever could never be linked, such as a call to a built-in. */
export function settle(reader: ModuleReader, system: ModuleReferences['system']): CodeReferences {
  const { callables, imports, exports, wildcards, elements } = reader;
  const known = new Set([...callables, ...reader.definitions].map(({ symbol }) => firstStep(symbol ?? '')));
  // A name may also come from a Python wildcard, or from another script of the same component.
  const knowsAll = reader.code.offset > 0 || (system === 'python' && wildcards.length > 0);
  const untyped = new Set(
    callables
      .filter(hasUntypedParameter)
      .map(({ symbol }) => symbol?.replace(/\.(?:constructor|__init__)$/, '')),
  );

  function routeOf(value: Value): Route | undefined {
    const route = expand(value);
    if (route === undefined) return undefined;
    return knowsAll || known.has(firstStep(route)) || specifierOf(route) !== undefined ? route : undefined;
  }

  function operandOf(written: WrittenOperand, scope: Scope): Operand | undefined {
    if ('type' in written) return written;
    if ('resultOf' in written) return resultAt(routeOf({ route: written.resultOf, scope }));
    const local = findLocal(written.name, scope);
    if (!local) return undefined;
    if (local.parameterOf === undefined) return resultAt(routeOf({ route: written.name, scope }));
    return local.parameterOf === scope.callable && local.assigned.length === 1
      ? { parameter: written.name }
      : undefined;
  }

  function callOf(written: WrittenCall): Call[] {
    const { at, scope } = written;
    const callee = routeOf({ route: written.callee, scope });
    if (callee === undefined) return [];
    const teachesCallee = untyped.has(callee.replace(/\.(?:#|\(\))(?=\.)/, ''));
    const caller = callables[scope.callable ?? -1];
    if (!teachesCallee && !(caller && hasUntypedParameter(caller))) return [{ at, callee }];
    const operands = written.readOperands().flatMap(([place, each]): NonNullable<Call['operands']> => {
      const operand = operandOf(each, scope);
      return operand && (teachesCallee || 'parameter' in operand) ? [[place, operand]] : [];
    });
    return [operands.length > 0 ? { at, callee, caller: scope.callable, operands } : { at, callee }];
  }

  function definitionOf({ symbol, bases, value, inBody }: WrittenDefinition): Definition {
    return { symbol, bases: bases?.flatMap((base) => routeOf(base) ?? []), value: routeOf(value), inBody };
  }

  for (const { operand: written, scope } of reader.results) {
    const operand = operandOf(written, scope);
    const callable = callables[scope.callable ?? -1];
    if (operand && callable) (callable.results ??= []).push(operand);
  }
  const definitions = reader.definitions.map(definitionOf);
  return {
    callables,
    module: {
      system,
      imports,
      definitions,
      exports,
      wildcards,
      calls: reader.calls.flatMap(callOf),
      elements,
    },
  };
}

function hasUntypedParameter({ parameters }: CodeReferences['callables'][number]): boolean {
  return parameters.some(({ type }) => type === undefined);
}

function resultAt(route: Route | undefined): Operand | undefined {
  const ending = `.${STEP.call}`;
  return route?.endsWith(ending) ? { resultOf: route.slice(0, -ending.length) } : undefined;
}
