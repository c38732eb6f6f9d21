import type { Node } from 'web-tree-sitter';
import { type CodeReferences, type Route, STEP } from '../../contract/references.ts';
import { namesIn, readCommonExport, readExport, readImport } from './ecmascript-modules.ts';
import {
  loadedBy,
  operandOf,
  operandsOf,
  parametersOf,
  routeOf,
  withoutAssertions,
  type WrittenParameter,
} from './ecmascript-values.ts';
import { ModuleReader, type Visitors } from './module-reader.ts';
import { settle } from './settle.ts';
import { dottedName, field, instanceOf, type ParsedCode, partsOf, then, typeText } from './syntax.ts';

const FUNCTION_VALUES = ['arrow_function', 'function_expression', 'generator_function'];
const METHODS = ['method_definition', 'method_signature', 'abstract_method_signature'];
const NAMED_VALUES = new Set([...FUNCTION_VALUES, 'class', 'object']);
const PARAMETER_PROPERTY = new Set(['accessibility_modifier', 'readonly']);

const all = (types: string[], visit: Visitors[string]) =>
  Object.fromEntries(types.map((type) => [type, visit]));

const VISITORS: Visitors = {
  ...all(
    [
      ...FUNCTION_VALUES,
      ...METHODS,
      'function_declaration',
      'generator_function_declaration',
      'function_signature',
    ],
    readFunction,
  ),
  ...all(['class', 'class_declaration', 'abstract_class_declaration', 'interface_declaration'], readClass),
  ...all(
    ['variable_declarator', 'public_field_definition', 'field_definition', 'property_signature'],
    readVariable,
  ),
  ...all(['call_expression', 'new_expression'], readCall),
  ...all(['jsx_opening_element', 'jsx_self_closing_element'], readElement),
  ...all(['object', 'object_type'], readObject),
  type_alias_declaration: readTypeAlias,
  import_statement: readImport,
  export_statement: readExport,
  assignment_expression: readAssignment,
  internal_module: (node, reader) =>
    reader.enter(node, 'namespace', reader.declareName(field(node, 'name')?.text ?? '')),
  for_in_statement: (node, reader) => bindUnknown(field(node, 'left'), reader),
  catch_clause: (node, reader) => bindUnknown(field(node, 'parameter'), reader),
  return_statement: (node, reader) => reader.addResult(() => operandOf(partsOf(node)[0])),
};

/** Reads TypeScript, TSX and JavaScript, with ES modules or CommonJS. */
export function readEcmascript(code: ParsedCode): CodeReferences {
  const reader = new ModuleReader(code);
  reader.walk(VISITORS);
  return settle(reader, 'ecmascript');
}

function readFunction(node: Node, reader: ModuleReader): void {
  const isValue = FUNCTION_VALUES.includes(node.type);
  const ownName = node.type === 'arrow_function' ? undefined : field(node, 'name')?.text;
  // A method of an object that is passed around declares no name in the scope around it.
  const declares = !isValue && (!METHODS.includes(node.type) || reader.scope.kind === 'members');
  const {
    name = isValue ? undefined : ownName,
    symbol = declares && ownName ? reader.declareName(ownName) : undefined,
  } = reader.notes.get(node.id) ?? {};
  const owner = symbol?.includes('.') ? symbol.slice(0, symbol.lastIndexOf('.')) : undefined;
  const written = parametersOf(node);
  if (name === 'constructor') declareParameterProperties(written, reader);

  const parameters = written.map(({ name, type, defaultType, notPositional }) => ({
    name,
    type,
    defaultType,
    notPositional,
  }));
  const returns = name === undefined ? undefined : typeText(field(node, 'return_type')?.text);
  const keywords = new Set(name === undefined ? [] : node.children.map(({ type }) => type));
  const inClass = reader.scope.kind === 'members';
  reader.enterFunction(
    node,
    parameters,
    name === undefined
      ? undefined
      : {
          name,
          symbol,
          returns,
          gives: instanceOf(returns === 'this' ? owner : returns),
          ...(keywords.has('get') && { getter: true }),
          ...(keywords.has('async') && { promises: true }),
        },
  );
  for (const { pattern } of written) if (pattern.type !== 'identifier') bindUnknown(pattern, reader);
  if (isValue && ownName && !reader.scope.locals.has(ownName)) reader.bindReceiver(ownName, symbol);
  if (node.type !== 'arrow_function' || inClass) {
    reader.bindReceiver('this', then(owner, STEP.instance));
    reader.bindReceiver('super', then(owner, STEP.base));
  }
  if (node.type === 'arrow_function') reader.addResult(() => operandOf(field(node, 'body')));
}

function declareParameterProperties(parameters: WrittenParameter[], reader: ModuleReader): void {
  for (const { name, type, node } of parameters) {
    if (node.children.some((child) => PARAMETER_PROPERTY.has(child.type)))
      reader.bind(name, [undefined], type);
  }
}

