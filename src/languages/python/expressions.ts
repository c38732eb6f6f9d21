import { dottedName } from '../../model/expressions.ts';
import {
  type Argument,
  type Expression,
  IMPLIED,
  type Name,
  SUPER,
  type Variable,
} from '../../model/file-model.ts';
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
} from '../reader.ts';
import { children, field, type Syntax } from '../syntax.ts';
import { readDefinition, readFunction } from './declarations.ts';
import { isBareQualifier, readType } from './types.ts';

const inner: Rule = (node, reader) => reader.expression(node.children[0]);
const COLLECTIONS: Record<string, string | undefined> = {
  set: 'set',
  set_comprehension: 'set',
  tuple: 'tuple',
  expression_list: 'tuple',
  generator_expression: 'Generator',
};
const PATTERNS = new Set(['pattern_list', 'tuple_pattern', 'list_pattern', 'tuple', 'list']);

export const RULES: Rules = {
  identifier: (node, reader) => reader.name(node),
  attribute: (node, reader) => {
    const [of, name] = [reader.expression(field(node, 'object')), field(node, 'attribute')];
    return name ? reader.name(name, of) : of;
  },
  dotted_name: (node, reader) =>
    node.children.reduce<Name | undefined>((of, part) => reader.name(part, of), undefined) ?? null,
  subscript: readSubscript,

  true: () => true,
  false: () => false,
  integer: (node, reader) => numberOf(reader.text(node)),
  float: (node, reader) => ({
    kind: 'cast',
    type: { name: 'float', at: IMPLIED },
    value: numberOf(reader.text(node)),
  }),
  string: readString,
  concatenated_string: (node, reader) => reader.expressions(node.children).reduce(concat),
  ...all(['list', 'set', 'tuple', 'expression_list'], (node, reader) => ({
    kind: 'list',
    parts: reader.expressions(node.children),
    type: COLLECTIONS[node.type],
  })),
  list_splat: (node, reader) => ({ kind: 'element', of: inner(node, reader) }),
  dictionary: (node, reader) => ({
    kind: 'object',
    fields: node.children.map((part) => readEntry(part, reader)),
  }),
  ...all(
    ['list_comprehension', 'set_comprehension', 'generator_expression', 'dictionary_comprehension'],
    readComprehension,
  ),
  ...all(['parenthesized_expression', 'type'], inner),

  call: readCall,
  await: (node, reader) => ({ kind: 'await', value: inner(node, reader) }),
  boolean_operator: (node, reader) => {
    const parts = reader.expressions(node.children);
    return reader.between(node.children[0], node.children[1]) === 'or'
      ? { kind: 'either', parts }
      : { kind: 'group', parts, yields: true };
  },
  binary_operator: (node, reader) => {
    const [left, right] = [field(node, 'left'), field(node, 'right')];
    if (reader.between(left, right) === '+') return concat(reader.expression(left), reader.expression(right));
    return group(reader.code([left, right]));
  },
  conditional_expression: (node, reader) => {
    const [chosen = null, condition = null, otherwise = null] = reader.expressions(node.children);
    return {
      kind: 'group',
      parts: [condition, { kind: 'either', parts: [chosen, otherwise] }],
      yields: true,
    };
  },

  assignment: readAssignment,
  named_expression: (node, reader) =>
    assign(field(node, 'name'), reader.expression(field(node, 'value')), reader),
  ...all(['for_statement', 'for_in_clause'], (node, reader) => {
    const item = declare(
      field(node, 'left'),
      { kind: 'element', of: reader.expression(field(node, 'right')) },
      reader,
    );
    return group([item, ...reader.code([field(node, 'body'), field(node, 'alternative')])]);
  }),
  ...all(['if_statement', 'elif_clause'], readIf),
  ...all(['else_clause', 'except_clause'], (node, reader) => ({
    kind: 'branch',
    parts: reader.code(node.children),
  })),
  with_item: readWithItem,
  as_pattern: readAsPattern,
  keyword_pattern: (node, reader) => group(reader.code(node.children.slice(1))),
  case_pattern: (node, reader) => {
    const [only] = node.children;
    const captures = only?.type === 'dotted_name' && only.children.length === 1;
    return captures ? declare(only.children[0], null, reader) : group(reader.code(node.children));
  },
  return_statement: (node, reader) => ({
    kind: 'return',
    value: inner(node, reader),
  }),
  yield: (node, reader) => {
    const value = inner(node, reader);
    const delegates = /^yield\s+from\b/.test(
      reader.source.slice(node.start, node.children[0]?.start ?? node.end),
    );
    const item: Expression = delegates ? { kind: 'element', of: value } : value;
    return { kind: 'return', value: { kind: 'list', parts: [item], type: 'Generator' } };
  },

  lambda: (node, reader) => ({ kind: 'nested', symbol: readFunction(node, reader, 'lambda') }),
  ...all(['function_definition', 'class_definition', 'decorated_definition'], (node, reader) => ({
    kind: 'nested',
    symbol: readDefinition(node, reader),
  })),
  ...all(['import_statement', 'import_from_statement'], readImport),
  ...all(['future_import_statement', 'global_statement', 'nonlocal_statement'], () => null),
};

