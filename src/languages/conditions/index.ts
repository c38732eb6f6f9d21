import type { Conditional, Operand, Test } from '../../model/conditions.ts';
import { child, field, fields, type Syntax } from '../syntax.ts';
import { all, any, not, TestReader } from './tests.ts';

const BLOCKS = new Set([
  'block',
  'statement_block',
  'statement_list',
  'statements',
  'control_structure_body',
]);
const JUMP = /^(?:(?:return|throw|raise|break|continue)_statement|jump_expression)$/;
const CASE =
  /^(?:switch_(?:section|case|default|rule|block_statement_group|expression_arm)|\w+_case|case_clause|when_entry)$/;
/** Unless one of these ends with a jump, the next runs too. */
const FALLS_THROUGH = new Set([
  'switch_section',
  'switch_case',
  'switch_default',
  'switch_block_statement_group',
]);
const OR_EMPTY = /^ (?:or|\|\||\?\?|\?:) (?:\[\]|\(\)|empty(?:List|Set)\(\))$/;
const GUARDS = new Set(['when_clause', 'guard', 'if_clause', 'guard_condition']);

/** The stretches of a tree that run only under a test, in every language that has a resolver. */
export function conditionalsIn(root: Syntax, source: string): Conditional[] {
  const reader = new ConditionalReader(source);
  reader.visit(root, root);
  return reader.found;
}

class ConditionalReader {
  readonly found: Conditional[] = [];
  readonly #tests: TestReader;

  constructor(private readonly source: string) {
    this.#tests = new TestReader(source);
  }

  visit(node: Syntax, parent: Syntax): void {
    switch (node.type) {
      case 'if_statement':
      case 'if_expression':
      case 'elif_clause':
      case 'conditional_expression':
      case 'ternary_expression':
        this.#if(node, parent);
        break;
      case 'binary_expression':
      case 'boolean_operator':
      case 'conjunction_expression':
      case 'disjunction_expression':
      case 'elvis_expression':
        this.#shortCircuit(node);
        break;
      case 'switch_statement':
      case 'switch_expression':
      case 'expression_switch_statement':
      case 'type_switch_statement':
      case 'match_statement':
      case 'when_expression':
        this.#switch(node);
        break;
      case 'for_statement':
      case 'for_in_statement':
      case 'foreach_statement':
      case 'enhanced_for_statement':
        this.#loop(node);
        break;
      case 'property_declaration':
        this.#fallback(node, parent);
        break;
      case 'accessor_declaration':
      case 'getter':
      case 'setter':
        this.#accessor(node);
    }
    for (const each of node.children) if (each.children.length > 0) this.visit(each, node);
  }

