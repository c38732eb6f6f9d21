import { is, isBlank, partsOf, visitExpressions } from '../model/expressions.ts';
import type { Expression, SymbolModel } from '../model/file-model.ts';
import { codeOf } from '../model/symbols.ts';

/** A larger value is not told to other files. */
const MAX_EXPRESSIONS = 1500;
export const POSITIONS = new Set(['at', 'start', 'end', 'bodyStart']);

/**
 * What other files may know of a symbol. It has no positions or members, and only the code that gives it a type
 * or a constant value, so that other edits inside its body change no fact.
 */
export function summaryOf(symbol: SymbolModel): SymbolModel {
  return copy(outline(symbol)) as SymbolModel;
}

function outline(symbol: SymbolModel): SymbolModel {
  const { type, value } = symbol;
  const isTold = value !== undefined && (!type || isConstant(value)) && sizeOf([value]) <= MAX_EXPRESSIONS;
  return {
    ...symbol,
    declaration: undefined,
    members: undefined,
    value: isTold ? value : undefined,
    body: type || symbol.kind === 'constructor' ? undefined : resultCode(symbol),
  };
}

/** Copies JSON, with each position zero and each nested symbol outlined. It leaves out what only a trace reads. */
function copy(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copy);
  if (isBlank(value as Expression)) return null;
  const result: Record<string, unknown> = {};
  for (const key in value) {
    const inner: unknown = value[key as keyof typeof value];
    if (inner === undefined || key === 'test') continue;
    result[key] = POSITIONS.has(key) ? 0 : copy(key === 'symbol' ? outline(inner as SymbolModel) : inner);
  }
  return result;
}

/** A function's `return` statements, after the declarations of the variables that they use. */
function resultCode({ body = [] }: SymbolModel): Expression[] | undefined {
  const results: Expression[] = [];
  visitExpressions(body, (expression) => {
    if (expression.kind === 'return' && !isBlank(expression.value)) results.push(expression);
  });
  if (results.length === 0) return undefined;
  const code = [...declarationsFor(results, body), ...results];
  return sizeOf(code) <= MAX_EXPRESSIONS ? code : undefined;
}

/** The declarations and assignments in `body` that some of its expressions depend on, in order. */
export function declarationsFor(expressions: Expression[], body: Expression[]): Expression[] {
  const declarations: [name: string, declaration: Expression][] = [];
  visitExpressions(body, (expression) => {
    const name = declaredBy(expression);
    if (name) declarations.push([name, expression]);
  });
  const used = new Set(expressions.flatMap(namesIn));
  const needed: Expression[] = [];
  for (const [name, declaration] of declarations.reverse()) {
    if (!used.has(name)) continue;
    needed.push(declaration);
    for (const inner of namesIn(declaration)) used.add(inner);
  }
  return needed.reverse();
}

function declaredBy(expression: Expression): string | undefined {
  if (is(expression, 'variable')) return expression.name;
  if (is(expression, 'nested')) return expression.symbol.name;
  const target = is(expression, 'assign') ? expression.target : null;
  return is(target, 'name') && target.of === undefined ? target.name : undefined;
}

function namesIn(expression: Expression): string[] {
  const names: string[] = [];
  visitExpressions([expression], (inner) => {
    if (inner.kind === 'name' && inner.of === undefined) names.push(inner.name);
    else if (inner.kind === 'nested') names.push(...codeOf(outline(inner.symbol)).flatMap(namesIn));
  });
  return names;
}

function isConstant(expression: Expression): boolean {
  return !is(expression, 'call') && !is(expression, 'nested') && partsOf(expression).every(isConstant);
}

function sizeOf(code: Expression[]): number {
  let size = 0;
  visitExpressions(code, () => size++);
  return size;
}