function readImport(statement: Syntax, reader: Reader): null {
  const from = field(statement, 'module_name');
  const at = statement.start;
  for (const part of statement.children) {
    if (part === from) continue;
    const name = reader.text(field(part, 'name') ?? part);
    const alias = reader.text(field(part, 'alias')) || undefined;
    reader.imports.push(from ? { at, module: reader.text(from), name, alias } : { at, module: name, alias });
  }
  return null;
}

function readSubscript(node: Syntax, reader: Reader): Expression {
  const [of = null, ...indexes] = reader.expressions(node.children);
  if (node.children[1]?.type === 'slice') return { kind: 'group', parts: [...indexes, of], yields: true };
  return { kind: 'element', of, index: indexes.length === 1 ? indexes[0] : group(indexes) };
}

function readString(node: Syntax, reader: Reader): Expression {
  const prefix = reader.text(node.children[0]).toLowerCase();
  const parts = node.children.flatMap((part) => {
    if (part.type === 'interpolation') return [inner(part, reader)];
    if (part.type !== 'string_content') return [];
    const text = prefix.includes('f') ? reader.text(part).replace(/([{}])\1/g, '$1') : reader.text(part);
    return [prefix.includes('r') ? literal(text) : unescape(text)];
  });
  const [first = ''] = parts;
  if (prefix.includes('b')) return { kind: 'cast', type: { name: 'bytes', at: node.start }, value: first };
  return parts.length <= 1 && typeof first === 'string' ? first : { kind: 'concat', parts };
}

function readEntry(node: Syntax, reader: Reader): Argument {
  if (node.type !== 'pair') return { value: inner(node, reader) };
  const [key = null, value = null] = reader.expressions(node.children);
  return typeof key === 'string'
    ? { name: key, value }
    : { name: '[]', value: { kind: 'group', parts: [key, value], yields: true } };
}

/** Its loops come first, since they declare what the item mentions. */
function readComprehension(node: Syntax, reader: Reader): Expression {
  const [item, ...clauses] = node.children;
  const result: Expression =
    item?.type === 'pair'
      ? { kind: 'object', fields: [readEntry(item, reader)] }
      : { kind: 'list', parts: [reader.expression(item)], type: COLLECTIONS[node.type] };
  return { kind: 'group', parts: [...reader.code(clauses), result], block: true, yields: true };
}

function readCall(node: Syntax, reader: Reader): Expression {
  const [target, list] = [field(node, 'function'), field(node, 'arguments')];
  const nodes = list?.type === 'argument_list' ? list.children : [list ?? []].flat();
  const callee = calleeOf(target, reader);
  const name = dottedName(callee);
  if (name === 'super') return { kind: 'name', name: SUPER, at: node.start };
  const [type, value] = nodes;
  if (type && value && isTypingCast(name, reader))
    return { kind: 'cast', type: readType(type, reader), value: reader.expression(value) };
  return reader.call(
    node,
    callee,
    nodes.map((argument) => readArgument(argument, reader)),
  );
}

/** Other packages have a `cast` too, whose arguments are values. */
function isTypingCast(name: string | undefined, { imports }: Reader): boolean {
  if (!name?.endsWith('cast')) return false;
  return imports.some(
    (each) =>
      each.module === 'typing' &&
      (each.name ? each.name === name : name === `${each.alias ?? 'typing'}.cast`),
  );
}