  #if(node: Syntax, parent: Syntax): void {
    // Python writes `chosen if condition else other`, and names none of them.
    const [chosen = node.children[0], condition = node.children[1]] = [
      field(node, 'consequence'),
      field(node, 'condition'),
    ];
    const test = this.#tests.condition(condition);
    if (!chosen || !condition || !test) return;
    this.#add(chosen.start, chosen.end, test);
    const skipsRest = node.type === 'elif_clause' || (BLOCKS.has(parent.type) && endsInJump(chosen));
    this.#add(Math.max(chosen.end, condition.end), (skipsRest ? parent : node).end, not(test));
  }

  #shortCircuit({ children: [left, right] }: Syntax): void {
    if (!left || !right || right.start - left.end > 100) return;
    const tests = this.#tests;
    const operator = this.source.slice(left.end, right.start).trim();
    if (operator === '??' || operator === '?:') {
      const subject = tests.operand(left);
      if (subject !== undefined) this.#add(right.start, right.end, { equal: [subject, { literal: null }] });
    } else if (operator === '||' || operator === 'or') {
      this.#add(right.start, right.end, not(tests.condition(left)));
    } else if (operator === '&&' || operator === 'and') {
      this.#add(right.start, right.end, tests.condition(left));
    }
  }

  #switch(node: Syntax): void {
    const cases = (field(node, 'body') ?? node).children.filter(({ type }) => CASE.test(type));
    const written = field(node, 'value') ?? node.children.find(({ field: name }) => name !== 'initializer');
    if (written && CASE.test(written.type)) {
      this.#chain(cases, node);
      return;
    }
    const subject = this.#tests.operand(written);
    if (subject === undefined || fields(node, 'subject').length > 1) return;
    const labels = cases.map((each) => this.#label(subject, each));
    const otherwise = not(any(labels.filter((label) => label !== undefined)));
    let before: Test[] = [];
    for (const [index, each] of cases.entries()) {
      const label = labels[index];
      const ways = [...before, label === undefined ? otherwise : label];
      this.#add(each.start, each.end, any(ways));
      const goesOn = FALLS_THROUGH.has(each.type)
        ? !endsInJump(each.children.at(-1))
        : child(each.children.at(-1), 'fallthrough_statement');
      before = goesOn ? ways : [];
    }
  }

  /** Without a subject, each case has conditions of its own, and the first that holds is taken. */
  #chain(cases: Syntax[], whole: Syntax): void {
    if (cases.some((each) => child(each.children.at(-1), 'fallthrough_statement'))) return;
    for (const each of cases) {
      const labels = each.children.filter(
        ({ type }) => type === 'when_condition' || type === 'expression_list',
      );
      const test = any(labels.flatMap(({ children }) => children).map((part) => this.#tests.condition(part)));
      this.#add(labels.at(-1)?.end ?? each.end, each.end, test);
      this.#add(each.end, whole.end, not(test));
    }
  }

  #loop(node: Syntax): void {
    const [variable, second, last] = node.children;
    const list =
      field(child(node, 'range_clause') ?? node, 'right') ??
      field(node, 'value') ??
      (variable?.type.endsWith('variable_declaration') && !variable.field ? second : undefined);
    const [body, filled] = [field(node, 'body') ?? last, this.#tests.operand(this.#withoutFallback(list))];
    if (body && filled !== undefined) this.#add(body.start, body.end, { filled });
  }

  /** `items or []` has just the items of `items`. */
  #withoutFallback(list: Syntax | undefined): Syntax | undefined {
    const [left, right] = list?.children ?? [];
    return left && right && OR_EMPTY.test(this.source.slice(left.end, Math.min(right.end, left.end + 20)))
      ? left
      : list;
  }

  /** After `val name = value ?: return`, the value is not null. */
  #fallback({ children, end }: Syntax, parent: Syntax): void {
    const value = children.at(-1);
    const leaves = value?.type === 'elvis_expression' && endsInJump(value.children[1]);
    const subject = leaves ? this.#tests.operand(value.children[0]) : undefined;
    if (subject !== undefined) this.#add(end, parent.end, { not: { equal: [subject, { literal: null }] } });
  }

  /** Undefined for the default case. */
  #label(subject: Operand, node: Syntax): Test | undefined {
    const tests = this.#tests;
    if (/^(?:default|else|(?:case )?_)\s*[:=-]/.test(this.source.slice(node.start, node.start + 16)))
      return undefined;
    if (node.type === 'type_case')
      return any(fields(node, 'type').map((type) => tests.hasType(subject, type)));
    const parts = node.children.flatMap((each) => (each.type === 'switch_label' ? each.children : each));
    const isGuarded = parts.some(({ type }) => GUARDS.has(type));
    const several = node.children.filter(({ type }) => type === 'when_condition' || type === 'switch_label');
    const patterns = several.length > 0 ? several.flatMap(({ children }) => children) : parts.slice(0, 1);
    const test = any(
      patterns.filter(({ type }) => !GUARDS.has(type)).map((each) => tests.fits(subject, each)),
    );
    return isGuarded ? all([test, null]) : test;
  }

  #accessor(node: Syntax): void {
    const body = field(node, 'body') ?? child(node, 'function_body');
    const word = body && /\b(?:get|set|init)\b/.exec(this.source.slice(node.start, body.start))?.[0];
    if (word)
      this.#add(body.start, body.end, word === 'get' ? { not: { setting: true } } : { setting: true });
  }

  #add(start: number, end: number, test: Test): void {
    if (test && start < end) this.found.push({ start, end, test });
  }
}

function endsInJump(node: Syntax | undefined): boolean {
  if (!node) return false;
  return BLOCKS.has(node.type) ? endsInJump(node.children.at(-1)) : JUMP.test(node.type);
}
