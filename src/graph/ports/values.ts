import { groupBy, memo, uniqueBy } from '../../model/collections.ts';
import { calleeOf, is, isBlank, valuesOf, visitExpressions } from '../../model/expressions.ts';
import type { Expression } from '../../model/file-model.ts';
import { codeOf, isFunction } from '../../model/symbols.ts';
import { meaningIn, type Scoped } from '../../resolve/constants.ts';
import type { ResolvedFile } from '../../resolve/file.ts';
import { type Definition, identityOf, isKnown, type Type } from '../../resolve/types.ts';

const MAX_ALTERNATIVES = 16;
const ADDS = /^(?:add|addAll|append|extend|insert|push|unshift)$/;

export interface Assignment {
  target: Expression;
  value: Expression;
  scope: Definition;
}

const assignments = new WeakMap<ResolvedFile, Assignment[]>();
const byVariable = new WeakMap<ResolvedFile, Map<unknown, Assignment[]>>();

export function assignmentsIn(file: ResolvedFile): Assignment[] {
  return memo(assignments, file, () => {
    const found: Assignment[] = [];
    for (const scope of file.definitions.values()) {
      visitExpressions(
        codeOf(scope.symbol),
        (each) => each.kind === 'assign' && found.push({ target: each.target, value: each.value, scope }),
      );
    }
    return found;
  });
}

/** Each expression that a value may come from, through the branches of a condition and a variable's assignments. */
export function alternativesOf(start: Scoped, file: ResolvedFile): Scoped[] {
  const found: Scoped[] = [];
  const seen = new Set<Expression>();
  function follow({ value, scope }: Scoped): void {
    if (isBlank(value) || seen.has(value) || seen.add(value).size > MAX_ALTERNATIVES) return;
    const local = is(value, 'name') ? meaningIn({ value, scope }, file).local : undefined;
    if (is(value, 'either')) for (const part of value.parts) follow({ value: part, scope });
    else if (is(value, 'group') && value.yields) follow({ value: value.parts.at(-1) ?? null, scope });
    else if (local && 'kind' in local.declared) {
      const before = found.length;
      const later = memo(byVariable, file, () =>
        groupBy(assignmentsIn(file), ({ target }) => file.meaningOf(target).local?.declared),
      );
      follow({ value: local.declared.value ?? null, scope: local.scope });
      for (const assignment of later.get(local.declared) ?? []) follow(assignment);
      if (found.length === before) found.push({ value, scope });
    } else found.push({ value, scope });
  }
  follow(start);
  return found;
}

/** What a function's calls add to the list that one of its variables holds. */
export function itemsAddedTo(list: Expression, file: ResolvedFile): Expression[] {
  const variable = file.meaningOf(list).local?.declared;
  return (variable ? [...file.calls.keys()] : []).flatMap((call) => {
    const { name = '', of } = calleeOf(call) ?? {};
    return ADDS.test(name) && file.meaningOf(of).local?.declared === variable ? valuesOf(call.arguments) : [];
  });
}

/** The classes that a value may have, which can be narrower than its declared type. */
export function typesOf(expression: Scoped, file: ResolvedFile): Type[] {
  const declared = meaningIn(expression, file).type;
  const types = alternativesOf(expression, file).map((each) => meaningIn(each, file).type ?? declared);
  return uniqueBy((types.length > 0 ? types : [declared]).filter(isKnown), identityOf);
}

/** The function that an expression is or names. */
export function functionOf(expression: Scoped | undefined, file: ResolvedFile): Definition | undefined {
  const [first] = (expression && meaningIn(expression, file).members) ?? [];
  return first && isFunction(first.symbol) ? first : undefined;
}

/** What the function that an expression is or names may return. */
export function resultsOf(expression: Scoped, file: ResolvedFile): Scoped[] {
  const found = functionOf(expression, file);
  const scope = found && (file.definitions.get(found.symbol.id) ?? found);
  if (!scope) return [];
  const results: Expression[] = [];
  const variables = new Map<string, Expression | undefined>();
  visitExpressions(scope.symbol.body ?? [], (each) => {
    if (each.kind === 'variable') variables.set(each.name, each.value);
    if (each.kind === 'return' && !isBlank(each.value)) results.push(each.value);
  });
  // The variables of another file's function are known only by their names.
  const behind = (value: Expression) =>
    (scope === found && is(value, 'name') && value.of === undefined
      ? variables.get(value.name)
      : undefined) ?? value;
  return results.map((value) => ({ value: behind(value), scope }));
}
