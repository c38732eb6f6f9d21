import type { Node } from 'web-tree-sitter';
import { type Parameter, type Route, STEP } from '../../contract/references.ts';
import type { WrittenCall, WrittenOperand } from './module-reader.ts';
import { dottedName, field, MOST_STEPS, partsOf, then, typeText } from './syntax.ts';

const LITERAL_TYPES = new Map([
  ['string', 'str'],
  ['concatenated_string', 'str'],
  ['integer', 'int'],
  ['float', 'float'],
  ['true', 'bool'],
  ['false', 'bool'],
  ['not_operator', 'bool'],
  ['none', 'None'],
  ['list', 'list'],
  ['list_comprehension', 'list'],
  ['dictionary', 'dict'],
  ['dictionary_comprehension', 'dict'],
  ['set', 'set'],
  ['set_comprehension', 'set'],
  ['tuple', 'tuple'],
  ['expression_list', 'tuple'],
  ['lambda', 'Callable'],
]);

/** The route of an expression, where it is a chain of names and calls. */
export function routeOf(node: Node | undefined, steps = 0): Route | undefined {
  if (!node || steps > MOST_STEPS) return undefined;
  switch (node.type) {
    case 'identifier':
      return node.text;
    case 'attribute':
      return (
        dottedName(node) ?? then(routeOf(field(node, 'object'), steps + 1), field(node, 'attribute')?.text)
      );
    case 'call':
      return then(routeOf(field(node, 'function'), steps + 1), STEP.call);
    case 'await':
    case 'parenthesized_expression':
      return routeOf(partsOf(node)[0], steps + 1);
    default:
      return undefined;
  }
}

export function operandOf(node: Node | undefined): WrittenOperand | undefined {
  const type = literalType(node);
  if (type) return { type };
  if (node?.type === 'identifier') return { name: node.text };
  const route = routeOf(node);
  return route === undefined ? undefined : { resultOf: route };
}

export function operandsOf(call: Node): ReturnType<WrittenCall['readOperands']> {
  const operands: ReturnType<typeof operandsOf> = [];
  const list = field(call, 'arguments');
  for (const [place, argument] of partsOf(list?.type === 'argument_list' ? list : undefined).entries()) {
    if (argument.type === 'list_splat') break;
    const keyword = argument.type === 'keyword_argument' ? field(argument, 'name')?.text : undefined;
    const operand = operandOf(keyword === undefined ? argument : field(argument, 'value'));
    if (operand) operands.push([keyword ?? place, operand]);
  }
  return operands;
}

function literalType(node: Node | undefined): string | undefined {
  if (node?.type === 'string' && /b/i.test(node.firstChild?.text ?? '')) return 'bytes';
  return node && LITERAL_TYPES.get(node.type);
}

export function parametersOf(callable: Node): Parameter[] {
  const parameters: Parameter[] = [];
  let pastPositional = false;
  for (const node of partsOf(field(callable, 'parameters'))) {
    const written = (
      field(node, 'name') ??
      (node.type === 'typed_parameter' ? node.firstNamedChild : undefined) ??
      node
    ).text;
    pastPositional ||= written.startsWith('*');
    const name = written.replace(/^[*/]+/, '');
    if (!name) continue;
    const type = typeText(field(node, 'type')?.text);
    parameters.push({
      name,
      type,
      defaultType: literalType(field(node, 'value')),
      ...(pastPositional && { notPositional: true }),
    });
  }
  return parameters;
}
