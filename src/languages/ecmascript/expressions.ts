import { dottedName, is, isBlank } from '../../model/expressions.ts';
import { type Argument, type Expression, SUPER, THIS, type Variable } from '../../model/file-model.ts';
import {
  all,
  type Rule,
  concat,
  group,
  literal,
  numberOf,
  type Reader,
  type Rules,
  unescape,
  unlessEmpty,
} from '../reader.ts';
import { field, type Syntax } from '../syntax.ts';
import {
  DECLARATIONS,
  FUNCTION_VALUES,
  keyOf,
  readClass,
  readFunction,
  withoutAssertions,
} from './declarations.ts';
import { declare } from './patterns.ts';
import { readType, typeArgumentsOf } from './types.ts';

const inner: Rule = (node, reader) => reader.expression(node.children[0]);
const block: Rule = (node, reader) => reader.block(node.children);

export const RULES: Rules = {
  identifier: (node, reader) => reader.name(node),
  shorthand_property_identifier: (node, reader) => reader.name(node),
  this: (node) => ({ kind: 'name', name: THIS, at: node.start }),
  super: (node) => ({ kind: 'name', name: SUPER, at: node.start }),
  member_expression: readMember,
  subscript_expression: (node, reader) => ({
    kind: 'element',
    of: reader.expression(field(node, 'object')),
    index: reader.expression(field(node, 'index')),
  }),

  true: () => true,
  false: () => false,
  number: (node, reader) => numberOf(reader.text(node)),
  string: (node, reader) => unescape(reader.text(node).slice(1, -1)),
  template_string: readTemplate,
  regex: (node) => ({ kind: 'cast', type: { name: 'RegExp', at: node.start }, value: null }),
  array: (node, reader) => ({ kind: 'list', parts: reader.expressions(node.children) }),
  spread_element: (node, reader) => ({ kind: 'element', of: inner(node, reader) }),
  object: (node, reader) => ({
    kind: 'object',
    fields: node.children.flatMap((part) => readField(part, reader)),
  }),

  call_expression: readCall,
  new_expression: readNew,
  jsx_element: readElement,
  jsx_self_closing_element: readElement,
  ...all(
    [
      'parenthesized_expression',
      'non_null_expression',
      'jsx_expression',
      'instantiation_expression',
      'computed_property_name',
    ],
    inner,
  ),
  ...all(['as_expression', 'satisfies_expression', 'type_assertion'], readAssertion),
  await_expression: (node, reader) => ({ kind: 'await', value: inner(node, reader) }),
  sequence_expression: (node, reader) => ({
    kind: 'group',
    parts: reader.expressions(node.children),
    yields: true,
  }),
  binary_expression: readBinary,
  ternary_expression: (node, reader) => {
    const [condition = null, ...parts] = reader.expressions(node.children);
    return { kind: 'group', parts: [condition, { kind: 'either', parts }], yields: true };
  },
  assignment_expression: readAssignment,
  // What is added to a variable is not its value.
  augmented_assignment_expression: (node, reader) => {
    const [left, right] = [field(node, 'left'), field(node, 'right')];
    const isAdded = left?.type === 'identifier' && reader.between(left, right) === '+=';
    return isAdded ? group(reader.code(node.children)) : readAssignment(node, reader);
  },

  ...all([...FUNCTION_VALUES, 'method_definition'], (node, reader) => ({
    kind: 'nested',
    symbol: readFunction(node, reader, 'lambda'),
  })),
  class: (node, reader) => ({ kind: 'nested', symbol: readClass(node, reader) }),
  ...all(Object.keys(DECLARATIONS), (node, reader) => {
    const symbol = DECLARATIONS[node.type]?.(node, reader);
    return symbol ? { kind: 'nested', symbol } : null;
  }),
  variable_declarator: readVariable,
  variable_declaration: (node, reader) =>
    group(
      reader.code(node.children).map((part) => (is(part, 'variable') ? { ...part, hoisted: true } : part)),
    ),
  if_statement: readIf,
  return_statement: (node, reader) => ({
    kind: 'return',
    value: inner(node, reader),
  }),
  ...all(['statement_block', 'for_statement', 'switch_body'], block),
  for_in_statement: readLoop,
  catch_clause: (node, reader) => {
    const parameter = field(node, 'parameter');
    const parts = [
      ...(parameter ? declare(parameter, null, reader) : []),
      reader.expression(field(node, 'body')),
    ];
    return { kind: 'group', parts, block: true };
  },
};

