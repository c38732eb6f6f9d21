import type { Operand, Test } from '../../model/conditions.ts';
import { field, type Syntax } from '../syntax.ts';

const WRAPPERS = new Set([
  'parenthesized_expression',
  'parenthesized_pattern',
  'await_expression',
  'await',
  'named_expression',
  'when_subject',
]);
const CALLS = new Set(['call', 'call_expression', 'invocation_expression']);
const MEMBERS = new Set([
  'attribute',
  'dotted_name',
  'field_access',
  'member_access_expression',
  'member_binding_expression',
  'member_expression',
  'conditional_access_expression',
  'navigation_expression',
  'navigation_suffix',
  'qualified_name',
  'selector_expression',
]);
const ANY_OF = new Set(['when_condition', 'case_pattern', 'union_pattern', 'or_pattern', 'expression_list']);
const TYPE_PATTERNS = new Set(['declaration_pattern', 'type_pattern', 'type_test']);
/** These test the parts of a value too. */
const DEEP_PATTERNS = new Set(['recursive_pattern', 'class_pattern', 'record_pattern']);

const LITERALS = new Map<string, boolean | null>([
  ...['null', 'nil', 'None', 'undefined'].map((word) => [word, null] as const),
  ...['true', 'True'].map((word) => [word, true] as const),
  ...['false', 'False'].map((word) => [word, false] as const),
]);
const PLAIN_STRING = /^(["'])([\w .:/-]*)\1$/;
const NAME = /^[a-z_$][\w$]*$/i;
const TYPE_NAME = /^\*?([\w.]+)$/;
/** No name or literal that a test can use is longer. */
const MAX_OPERAND = 120;

/** Reads conditions and patterns. The languages' trees differ, but they spell these operators alike. */
export class TestReader {
  constructor(private readonly source: string) {}

  condition(written: Syntax | undefined): Test {
    const node = bare(written);
    const [left, right] = node?.children ?? [];
    if (!node) return null;
    if (left && !right && /^(?:!|not)$/.test(this.#text(node.start, left.start))) {
      // A grammar may take `!a && b` for `!(a && b)`.
      return left.type.startsWith('paren') || this.operand(left) !== undefined || CALLS.has(left.type)
        ? not(this.condition(left))
        : null;
    }
    const operator = left && right ? this.#text(left.end, right.start) : '';
    const isChain = node.type === 'comparison_operator' && node.children.length > 2;
    const compared = left && right && !isChain ? this.#binary(operator, left, right) : undefined;
    if (compared !== undefined) return compared;
    if (node.type === 'call' && left && this.#text(left.start, left.end) === 'isinstance') {
      const [subject, types] = right?.children ?? [];
      const options = types?.type === 'tuple' ? types.children : [types];
      return any(options.map((type) => this.hasType(this.operand(subject), type)));
    }
    const truthy = this.operand(node);
    return truthy === undefined ? null : { truthy };
  }

  /** Whether a value fits a pattern, or the label of a case. */
  fits(subject: Operand | undefined, written: Syntax | undefined): Test {
    const node = bare(written);
    if (subject === undefined || !node) return null;
    const { type, children } = node;
    const [first] = children;
    if (ANY_OF.has(type) && first) return any(children.map((each) => this.fits(subject, each)));
    if (type === 'constant_pattern' || type === 'pattern') return this.fits(subject, first);
    if (type === 'negated_pattern') return not(this.fits(subject, first));
    if (DEEP_PATTERNS.has(type)) return all([this.hasType(subject, first), null]);
    if (TYPE_PATTERNS.has(type)) {
      const test = this.hasType(subject, first);
      return this.source[node.start] === '!' ? not(test) : test;
    }
    // A lone name in a pattern of Python's takes the value, whatever it is.
    const other = type === 'dotted_name' && children.length === 1 ? undefined : this.operand(node);
    return other === undefined ? null : { equal: [subject, other] };
  }

  hasType(subject: Operand | undefined, node: Syntax | undefined): Test {
    const type = node && TYPE_NAME.exec(this.#text(node.start, node.end))?.[1];
    return subject === undefined || type === undefined ? null : { is: subject, type };
  }

  operand(written: Syntax | undefined): Operand | undefined {
    const node = bare(written);
    if (!node) return undefined;
    const callee = CALLS.has(node.type) ? node.children[0] : undefined;
    let last = callee ?? (node.type === 'method_invocation' ? field(node, 'name') : node);
    while (last && MEMBERS.has(last.type)) last = last.children.at(-1);
    if (!last || last.end - last.start > MAX_OPERAND) return undefined;
    const text = this.source.slice(last.start, last.end);
    const literal = LITERALS.has(text) ? LITERALS.get(text) : PLAIN_STRING.exec(text)?.[2];
    if (literal !== undefined && last === node) return { literal };
    return NAME.test(text) ? last.start : undefined;
  }

  /** Undefined where the operator is none of those that are read. */
  #binary(operator: string, left: Syntax, right: Syntax): Test | undefined {
    switch (operator) {
      case '&&':
      case 'and':
        return all([this.condition(left), this.condition(right)]);
      case '||':
      case 'or':
        return any([this.condition(left), this.condition(right)]);
      case '==':
      case '===':
        return this.fits(this.operand(left), right);
      case '!=':
      case '!==':
      case 'is not':
        return not(this.fits(this.operand(left), right));
      case 'instanceof':
        return this.hasType(this.operand(left), right);
      case 'is':
        return right.type === 'user_type'
          ? this.hasType(this.operand(left), right)
          : this.fits(this.operand(left), right);
      case '!is':
        return not(this.hasType(this.operand(left), right));
      default:
        return undefined;
    }
  }

  #text(start: number, end: number): string {
    return end - start > MAX_OPERAND ? '' : this.source.slice(start, end).trim();
  }
}

export function not(test: Test): Test {
  return test && ('not' in test ? test.not : { not: test });
}

export function all(tests: Test[]): Test {
  return tests.length > 1 && tests.some(Boolean) ? { all: tests } : (tests[0] ?? null);
}

export function any(tests: Test[]): Test {
  return tests.length > 1 && tests.some(Boolean) ? { any: tests } : (tests[0] ?? null);
}

function bare(node: Syntax | undefined): Syntax | undefined {
  return node && WRAPPERS.has(node.type) ? bare(node.children.at(-1)) : node;
}
