import { is, isBlank } from '../model/expressions.ts';
import type {
  Annotation,
  Argument,
  Call,
  Expression,
  FileModel,
  Import,
  Name,
  SymbolKind,
  SymbolModel,
  WrittenType,
} from '../model/file-model.ts';
import { conditionalsIn } from './conditions/index.ts';
import { TestReader } from './conditions/tests.ts';
import type { Syntax } from './syntax.ts';

/** Turns a tree into a file model. `text` is the whole file's, even where the tree is of a part. */
export type Extractor = (root: Syntax, text: string) => FileModel;

/** How to read each type of node as an expression. A node without a rule is a group of its children. */
export type Rules = Record<string, Rule | undefined>;
export type Rule = (node: Syntax, reader: Reader) => Expression;

/** A longer string is no name, route or query, and is not kept. */
const MAX_STRING = 2000;
const MAX_TYPE_TEXT = 200;

const NULLS = new Set(['null', 'null_literal', 'nil', 'none', 'undefined']);
/** The types of node that may compare, negate or join tests. */
const OPERATIONS = new Set([
  ...'binary unary prefix prefix_unary equality conjunction disjunction check instanceof is_pattern'
    .split(' ')
    .map((kind) => `${kind}_expression`),
  'not_operator',
  'comparison_operator',
]);

/** Builds the parts of a file model that all languages make in the same way. */
export class Reader {
  readonly imports: Import[] = [];
  readonly #tests: TestReader;

  constructor(
    readonly source: string,
    private readonly rules: Rules,
  ) {
    this.#tests = new TestReader(source);
  }

  text(node: Syntax | undefined): string {
    return node ? this.source.slice(node.start, node.end) : '';
  }

  /** The operator or keyword between two nodes. */
  between(left: Syntax | undefined, right: Syntax | undefined): string {
    return left && right ? this.source.slice(left.end, right.start).trim() : '';
  }

  expression(node: Syntax | undefined): Expression {
    const value = this.#read(node);
    if (!node || !OPERATIONS.has(node.type)) return value;
    const test = this.#tests.condition(node);
    if (is(value, 'group') && !value.yields) return test ? { ...value, test } : value;
    const isNegation = this.source[node.start] === '!' && node.children.length === 1;
    return isNegation ? { kind: 'group', parts: [value], yields: true, test } : value;
  }

  expressions(nodes: readonly (Syntax | undefined)[]): Expression[] {
    return nodes.map((node) => this.expression(node));
  }

  /** Reads nodes for what they do, so that values which mention nothing are dropped. */
  code(nodes: readonly (Syntax | undefined)[]): Expression[] {
    const parts: Expression[] = [];
    for (const node of nodes) {
      const part = this.#read(node);
      if (is(part, 'group') && !part.block) for (const inner of part.parts) parts.push(inner);
      else if (typeof part === 'object' && !isBlank(part)) parts.push(part);
    }
    return parts;
  }

  /** Code whose variables end with it. */
  block(nodes: readonly (Syntax | undefined)[]): Expression {
    const parts = this.code(nodes);
    const declares = parts.some((part) => typeof part === 'object');
    return declares ? { kind: 'group', parts, block: true } : null;
  }

  name(node: Syntax, of?: Expression): Name {
    return { kind: 'name', name: this.text(node), at: node.start, of };
  }

  call(node: Syntax, callee: Expression, list: Argument[]): Call {
    return { kind: 'call', callee, at: node.start, end: node.end, arguments: unlessEmpty(list) };
  }

  /** A decorator. One that is called has a list of arguments, even an empty one. */
  annotation(value: Expression): Annotation {
    const [target, list] = is(value, 'call') ? [value.callee, value.arguments ?? []] : [value];
    return { name: is(target, 'name') ? target.name : '', target, arguments: list };
  }

  /** Its id is given once the whole file is read. */
  symbol(kind: SymbolKind, node: Syntax, name?: Syntax): SymbolModel {
    return { id: 0, name: this.text(name), kind, at: (name ?? node).start, start: node.start, end: node.end };
  }

  /** Records how the source spells the outermost type of a declaration. */
  spelt(type: WrittenType | undefined, node: Syntax | undefined): WrittenType | undefined {
    if (!type || !node || this.text(node) === type.name) return type;
    const text = this.text(node).replace(/\s+/g, ' ');
    return { ...type, text: text.length > MAX_TYPE_TEXT ? `${text.slice(0, MAX_TYPE_TEXT)}…` : text };
  }

  model(language: string, root: Syntax, members: SymbolModel[], body: Expression[] = []): FileModel {
    const file = { ...this.symbol('file', root), members: unlessEmpty(members), body: unlessEmpty(body) };
    const conditionals = unlessEmpty(conditionalsIn(root, this.source));
    return { language, imports: this.imports, root: file, conditionals };
  }

  #read(node: Syntax | undefined): Expression {
    if (!node) return null;
    const { type, start } = node;
    const rule = this.rules[type];
    if (rule) return rule(node, this);
    if (NULLS.has(type)) return { kind: 'none', at: start, missing: type === 'undefined' || undefined };
    return group(this.code(node.children));
  }
}

/** One rule for several types of node. */
export function all(types: Iterable<string>, rule: Rule): Rules {
  return Object.fromEntries([...types].map((type) => [type, rule]));
}

/** Code whose value is not known. */
export function group(parts: Expression[]): Expression {
  return parts.length > 0 ? { kind: 'group', parts } : null;
}

/** `left + right`, as one flat list. */
export function concat(left: Expression, right: Expression): Expression {
  return { kind: 'concat', parts: [...(is(left, 'concat') ? left.parts : [left]), right] };
}

const ESCAPES = new Map(Object.entries({ n: '\n', r: '\r', t: '\t', 0: '\0' }));

/** The value of a string literal's content, by the escapes that the C family shares. */
export function unescape(content: string): string {
  return literal(content).replace(/\\(?:u([0-9a-fA-F]{4})|(.))/g, (_, code?: string, letter: string = '') =>
    code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES.get(letter) ?? letter),
  );
}

export function literal(content: string): string {
  return content.length > MAX_STRING ? '…' : content;
}

export function numberOf(source: string): number {
  const digits = source
    .replaceAll('_', '')
    .replace(/^0x/i.test(source) ? /[uln]{1,2}$/i : /[ulfdmn]{1,2}$/i, '');
  return Number.isFinite(Number(digits)) ? Number(digits) : 0;
}

export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
