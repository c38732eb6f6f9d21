import type { Argument, Call, Compound, Expression, Name } from './file-model.ts';

export function is<Kind extends Compound['kind']>(
  expression: Expression | undefined,
  kind: Kind,
): expression is Extract<Compound, { kind: Kind }> {
  return typeof expression === 'object' && expression?.kind === kind;
}

/** Whether an expression tells nothing of a type or a name. */
export function isBlank(expression: Expression | undefined): boolean {
  return expression === null || is(expression, 'none');
}

/** The expressions directly inside one, in the order in which they run. Those of a nested symbol are not. */
export function partsOf(expression: Expression): Expression[] {
  if (typeof expression !== 'object' || expression === null) return [];
  switch (expression.kind) {
    case 'name':
      return expression.of === undefined ? [] : [expression.of];
    case 'call':
      return [expression.callee, ...valuesOf(expression.arguments), ...valuesOf(expression.fields)];
    case 'assign':
      return [expression.target, expression.value];
    case 'variable':
    case 'return':
    case 'await':
    case 'enter':
    case 'cast':
      return expression.value === undefined ? [] : [expression.value];
    case 'element':
      return [expression.of, expression.index ?? null];
    case 'object':
      return valuesOf(expression.fields);
    case 'none':
    case 'nested':
    case 'type':
    case 'module':
      return [];
    default:
      return expression.parts;
  }
}

/** Visits each expression after its parts. */
export function visitExpressions(
  expressions: readonly Expression[],
  visit: (expression: Compound) => void,
): void {
  for (const expression of expressions) visitExpression(expression, visit);
}

/** Most expressions are names and calls, whose parts are visited without making a list of them. */
function visitExpression(expression: Expression | undefined, visit: (expression: Compound) => void): void {
  if (typeof expression !== 'object' || expression === null) return;
  if (expression.kind === 'name') visitExpression(expression.of, visit);
  else if (expression.kind === 'call' && !expression.fields) {
    visitExpression(expression.callee, visit);
    for (const { value } of expression.arguments ?? []) visitExpression(value, visit);
  } else visitExpressions(partsOf(expression), visit);
  visit(expression);
}

/** The name of what a call calls, with its receiver. */
export function calleeOf({ callee }: Call): Name | undefined {
  return is(callee, 'name') ? callee : undefined;
}

/** `a.b.c`, if the expression is nothing but names. */
export function dottedName(expression: Expression | undefined): string | undefined {
  if (!is(expression, 'name')) return undefined;
  if (expression.of === undefined) return expression.name;
  const qualifier = dottedName(expression.of);
  return qualifier && `${qualifier}.${expression.name}`;
}

/** `Device` for `Models.Device`. */
export function lastName(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf('.') + 1);
}

export function valuesOf(list: readonly Argument[] | undefined): Expression[] {
  return list?.map(({ value }) => value) ?? [];
}
