import type { Node } from 'web-tree-sitter';
import type { Argument, Value } from '../../contract/csharp-outline.ts';
import { childrenOf, MAX_DEPTH, nameOf, sourceOf, typeOf } from './syntax.ts';

const DOTTED_NAME = /^[\p{L}\p{N}_. ]+$/u;
const ESCAPES = new Map(Object.entries({ n: '\n', r: '\r', t: '\t', 0: '\0' }));

/** Reads an expression that needs no running: a literal, a name, `nameof`, `typeof`, or a list or object of them. */
export function readValue(node: Node | null | undefined, text: string, depth = 0): Value {
  if (!node || depth > MAX_DEPTH) return null;
  const read = (child: Node | null | undefined) => readValue(child, text, depth + 1);
  switch (node.type) {
    case 'string_literal':
    case 'character_literal':
      return unescape(sourceOf(node, text).slice(1, -1));
    case 'verbatim_string_literal':
      return sourceOf(node, text).slice(2, -1).replaceAll('""', '"');
    case 'raw_string_literal':
      return sourceOf(node.namedChild(1) ?? node, text).trim();
    case 'interpolated_string_expression':
      return { concat: childrenOf(node).flatMap((piece) => interpolated(piece, text, read)) };
    case 'boolean_literal':
      return text[node.startIndex] === 't';
    case 'integer_literal':
    case 'real_literal':
    case 'prefix_unary_expression':
      return numberOf(sourceOf(node, text));
    case 'identifier':
    case 'this':
    case 'member_access_expression': {
      const reference = typeOf(node, text);
      return DOTTED_NAME.test(reference) ? { reference: reference.replaceAll(' ', '') } : null;
    }
    case 'typeof_expression':
      return { typeOf: typeOf(node.childForFieldName('type') ?? node, text) };
    case 'invocation_expression':
      return text.startsWith('nameof', node.startIndex) ? lastWord(sourceOf(node, text)) : null;
    case 'binary_expression':
      if (node.childForFieldName('operator')?.type !== '+') return null;
      return { concat: [read(node.childForFieldName('left')), read(node.childForFieldName('right'))] };
    case 'parenthesized_expression':
    case 'cast_expression':
    case 'collection_element':
    case 'expression_element':
    case 'arrow_expression_clause':
    case 'return_statement':
    case 'object_creation_expression':
    case 'implicit_object_creation_expression':
    case 'array_creation_expression':
    case 'implicit_array_creation_expression':
      return read(childrenOf(node).at(-1));
    case 'collection_expression':
    case 'initializer_expression': {
      const children = childrenOf(node);
      if (children[0]?.type !== 'assignment_expression') return { items: children.map(read) };
      return {
        members: children.map((child) => ({
          name: nameOf(child.firstChild ?? child, text),
          value: read(child.lastChild),
        })),
      };
    }
    default:
      return null;
  }
}

/** One argument of an attribute or a call. */
export function readArgument(node: Node, text: string): Argument {
  const name = node.childForFieldName('name');
  const value = readValue(node.lastChild, text);
  return name ? { name: nameOf(name, text), value } : { value };
}

function interpolated(piece: Node, text: string, read: (node: Node | undefined) => Value): Value[] {
  if (piece.type === 'interpolation') return [read(childrenOf(piece)[1])];
  if (piece.type === 'escape_sequence') return [unescape(sourceOf(piece, text))];
  if (piece.type !== 'string_content') return [];
  return [sourceOf(piece, text).replaceAll('{{', '{').replaceAll('}}', '}')];
}

function unescape(content: string): string {
  return content.replace(/\\(?:u([0-9a-fA-F]{4})|(.))/g, (_, code: string | undefined, letter: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES.get(letter) ?? letter),
  );
}

function numberOf(source: string): number | null {
  const digits = source
    .replaceAll('_', '')
    .replace(/^0x/i.test(source) ? /[ul]{1,2}$/i : /[ulfdm]{1,2}$/i, '');
  return Number.isFinite(Number(digits)) ? Number(digits) : null;
}

function lastWord(source: string): string | null {
  return source.match(/[\p{L}\p{N}_]+/gu)?.at(-1) ?? null;
}