function readMember(node: Syntax, reader: Reader): Expression {
  const [of, property] = [reader.expression(field(node, 'object')), field(node, 'property')];
  return property ? reader.name(property, of) : of;
}

function readTemplate(node: Syntax, reader: Reader): Expression {
  const parts: Expression[] = [];
  let position = node.start + 1;
  const addText = (end: number) => end > position && parts.push(unescape(reader.source.slice(position, end)));
  for (const part of node.children) {
    if (part.type !== 'template_substitution') continue;
    addText(part.start);
    parts.push(inner(part, reader));
    position = part.end;
  }
  addText(node.end - 1);
  return position === node.start + 1 ? (parts[0] ?? '') : { kind: 'concat', parts };
}

function readField(node: Syntax, reader: Reader): Argument[] {
  if (node.type === 'spread_element') return [{ value: inner(node, reader) }];
  const key = field(node, 'key') ?? field(node, 'name') ?? node;
  const value = reader.expression(field(node, 'value') ?? node);
  if (key.type !== 'computed_property_name') return [{ name: keyOf(key, reader), at: key.start, value }];
  return [{ name: '[]', value: { kind: 'group', parts: [reader.expression(key), value], yields: true } }];
}

function readCall(node: Syntax, reader: Reader): Expression {
  const target = field(node, 'function');
  const list = argumentsOf(node, reader);
  const first = list[0]?.value;
  const callee = reader.expression(target);
  const name = dottedName(callee);
  if ((target?.type === 'import' || name === 'require') && typeof first === 'string')
    return { kind: 'module', module: first, at: node.start };
  // The grammar reads `await f<T>()` as a call of `await f`.
  const awaits = target?.type === 'await_expression' && is(callee, 'await');
  const called = awaits ? callee.value : callee;
  if (is(called, 'name')) called.typeArguments = typeArgumentsOf(node, reader);
  const call = reader.call(node, called, list);
  // Angular's `inject(Cart)` gives a Cart.
  const injected =
    name === 'inject' && is(first, 'name') && /^[A-Z].*[a-z]/.test(first.name) && dottedName(first);
  if (injected) return { kind: 'cast', type: { name: injected, at: first.at }, value: call };
  return awaits ? { kind: 'await', value: call } : call;
}

/** A tagged template has its template as its one argument. */
function argumentsOf(call: Syntax, reader: Reader): Argument[] {
  const list = field(call, 'arguments');
  const nodes = list?.type === 'template_string' ? [list] : (list?.children ?? []);
  return nodes.map((node) => ({ value: reader.expression(node) }));
}

function readNew(node: Syntax, reader: Reader): Expression {
  const callee = reader.expression(field(node, 'constructor'));
  if (is(callee, 'name')) callee.typeArguments = typeArgumentsOf(node, reader);
  return { ...reader.call(node, callee, argumentsOf(node, reader)), new: true };
}

/** A JSX element calls its component, with its children as the arguments. An HTML tag is a string. */
function readElement(node: Syntax, reader: Reader): Expression {
  const opening = field(node, 'open_tag') ?? node;
  const tag = field(opening, 'name');
  const isHtml = tag?.type !== 'member_expression' && !/^[A-Z_$]/.test(reader.text(tag));
  const content = opening === node ? [] : node.children.filter((part) => part.field === undefined);
  const list = reader.code(content).map((value) => ({ value }));
  const fields = opening.children
    .filter((part) => part.field === 'attribute')
    .map((part) => readAttribute(part, reader));
  const callee = isHtml ? reader.text(tag) : reader.expression(tag);
  return { ...reader.call(node, callee, list), fields: unlessEmpty(fields), markup: true };
}

