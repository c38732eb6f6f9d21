import { visitExpressions } from './expressions.ts';
import {
  type Annotation,
  type Call,
  type Expression,
  FUNCTION_KINDS,
  type SymbolKind,
  type SymbolModel,
  TYPE_KINDS,
  type WrittenType,
} from './file-model.ts';

const TYPES = new Set<SymbolKind>(TYPE_KINDS);
const FUNCTIONS = new Set<SymbolKind>(FUNCTION_KINDS);

export function isType({ kind }: { kind: SymbolKind }): boolean {
  return TYPES.has(kind);
}

export function isClass({ kind }: Pick<SymbolModel, 'kind'>): boolean {
  return kind === 'class' || kind === 'record';
}

export function isFunction({ kind }: { kind: SymbolKind }): boolean {
  return FUNCTIONS.has(kind);
}

export function has(symbol: { modifiers?: string[] }, modifier: string): boolean {
  return symbol.modifiers?.includes(modifier) ?? false;
}

/** All of a symbol's own code: its initial value and its body. */
export function codeOf({ value, body = [] }: SymbolModel): Expression[] {
  return value === undefined ? body : [value, ...body];
}

/** A symbol's members, and the lambdas and local declarations of its own code. */
export function childrenOf(symbol: SymbolModel): SymbolModel[] {
  const children = symbol.members?.slice() ?? [];
  const { parameters = [] } = symbol;
  const code: Expression[] = [];
  for (const annotation of annotationsIn(symbol))
    for (const { value } of annotation.arguments ?? []) code.push(value);
  for (const parameter of parameters) if (parameter.default) code.push(parameter.default);
  visitExpressions(code.concat(codeOf(symbol)), (expression) => {
    if (expression.kind === 'nested') children.push(expression.symbol);
  });
  return children;
}

/** A symbol's own annotations, and then those of its parameters. */
export function annotationsIn({ annotations = [], parameters = [] }: SymbolModel): Annotation[] {
  let all = annotations;
  for (const parameter of parameters) if (parameter.annotations) all = all.concat(parameter.annotations);
  return all;
}

/** The calls in a symbol's code and in its lambdas, each after the calls that it is made on or given. */
export function callsIn(symbol: SymbolModel): Call[] {
  const calls: Call[] = [];
  visitExpressions(codeOf(symbol), (expression) => {
    if (expression.kind === 'call') calls.push(expression);
    else if (expression.kind === 'nested') calls.push(...callsIn(expression.symbol));
  });
  return calls;
}

/** A type as the source spells it. */
export function spelling(type: WrittenType): string {
  return type.text ?? type.name;
}
