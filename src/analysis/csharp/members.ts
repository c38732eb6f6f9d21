import type { Node } from 'web-tree-sitter';
import type { MemberOutline, Place, Value } from '../../contract/csharp-outline.ts';
import { readBody } from './bodies.ts';
import { readParameters, readPrefix, readTypeParameters } from './signatures.ts';
import { childrenOf, nameOf, typeOf } from './syntax.ts';
import { readValue } from './values.ts';

const KINDS = new Map<string, MemberOutline['kind']>([
  ['method_declaration', 'method'],
  ['local_function_statement', 'method'],
  ['constructor_declaration', 'constructor'],
  ['property_declaration', 'property'],
  ['enum_member_declaration', 'field'],
  ['indexer_declaration', 'other'],
  ['event_declaration', 'other'],
  ['operator_declaration', 'other'],
  ['conversion_operator_declaration', 'other'],
  ['destructor_declaration', 'other'],
]);

/** The types of the members whose results linking reads: names, layouts and domain descriptions. */
const RESULT_TYPES = /^(?:string\??|I?(?:List|Enumerable)<\w+>|(?:\w+\.)*DomainDescription)$/;

/** The members that `node` declares: none if it is no member, and several for `int a, b;`. */
export function readMembers(node: Node, nodeType: string, text: string): MemberOutline[] {
  if (nodeType === 'field_declaration') return readFields(node, text);
  const kind = KINDS.get(nodeType);
  if (!kind) return [];

  const children = node.namedChildren;
  const name = node.childForFieldName('name');
  const type = node.childForFieldName(nodeType === 'method_declaration' ? 'returns' : 'type');
  const member: MemberOutline = {
    name: name ? nameOf(name, text) : nodeType.replace('_declaration', ''),
    kind,
    type: type ? typeOf(type, text) : undefined,
    ...readPrefix(children, text),
    ...placeOf(node, name),
  };
  if (name && text[name.startIndex - 1] === '.') makePublic(member);
  if (kind === 'field') return [{ ...member, constant: readValue(node.childForFieldName('value'), text) }];
  if (kind !== 'property') member.parameters = readParameters(node.childForFieldName('parameters'), text);
  if (name && text[name.endIndex] === '<') {
    member.typeParameters = readTypeParameters(node.childForFieldName('type_parameters'), text);
  }

  const body = kind === 'method' || kind === 'constructor' ? node.childForFieldName('body') : node;
  if (!body) return [member];
  if (body !== node) member.bodyStart = body.startIndex;
  // A constructor's code includes its `: base(…)`. Most properties have no code, and are spared the search.
  const code = kind === 'method' ? body : node;
  if (text.slice(code.startIndex, member.end).includes('(')) Object.assign(member, readBody([code], text));
  if (!member.parameters && RESULT_TYPES.test(member.type ?? '')) member.result = resultOf(body, text);
  return [member];
}

export function placeOf(node: Node, name: Node | null): Place {
  return { start: node.startIndex, end: node.endIndex, line: (name ?? node).startPosition.row + 1 };
}

/** For members that are public without saying so. */
export function makePublic(member: MemberOutline): void {
  if (member.modifiers?.some((word) => /^(?:public|private|protected|internal)$/.test(word))) return;
  member.modifiers = ['public', ...(member.modifiers ?? [])];
}

function readFields(node: Node, text: string): MemberOutline[] {
  const children = node.namedChildren;
  const prefix = readPrefix(children, text);
  const [type, ...declarators] = childrenOf(
    children.findLast((child) => child.type === 'variable_declaration'),
  );
  if (!type) return [];
  const written = typeOf(type, text);
  const isConstant = prefix.modifiers?.includes('const') === true || written === 'string';
  return declarators.map((declarator) => {
    const name = declarator.firstChild ?? declarator;
    const value = declarator.childCount > 2 ? declarator.lastChild : null;
    return {
      name: nameOf(name, text),
      kind: 'field',
      type: written,
      ...prefix,
      ...placeOf(node, name),
      constant: (isConstant ? readValue(value, text) : null) ?? undefined,
      ...(value && !isConstant ? readBody([value], text) : {}),
    };
  });
}

function resultOf(body: Node, text: string): Value | undefined {
  const expression = body.type === 'arrow_expression_clause' ? body : body.childForFieldName('value');
  if (expression) return readValue(expression, text) ?? undefined;
  const [only, another] = body.descendantsOfType(['return_statement', 'arrow_expression_clause']);
  return another ? undefined : (readValue(only, text) ?? undefined);
}
