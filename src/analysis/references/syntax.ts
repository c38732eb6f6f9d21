import type { Node } from 'web-tree-sitter';
import { type Route, STEP } from '../../contract/references.ts';

export interface ParsedCode {
  root: Node;
  /** The text that was parsed. */
  text: string;
  languageId: string;
  /** Where that text starts in its file. */
  offset: number;
}

/** A longer type is a structure spelt out, which the signature shows better. */
const LONGEST_TYPE = 200;

/** Keeps the work on a chain of calls linear in its length. */
export const MOST_STEPS = 12;

const DOTTED_NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$#][\p{L}\p{N}_$]*)*$/u;
const TRANSPARENT = /^(?:\w+\.)?(?:Promise|Awaitable|Optional|Readonly|Final|ClassVar)[<[](.*)[>\]]$/;
const NOTHING = new Set(['null', 'undefined', 'None']);

export function field(node: Node, name: string): Node | undefined {
  return node.childForFieldName(name) ?? undefined;
}

/** The named children, without comments. */
export function partsOf(node: Node | undefined): Node[] {
  return node?.namedChildren.filter((child) => !child.type.endsWith('comment')) ?? [];
}

/** A type as it is written, on one line and without the colon before it. */
export function typeText(written: string | undefined): string | undefined {
  if (written === undefined || written.length > LONGEST_TYPE * 4) return undefined;
  const type = written
    .replace(/^:(?!:)/, '')
    .replace(/\s+/g, ' ')
    .trim();
  return type && type.length <= LONGEST_TYPE ? type : undefined;
}

/** The route of a node such as `a.b.c`, read from its text, since each step down the tree is dear. */
export function dottedName(node: Node): Route | undefined {
  if (node.endIndex - node.startIndex > LONGEST_TYPE) return undefined;
  const { text } = node;
  return DOTTED_NAME.test(text) ? text : undefined;
}

export function then(route: Route | undefined, step: string | undefined): Route | undefined {
  return route && step ? `${route}.${step}` : undefined;
}

/** Leads to a value of this type, if it names one class or interface: `Promise<Cart | null>` names `Cart`. */
export function instanceOf(type: string | undefined): Route | undefined {
  if (type === undefined) return undefined;
  const bare = type
    .replace(/^(["'])(.*)\1$/, '$2')
    .replace(/ ?\| ?(\w+)$/, (whole, last: string) => (NOTHING.has(last) ? '' : whole));
  if (bare !== type) return instanceOf(bare);
  const inner = TRANSPARENT.exec(type)?.[1];
  if (inner !== undefined) return instanceOf(inner.trim());
  const name = type.replace(/<[^|&]*>$|\[[^|]+\]$/, '');
  return DOTTED_NAME.test(name) ? then(name, STEP.instance) : undefined;
}
