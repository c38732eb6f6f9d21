import { calleeOf, is } from '../../model/expressions.ts';
import type { Call, Expression, Name, SymbolModel } from '../../model/file-model.ts';
import { matchCall } from '../packs/patterns.ts';
import type { Activation } from './activation.ts';
import { argumentsOf } from './arguments.ts';
import { isEmpty, isOf } from './tests.ts';
import { ANYTHING, isNull, isSame, type List, literal, passed, union, type Value } from './values.ts';

type Rule = (call: Call, name: Name, frame: Activation) => Value | undefined;

/** A fold whose value still grows after this many rounds is not known. */
const MAX_ROUNDS = 4;

const COPIES = new Set(['copy', 'clone', 'model_copy']);

/** What a function of a standard library gives, for the few that decide which branch runs. */
export function libraryResult(call: Call, frame: Activation): Value | undefined {
  const name = calleeOf(call);
  if (!name) return undefined;
  if (name.of === undefined && frame.language.fixedLists?.test(name.name)) {
    const { list, whole } = argumentsOf(call, frame);
    return whole ? [{ kind: 'list', items: union(list.map(({ value }) => value)), fixed: true }] : ANYTHING;
  }
  if (isCopy(call, frame))
    return union(frame.receiverOf(name).map((each) => (each.kind === 'object' ? [each] : ANYTHING)));
  return RULES.get(name.name)?.(call, name, frame) ?? statedResult(call, frame);
}

/** A copy is taken for the object itself, so what changes either is taken to change both. */
export function isCopy(call: Call, { body }: Activation): boolean {
  const name = calleeOf(call);
  return (
    name?.of !== undefined &&
    COPIES.has(name.name) &&
    !call.arguments &&
    !body.resolved.calls.get(call)?.method
  );
}

/** What a pack says that a framework's function gives. */
function statedResult(call: Call, { interpreter, body }: Activation): Value | undefined {
  const rules = interpreter.packsOf(body.definition.language).flatMap(({ results = [] }) => results);
  const rule = rules.find(
    (each) => (each.arguments ?? 0) === (call.arguments?.length ?? 0) && matchCall(each, call, body.resolved),
  );
  if (!rule) return undefined;
  const empty: Value = [{ kind: 'list', items: [], fixed: true }];
  const fields = Object.entries(rule.fields ?? {}).map(([name, value]) => ({
    name,
    value: typeof value === 'boolean' ? literal(value) : empty,
  }));
  return rule.fields ? [{ kind: 'record', fields, fixed: true }] : empty;
}

/** `a + b`, for lists that cannot be changed. */
export function joined(parts: Expression[], frame: Activation): Value {
  const items: Value[] = [];
  for (const part of parts) {
    const lists = frame.valueOf(part);
    if (!lists.every((each): each is List => each.kind === 'list' && each.fixed === true)) return ANYTHING;
    items.push(...lists.map((each) => each.items));
  }
  return [{ kind: 'list', items: union(items), fixed: true }];
}

/** The value that is tested is the receiver, or the argument of a class's function. */
const emptiness =
  (verdict: boolean): Rule =>
  (call, { name, of = null }, frame) => {
    const isArgument = /^(?:IsNullOr|has)/.test(name) || (/Empty|Blank/.test(name) && call.arguments);
    const subject = frame.resultOf(isArgument ? (call.arguments?.[0]?.value ?? null) : of);
    return subject.every(isEmpty) ? literal(verdict) : undefined;
  };

const ofLists =
  (result: (list: List, call: Call, name: Name, frame: Activation) => Value): Rule =>
  (call, name, frame) =>
    union(
      frame
        .resultOf(name.of ?? null)
        .map((each) => (each.kind === 'list' ? result(each, call, name, frame) : ANYTHING)),
    );

const mapped: Rule = (call, { of = null }, frame) => {
  const [lambda, source] = [lambdaOf(call), frame.resultOf(of)];
  if (source.every((each) => each.kind === 'list' && isEmpty(each))) return source;
  if (!lambda || !frame.language.fixedLists) return undefined;
  const items = passed(frame.returnedBy(lambda));
  return items.some(({ kind }) => kind === 'unknown') ? undefined : [{ kind: 'list', items, fixed: true }];
};

const folded: Rule = (call, _, frame) => {
  const lambda = lambdaOf(call);
  const total = lambda?.parameters?.[0];
  if (!lambda || !total || frame.assumes(total)) return undefined;
  let value = frame.stored(call.arguments?.[0]?.value ?? null);
  for (let round = 0; round < MAX_ROUNDS && !value.some(({ kind }) => kind === 'unknown'); round++) {
    const next = union([value, frame.assuming(total, value).returnedBy(lambda)]);
    if (isSame(next, value)) return value;
    value = next;
  }
  return undefined;
};

const TABLE: Record<string, Rule> = {
  'isEmpty isBlank isNullOrEmpty isNullOrBlank IsNullOrEmpty IsNullOrWhiteSpace none': emptiness(true),
  'isNotEmpty isNotBlank hasText hasLength any Any some': emptiness(false),
  'toList toSet asList distinct sorted sortedBy reversed filter filterNot filterNotNull minus take drop':
    ofLists((list) => [list]),
  filterIsInstance: ofLists((list, _, { typeArguments: [written] = [] }, frame) => {
    const type = written && frame.program.type(written, frame.body.definition);
    return [{ ...list, items: list.items.filter((each) => !type || isOf(each, type, frame) !== false) }];
  }),
  'firstOrNull lastOrNull singleOrNull': ofLists(({ items }) => union([items, literal(null)])),
  orEmpty: (_, { of = null }, frame) =>
    frame.resultOf(of).every(isNull) ? [{ kind: 'list', items: [], fixed: true }] : undefined,
  'items keys values': (_, { of = null }, frame) =>
    frame.valueOf(of).every((each) => each.kind === 'record' && isEmpty(each))
      ? [{ kind: 'list', items: [] }]
      : undefined,
  'map mapNotNull': mapped,
  fold: folded,
  lazy: (call, { of }, frame) => {
    const lambda = of === undefined && frame.language.id === 'kotlin' ? lambdaOf(call) : undefined;
    return lambda && passed(frame.returnedBy(lambda));
  },
  to: ({ arguments: [second] = [] }, { of = null }, frame) => {
    if (!second || frame.language.id !== 'kotlin') return undefined;
    const fields = frame.given([
      { name: 'first', value: of },
      { name: 'second', value: second.value },
    ]);
    return [{ kind: 'record', fields, fixed: true }];
  },
};
const RULES = new Map(
  Object.entries(TABLE).flatMap(([names, rule]) => names.split(' ').map((name) => [name, rule] as const)),
);

function lambdaOf(call: Call): SymbolModel | undefined {
  const last = call.arguments?.at(-1)?.value;
  return is(last, 'nested') ? last.symbol : undefined;
}
