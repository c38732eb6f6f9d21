import type { Node } from 'web-tree-sitter';

/** Deeper nesting is not followed, so that no file can overflow the stack. */
export const MAX_DEPTH = 64;

/** Slicing the file's text is much cheaper than `node.text`. */
export function sourceOf(node: Node, text: string): string {
  return text.slice(node.startIndex, node.endIndex);
}

/** An identifier, without the `@` that lets it be a keyword. */
export function nameOf(node: Node, text: string): string {
  return text.slice(node.startIndex + (text[node.startIndex] === '@' ? 1 : 0), node.endIndex);
}

/** A type or a dotted name, on one line. */
export function typeOf(node: Node, text: string): string {
  const source = sourceOf(node, text);
  return /[\s:@]/.test(source) ? source.replace(/global::|@/g, '').replace(/\s+/g, ' ') : source;
}

export function childrenOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => child.type !== 'comment') ?? [];
}

/** Splits `Name<A, B>` in two. Any qualifier is dropped. */
export function genericNameOf(node: Node, text: string): { name: string; typeArguments?: string[] } {
  const simple = node.childForFieldName('name') ?? node;
  if (simple.type !== 'generic_name') return { name: nameOf(simple, text) };
  const [name = simple, list] = childrenOf(simple);
  return { name: nameOf(name, text), typeArguments: childrenOf(list).map((type) => typeOf(type, text)) };
}

/** Outlines are stored, so they leave out empty lists. */
export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
