import { only, uniqueBy } from '../../model/collections.ts';
import type { Operand, Test } from '../../model/conditions.ts';
import { is } from '../../model/expressions.ts';
import { IMPLIED, type Name } from '../../model/file-model.ts';
import { isInterface } from '../../resolve/hierarchy.ts';
import type { Program } from '../../resolve/program.ts';
import type { Type } from '../../resolve/types.ts';
import type { Activation } from './activation.ts';
import {
  ANYTHING,
  type ArgumentValue,
  isNull,
  isPresent,
  literal,
  type Option,
  type Value,
} from './values.ts';

/** Undefined where it may be either. */
type Verdict = boolean | undefined;

/** Whether a test holds, whichever of their options its values take. */
export function decide(test: Test, frame: Activation, valueAt = (at: number) => frame.valueAt(at)): Verdict {
  if (test === null) return undefined;
  if ('setting' in test) return frame.inputs.setting;
  if ('not' in test) {
    const verdict = decide(test.not, frame, valueAt);
    return verdict === undefined ? undefined : !verdict;
  }
  if ('all' in test || 'any' in test) {
    const decisive = 'any' in test;
    const verdicts = ('any' in test ? test.any : test.all).map((each) => decide(each, frame, valueAt));
    return verdicts.includes(decisive) ? decisive : agreed(verdicts);
  }
  const valueOf = (operand: Operand): Value =>
    typeof operand === 'number' ? valueAt(operand) : literal(operand.literal);
  if ('truthy' in test) return agreed(valueOf(test.truthy).map((option) => isTruthy(option, frame)));
  if ('filled' in test) return valueOf(test.filled).every(isEmpty) ? false : undefined;
  if ('is' in test) {
    const type = () => frame.program.type({ name: test.type, at: IMPLIED }, frame.body.definition);
    return agreed(
      valueOf(test.is).map((option) => (option.kind === 'unknown' ? undefined : isOf(option, type(), frame))),
    );
  }
  const left = valueOf(test.equal[0]);
  if (left.some(({ kind }) => kind === 'unknown')) return undefined;
  return agreed(valueOf(test.equal[1]).flatMap((b) => left.map((a) => isEqual(a, b, frame))));
}

/** The options of a variable that pass the tests under which it is mentioned. */
export function narrowed(value: Value, name: Name, frame: Activation): Value {
  const isOpen = (option: Option) => option.kind === 'object' && !option.made;
  if (value.length < 2 && !value.some(isOpen)) return value;
  const { conditionals, named, reassignments } = frame.body;
  const variable = frame.meaningOf(name).local?.declared;
  // A test says nothing of a value that is assigned after it.
  const assigned = (reassignments.get(variable) ?? []).map(({ target }) =>
    is(target, 'name') ? target.at : Infinity,
  );
  const last = Math.max(IMPLIED, ...assigned);
  const tests = conditionals.filter(
    ({ start, end, test }) => start <= name.at && name.at < end && operandsOf(test).every((at) => last < at),
  );
  if (tests.length === 0) return value;
  const passes = (options: Value) =>
    tests.every(({ test }) => {
      const valueAt = (at: number) =>
        frame.meaningOf(named.get(at) ?? null).local?.declared === variable && is(named.get(at), 'name')
          ? options
          : ANYTHING;
      return decide(test, frame, valueAt) !== false;
    });
  const kept = value.filter((option) => passes([option]));
  if (!kept.some(isOpen)) return kept;
  const present = passes(literal(null)) ? undefined : true;
  const found = tests.flatMap(({ test }) => fieldsFixedBy(test, variable, frame));
  return kept.map((option) => {
    if (option.kind !== 'object' || option.made) return option;
    const tested = uniqueBy([...found, ...(option.tested ?? [])], (each) => each.name);
    return { ...option, present: option.present ?? present, tested };
  });
}

/** As `status` is by `order.status == Status.Paid`. */
function fieldsFixedBy(test: Test, variable: unknown, frame: Activation): ArgumentValue[] {
  if (test && 'all' in test) return test.all.flatMap((each) => fieldsFixedBy(each, variable, frame));
  const [left, right] = test && 'equal' in test ? test.equal : [];
  const field = typeof left === 'number' ? frame.body.named.get(left) : undefined;
  if (
    !is(field, 'name') ||
    typeof right !== 'number' ||
    frame.meaningOf(field.of ?? null).local?.declared !== variable
  )
    return [];
  const value = frame.valueAt(right);
  return only(value)?.kind === 'enum' ? [{ name: field.name, value }] : [];
}