/** `Page[User](…)` constructs a generic class, where `handlers[kind](…)` calls an element. */
function calleeOf(node: Syntax | undefined, reader: Reader): Expression {
  const [generic, ...types] = node?.type === 'subscript' ? node.children : [];
  if (generic?.type !== 'identifier' || !/^[A-Z].*[a-z]/.test(reader.text(generic)))
    return reader.expression(node);
  return { ...reader.name(generic), typeArguments: types.map((type) => readType(type, reader)) };
}

function readArgument(node: Syntax, reader: Reader): Argument {
  if (node.type !== 'keyword_argument') return { value: reader.expression(node) };
  return {
    name: reader.text(field(node, 'name')),
    at: node.start,
    value: reader.expression(field(node, 'value')),
  };
}

function readAssignment(node: Syntax, reader: Reader): Expression {
  const [left, right, written] = [field(node, 'left'), field(node, 'right'), field(node, 'type')];
  const value = reader.expression(right);
  if (!written || isBareQualifier(written, reader)) return assign(left, value, reader);
  const type = readType(written, reader);
  if (left?.type !== 'identifier') return assign(left, { kind: 'cast', type, value }, reader);
  return { kind: 'variable', name: reader.text(left), at: left.start, type, value };
}

/** The target of a loop or of `as` holds nothing of what its name held before. */
function declare(target: Syntax | undefined, value: Expression, reader: Reader): Expression {
  if (target?.type === 'identifier')
    return { kind: 'variable', name: reader.text(target), at: target.start, value };
  return assign(target, value, reader);
}

function assign(target: Syntax | undefined, value: Expression, reader: Reader): Expression {
  if (target?.type === 'list_splat_pattern')
    return assign(target.children[0], { kind: 'list', parts: [value] }, reader);
  if (!target || !PATTERNS.has(target.type))
    return { kind: 'assign', target: reader.expression(target), value };
  // No identifier has brackets, so the whole hides no other variable.
  const of: Name = {
    kind: 'name',
    name: `(${target.children.map((part) => reader.text(part)).join()})`,
    at: target.start,
  };
  const parts = target.children.map((part, index) => declare(part, { kind: 'element', of, index }, reader));
  return group([{ kind: 'variable', name: of.name, at: of.at, value }, ...parts]);
}

function readIf(node: Syntax, reader: Reader): Expression {
  const [condition, body, ...others] = node.children;
  const test = reader.code([condition]);
  const branch: Expression = {
    kind: 'branch',
    parts: reader.code([body]),
    narrows: narrowedBy(condition, reader),
  };
  return group([...test, branch, ...reader.code(others)]);
}

/** The variable of `isinstance(x, Type)`, alone or joined with `and`. */
function narrowedBy(test: Syntax | undefined, reader: Reader): Variable | undefined {
  const [left, right] = [field(test, 'left'), field(test, 'right')];
  if (reader.between(left, right) === 'and') return narrowedBy(left, reader) ?? narrowedBy(right, reader);
  const [name, tested] = field(test, 'arguments')?.children ?? [];
  if (reader.text(field(test, 'function')) !== 'isinstance' || name?.type !== 'identifier' || !tested)
    return undefined;
  return { kind: 'variable', name: reader.text(name), at: name.start, type: readType(tested, reader) };
}

function readWithItem(node: Syntax, reader: Reader): Expression {
  const item = field(node, 'value');
  const at = node.start;
  if (item?.type !== 'as_pattern') return { kind: 'enter', value: reader.expression(item), at };
  return declare(
    field(item, 'alias')?.children[0],
    { kind: 'enter', value: inner(item, reader), at },
    reader,
  );
}

/** `except Refused as error` and `case Refused() as error`. */
function readAsPattern(node: Syntax, reader: Reader): Expression {
  const [subject, alias] = node.children;
  const target = alias?.type === 'as_pattern_target' ? alias.children[0] : alias;
  if (subject?.type === 'identifier' || subject?.type === 'attribute')
    return declare(target, { kind: 'cast', type: readType(subject, reader), value: null }, reader);
  const [matched] = children(subject, 'class_pattern').map(({ children: [name] }) => name);
  const value = reader.expression(subject);
  return declare(
    target,
    matched ? { kind: 'cast', type: readType(matched, reader), value } : group([value]),
    reader,
  );
}