function readClass(node: Node, reader: ModuleReader): void {
  const name = node.type === 'class' ? undefined : field(node, 'name')?.text;
  const symbol = name ? reader.declareName(name) : reader.notes.get(node.id)?.symbol;
  if (symbol) reader.definitions.push({ symbol, bases: basesOf(node).map((base) => reader.here(base)) });
  reader.enter(node, 'members', symbol);
}

/** An alias of an object type is as good as an interface. */
function readTypeAlias(node: Node, reader: ModuleReader): void {
  const value = field(node, 'value');
  if (value?.type !== 'object_type') return;
  const symbol = reader.declareName(field(node, 'name')?.text ?? '');
  if (symbol) reader.definitions.push({ symbol, bases: [] });
  reader.notes.set(value.id, { symbol });
}

function basesOf(type: Node): (Route | undefined)[] {
  const heritage = partsOf(type).find(
    (part) => part.type === 'class_heritage' || part.type === 'extends_type_clause',
  );
  return partsOf(heritage).map((base) => dottedName(field(base, 'value') ?? field(base, 'name') ?? base));
}

/** An object literal that has a symbol holds members, as a class does. Any other is passed over. */
function readObject(node: Node, reader: ModuleReader): void {
  const symbol = reader.notes.get(node.id)?.symbol;
  if (symbol === undefined && reader.scope.kind !== 'members') return;
  reader.enter(node, 'members', symbol);
  if (symbol === undefined) return;
  for (const member of partsOf(node)) {
    if (member.type === 'shorthand_property_identifier') reader.bind(member.text, [reader.here(member.text)]);
    const value = member.type === 'pair' ? field(member, 'value') : undefined;
    const name = value && dottedName(field(member, 'key') ?? member);
    if (name && (NAMED_VALUES.has(value.type) || value.type === 'identifier'))
      bindValue(name, value, undefined, reader);
  }
}

function readVariable(node: Node, reader: ModuleReader): void {
  const target = field(node, 'name') ?? field(node, 'property');
  if (!target || (node.type === 'property_signature' && reader.scope.kind !== 'members')) return;
  const value = withoutAssertions(field(node, 'value'));
  if (target.type === 'object_pattern') destructure(target, routeOf(value), reader);
  else if (target.type === 'array_pattern') bindUnknown(target, reader);
  else bindValue(target.text, value, typeText(field(node, 'type')?.text), reader);
}

function bindValue(
  name: string,
  value: Node | undefined,
  type: string | undefined,
  reader: ModuleReader,
): void {
  if (value && NAMED_VALUES.has(value.type)) {
    if (value.type === 'object' && type) reader.bind(name, [], type);
    reader.notes.set(value.id, { name, symbol: reader.declareName(name) });
  } else {
    reader.bind(name, !value || value.type === 'null' ? [] : [reader.here(routeOf(value))], type);
  }
}

function destructure(pattern: Node, source: Route | undefined, reader: ModuleReader): void {
  for (const part of partsOf(pattern)) {
    const target = field(part, 'value') ?? field(part, 'left') ?? part;
    const key = dottedName(field(part, 'key') ?? part);
    if (target.childCount === 0) reader.bind(target.text, [reader.here(then(source, key))]);
    else bindUnknown(target, reader);
  }
}

function bindUnknown(pattern: Node | undefined, reader: ModuleReader): void {
  for (const name of pattern ? namesIn(pattern) : []) reader.bind(name, [undefined]);
}

function readAssignment(node: Node, reader: ModuleReader): void {
  const [left, value] = [field(node, 'left'), field(node, 'right')];
  const target = left && dottedName(left);
  if (!target || !value || value.type === 'null') return;
  const atTop = reader.scope === reader.top;
  if (atTop && readCommonExport(target, value, reader)) return;
  const [first = '', ...members] = target.split('.');
  const name = members.at(-1);
  if (name === undefined) reader.assign(first, reader.here(routeOf(value)));
  else if (atTop && FUNCTION_VALUES.includes(value.type))
    reader.notes.set(value.id, { name, symbol: target.replace('.prototype.', '.') });
  else if (first === 'this' && members.length === 1)
    reader.assignField(first, name, reader.here(routeOf(value)));
}

function readCall(node: Node, reader: ModuleReader): void {
  const callee = routeOf(field(node, node.type === 'new_expression' ? 'constructor' : 'function'));
  const module = callee === undefined || callee === 'require' ? loadedBy(node) : undefined;
  if (module === undefined) reader.addCall(node, callee, () => operandsOf(node));
  else reader.addImport(node, module);
}

function readElement(node: Node, reader: ModuleReader): void {
  const tag = field(node, 'name')?.text ?? '';
  reader.elements.push({ at: reader.at(node), tag });
  if (/^[A-Z]|\./.test(tag)) reader.addCall(node, tag, () => []);
}