function operandsOf(test: Test): number[] {
  if (test === null || 'setting' in test) return [];
  if ('not' in test) return operandsOf(test.not);
  if ('all' in test || 'any' in test) return ('all' in test ? test.all : test.any).flatMap(operandsOf);
  const operands =
    'equal' in test ? test.equal : ['is' in test ? test.is : 'truthy' in test ? test.truthy : test.filled];
  return operands.filter((each) => typeof each === 'number');
}

/** Whether it is sure to have no items. */
export function isEmpty(option: Option): boolean {
  if (option.kind === 'list') return option.items.length === 0;
  if (option.kind === 'record') return option.fields.length === 0;
  return option.kind === 'literal' && (option.value === null || option.value === '');
}

/** Whether a test gives only true or false, even in a language whose `&&` gives one of its operands. */
export function isBoolean(test: Test): boolean {
  if (test === null || 'truthy' in test) return false;
  return 'all' in test ? test.all.every(isBoolean) : 'any' in test ? test.any.every(isBoolean) : true;
}

function isTruthy(option: Option, { body, program }: Activation): Verdict {
  const isPython = body.definition.language === 'python';
  if (option.kind === 'literal') return Boolean(option.value);
  if (option.kind === 'scalar') return option.truthy || undefined;
  if (option.kind === 'list') return isPython && isEmpty(option) ? false : undefined;
  if (option.kind === 'record') return !isPython || !isEmpty(option);
  if (option.kind === 'object')
    return (isPresent(option) && !(isPython && mayBeFalse(option.type, program))) || undefined;
  return option.kind === 'class' || undefined;
}

/** An object of Python's may say for itself whether it is true, as one that derives from a collection does. */
function mayBeFalse(type: Type, { hierarchy }: Program): boolean {
  return (
    ['__bool__', '__len__'].some((name) => hierarchy.membersNamed(type, name).length > 0) ||
    hierarchy
      .ancestors(type)
      .some(({ symbol, name }) => !symbol && !/^(?:object|ABC|Protocol|Generic|BaseModel)$/.test(name))
  );
}

function agreed(verdicts: Verdict[]): Verdict {
  return verdicts.every((verdict) => verdict === verdicts[0]) ? verdicts[0] : undefined;
}

function isEqual(a: Option, b: Option, frame: Activation): Verdict {
  // A pattern of C# that is only a name may be a constant or a type.
  if (b.kind === 'class' && a.kind === 'object' && frame.language.staticTypes) return isOf(a, b.type, frame);
  if (isSingleton(a, frame) && isSingleton(b, frame)) return a.type.symbol?.id === b.type.symbol?.id;
  if (a.kind === 'enum' && b.kind === 'enum') return a.member === b.member;
  if (a.kind === 'literal' && b.kind === 'literal') {
    // JavaScript has two nulls, which the model does not tell apart.
    const isVague = a.value === null && b.value === null && frame.body.definition.language === 'typescript';
    return isVague ? undefined : a.value === b.value;
  }
  return (isNull(a) && isPresent(b)) || (isNull(b) && isPresent(a)) ? false : undefined;
}

export function isOf(option: Option, wanted: Type, frame: Activation): Verdict {
  if (!wanted.symbol) return undefined;
  if (isNull(option)) return false;
  if (isSingleton(option, frame)) return frame.derives(option.type, wanted);
  if (option.kind !== 'object') return undefined;
  const { staticTypes, uniqueNames } = frame.language;
  const { type, made } = option;
  if (frame.derives(type, wanted)) return made && true;
  // Go and Python let a class fit an interface that it does not name.
  if (isInterface(wanted)) return made && staticTypes && !uniqueNames ? false : undefined;
  const isApart = staticTypes && !isInterface(type) && !frame.derives(wanted, type);
  return made || isApart ? false : undefined;
}

/** Kotlin's `object` is named as a class is. */
function isSingleton(option: Option, { language }: Activation): option is Option & { kind: 'class' } {
  return option.kind === 'class' && option.type.symbol?.kind === 'object' && language.staticTypes === true;
}
