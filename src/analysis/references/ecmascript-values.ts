import type { Node } from 'web-tree-sitter';
import { moduleStep, type Parameter, type Route, STEP } from '../../contract/references.ts';
import type { WrittenCall, WrittenOperand } from './module-reader.ts';
import { dottedName, field, instanceOf, MOST_STEPS, partsOf, then, typeText } from './syntax.ts';

const LITERAL_TYPES = new Map([
  ['string', 'string'],
  ['template_string', 'string'],
  ['number', 'number'],
  ['true', 'boolean'],
  ['false', 'boolean'],
  ['null', 'null'],
  ['array', 'Array'],
  ['object', 'object'],
  ['regex', 'RegExp'],
  ['arrow_function', 'Function'],
  ['function_expression', 'Function'],
  ['jsx_element', 'JSX.Element'],
  ['jsx_self_closing_element', 'JSX.Element'],
]);

/** The route of an expression, where it is a chain of names and calls. */
export function routeOf(node: Node | undefined, steps = 0): Route | undefined {
  if (!node || steps > MOST_STEPS) return undefined;
  switch (node.type) {
    case 'identifier':
    case 'this':
    case 'super':
      return node.text;
    case 'member_expression':
      return (
        dottedName(node) ?? then(routeOf(field(node, 'object'), steps + 1), field(node, 'property')?.text)
      );
    case 'new_expression':
      return then(routeOf(field(node, 'constructor'), steps + 1), STEP.call);
    case 'call_expression':
      return resultOf(node, routeOf(field(node, 'function'), steps + 1));
    case 'as_expression':
      return instanceOf(typeText(node.lastNamedChild?.text));
    case 'await_expression':
    case 'parenthesized_expression':
    case 'non_null_expression':
    case 'satisfies_expression':
      return routeOf(node.firstNamedChild ?? undefined, steps + 1);
    default:
      return undefined;
  }
}

function resultOf(call: Node, callee: Route | undefined): Route | undefined {
  const module = callee === undefined || callee === 'require' ? loadedBy(call) : undefined;
  if (module !== undefined) return moduleStep(module);
  // Angular's inject(Cart) gives a Cart.
  if (callee === 'inject')
    return then(routeOf(partsOf(field(call, 'arguments'))[0], MOST_STEPS), STEP.instance);
  return then(callee, STEP.call);
}

/** The module that `require('x')` or `import('x')` loads. */
export function loadedBy(call: Node): string | undefined {
  const callee = field(call, 'function');
  const loads = callee?.type === 'import' || (callee?.type === 'identifier' && callee.text === 'require');
  const argument = loads ? partsOf(field(call, 'arguments'))[0] : undefined;
  return argument?.type === 'string' ? unquoted(argument) : undefined;
}

/** Looks through `as const` and `satisfies`, which leave a literal as it is. */
export function withoutAssertions(node: Node | undefined): Node | undefined {
  const isTransparent =
    node?.type === 'satisfies_expression' ||
    (node?.type === 'as_expression' && node.lastChild?.type === 'const');
  return isTransparent ? withoutAssertions(node.firstNamedChild ?? undefined) : node;
}

export function unquoted(node: Node): string {
  return node.type === 'string' ? node.text.slice(1, -1) : node.text;
}

export function operandOf(node: Node | undefined, steps = 0): WrittenOperand | undefined {
  if (!node || steps > MOST_STEPS) return undefined;
  const type = literalType(node);
  if (type) return { type };
  if (node.type === 'identifier') return { name: node.text };
  if (node.type === 'parenthesized_expression') return operandOf(partsOf(node)[0], steps + 1);
  const route = routeOf(node);
  return route === undefined ? undefined : { resultOf: route };
}

export function operandsOf(call: Node): ReturnType<WrittenCall['readOperands']> {
  const operands: ReturnType<typeof operandsOf> = [];
  const list = field(call, 'arguments');
  for (const [place, argument] of partsOf(list?.type === 'arguments' ? list : undefined).entries()) {
    if (argument.type === 'spread_element') break;
    const operand = operandOf(argument);
    if (operand) operands.push([place, operand]);
  }
  return operands;
}

function literalType(node: Node | undefined): string | undefined {
  const constructor = node?.type === 'new_expression' ? field(node, 'constructor') : undefined;
  if (!constructor) return node && LITERAL_TYPES.get(node.type);
  const name = dottedName(constructor);
  return name?.startsWith('this') ? undefined : name;
}

export interface WrittenParameter extends Parameter {
  pattern: Node;
  node: Node;
}

export function parametersOf(callable: Node): WrittenParameter[] {
  const list = field(callable, 'parameters');
  const nodes = list ? partsOf(list) : [field(callable, 'parameter') ?? []].flat();
  return nodes.map(parameterOf).filter(({ name }) => name && name !== 'this');
}

function parameterOf(node: Node, place: number): WrittenParameter {
  if (node.type === 'identifier') return { name: node.text, pattern: node, node };
  const pattern = field(node, 'pattern') ?? field(node, 'left') ?? node;
  const gathers = pattern.type === 'rest_pattern';
  const target = (gathers ? pattern.firstNamedChild : undefined) ?? pattern;
  return {
    // TypeScript itself gives a destructured parameter this name.
    name: target.type === 'identifier' || target.type === 'this' ? target.text : `__${place}`,
    type: typeText(field(node, 'type')?.text),
    defaultType: literalType(field(node, 'value') ?? field(node, 'right')),
    ...(gathers && { notPositional: true }),
    pattern: target,
    node,
  };
}
