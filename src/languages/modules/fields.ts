import { groupBy } from '../../model/collections.ts';
import { is, isBlank, visitExpressions } from '../../model/expressions.ts';
import { type Expression, type Name, type SymbolModel, THIS } from '../../model/file-model.ts';
import { childrenOf } from '../../model/symbols.ts';
import { declarationsFor } from '../../resolve/summary.ts';

interface Assignment {
  target: Name;
  value: Expression;
  method: SymbolModel;
}

/** More assignments than this rarely tell more of a field's type. */
const MAX_ASSIGNMENTS = 3;
/** Each field's value is traced through its method, so those of a generated class with more get no type. */
const MAX_MEMBERS = 500;

/** Declares the fields that a class's methods assign, and says what is assigned to each that has no type. */
export function addAssignedFields(symbol: SymbolModel): void {
  childrenOf(symbol).forEach(addAssignedFields);
  const { kind, members } = symbol;
  if (kind !== 'class' || !members) return;
  const declared = new Map(members.map((member) => [member.name, member]));
  const methods = members.toSorted(
    (a, b) => Number(b.kind === 'constructor') - Number(a.kind === 'constructor'),
  );
  for (const [name, assignments] of groupBy(methods.flatMap(assignmentsIn), ({ target }) => target.name)) {
    const at = assignments[0]?.target.at ?? symbol.at;
    const field = declared.get(name) ?? {
      id: 0,
      name,
      kind: 'field',
      at,
      start: at,
      end: at + name.length,
      modifiers: ['implied'],
    };
    if (!declared.has(name)) members.push(field);
    if (members.length > MAX_MEMBERS || field.kind !== 'field' || field.type || !isBlank(field.value ?? null))
      continue;
    const telling = assignments.filter(({ value }) => !isBlank(value)).slice(0, MAX_ASSIGNMENTS);
    field.assigned = { kind: 'either', parts: telling.map(standAlone) };
  }
}

function assignmentsIn(method: SymbolModel): Assignment[] {
  const { body = [] } = method;
  const [first] = body;
  const self =
    is(first, 'variable') && is(first.value, 'name') && first.value.name === THIS ? first.name : THIS;
  const found: Assignment[] = [];
  visitExpressions(body, (expression) => {
    if (expression.kind !== 'assign') return;
    const { target, value } = expression;
    if (is(target, 'name') && is(target.of, 'name') && target.of.name === self && !target.of.of)
      found.push({ target, value, method });
  });
  return found;
}

/** A value after the parameters and variables that it uses, so that it can be evaluated outside its method. */
function standAlone({ value, method }: Assignment): Expression {
  const parameters = (method.parameters ?? []).map(({ name, type, default: fallback }): Expression => ({
    kind: 'variable',
    name,
    at: method.at,
    type,
    value: fallback,
  }));
  const needed = declarationsFor([value], [...parameters, ...(method.body ?? [])]);
  const declarations = needed.map((each): Expression =>
    is(each, 'assign') &&
    is(each.target, 'name') &&
    !method.parameters?.some(({ name }) => name === (each.target as Name).name)
      ? { kind: 'variable', name: each.target.name, at: each.target.at, value: each.value }
      : each,
  );
  return { kind: 'group', parts: [...declarations, value], block: true, yields: true };
}