function readAttribute(node: Syntax, reader: Reader): Argument {
  const [name, value] = node.children;
  if (node.type !== 'jsx_attribute') return { value: reader.expression(name?.children[0]) };
  const text = value?.type === 'string' ? literal(reader.text(value).slice(1, -1)) : undefined;
  return {
    name: reader.text(name),
    at: node.start,
    value: text ?? (value ? reader.expression(value) : true),
  };
}

function readAssertion(node: Syntax, reader: Reader): Expression {
  const [left, right] = node.children;
  const [operand, written] = node.type === 'type_assertion' ? [right, left?.children[0]] : [left, right];
  const value = reader.expression(operand);
  if (!written) return value;
  const type = readType(written, reader);
  if (node.type !== 'satisfies_expression') return { kind: 'cast', type, value };
  return { kind: 'group', parts: [{ kind: 'type', type }, value], yields: true };
}

function readBinary(node: Syntax, reader: Reader): Expression {
  const [left, right] = [field(node, 'left'), field(node, 'right')];
  const parts = reader.expressions([left, right]);
  switch (reader.between(left, right)) {
    case '+':
      return concat(parts[0] ?? null, parts[1] ?? null);
    case '||':
    case '??':
      return { kind: 'either', parts };
    case '&&':
      return { kind: 'group', parts, yields: true };
    default:
      return group(parts.filter((part) => typeof part === 'object' && !isBlank(part)));
  }
}

function readAssignment(node: Syntax, reader: Reader): Expression {
  const [target = null, value = null] = reader.expressions([field(node, 'left'), field(node, 'right')]);
  return { kind: 'assign', target, value };
}

function readVariable(node: Syntax, reader: Reader): Expression {
  const [name, value] = [field(node, 'name'), field(node, 'value')];
  if (!name) return null;
  const bare = withoutAssertions(value);
  if (bare && FUNCTION_VALUES.has(bare.type) && name.type === 'identifier')
    return { kind: 'nested', symbol: readFunction(bare, reader, 'function', name, node) };
  const type = field(node, 'type');
  return group(declare(name, value && reader.expression(value), reader, type && readType(type, reader)));
}

function readIf(node: Syntax, reader: Reader): Expression {
  const [condition, otherwise] = [field(node, 'condition'), field(node, 'alternative')];
  const narrows = narrowedBy(condition, reader);
  return group([
    ...reader.code([condition]),
    { kind: 'branch', parts: reader.code([field(node, 'consequence')]), narrows },
    ...(otherwise ? [{ kind: 'branch' as const, parts: reader.code([otherwise]) }] : []),
  ]);
}

/** The variable of `x instanceof Type`, alone or before `&&`. */
function narrowedBy(condition: Syntax | undefined, reader: Reader): Variable | undefined {
  const test = withoutAssertions(condition);
  const [left, right] = [field(test, 'left'), field(test, 'right')];
  const operator = reader.between(left, right);
  if (operator === '&&') return narrowedBy(left, reader) ?? narrowedBy(right, reader);
  if (operator !== 'instanceof' || left?.type !== 'identifier' || !right) return undefined;
  return { kind: 'variable', name: reader.text(left), at: left.start, type: readType(right, reader) };
}

function readLoop(node: Syntax, reader: Reader): Expression {
  const [left, right] = [field(node, 'left'), field(node, 'right')];
  const of = reader.expression(right);
  const item = reader.between(left, right) === 'of' ? { kind: 'element' as const, of } : group([of]);
  const parts = [...(left ? declare(left, item, reader) : []), reader.expression(field(node, 'body'))];
  return { kind: 'group', parts, block: true };
}
