import type { Call, Operand } from '../../contract/csharp-outline.ts';
import { isDbContext } from '../csharp/roles/dependencies.ts';
import { isEntity, primaryEntity, signatureTypes } from '../csharp/roles/entities.ts';
import { roleNamedBy } from '../csharp/roles/interfaces.ts';
import type { Code } from '../csharp/symbols/code.ts';
import { elementOf, has, isVisible, type Type } from '../csharp/symbols/types.ts';
import { type Codebase, isDeclared } from './codebase.ts';
import type { Edge, Step } from './steps.ts';

/** Marten's, RavenDB's and NHibernate's counterparts of a `DbContext`. */
const SESSION = /^I(?:(?:Async)?Document|Query|Stateless)?Session$/;
const TAKES_ENTITY =
  /^(?:Add|Attach|Update|Remove|Delete|Store|Insert|Save|Find|Load|Query)(?:Range|Many)?(?:Async)?$/;

/** The entities that a step stores or reads. */
export function entityEdges(step: Step, codebase: Codebase): Edge[] {
  const shown = [...setEdges(step, codebase), ...sessionEdges(step, codebase)];
  return shown.length > 0 ? shown : repositoryEdges(step, codebase);
}

/** The entity of a call such as `context.Add(order)` or `session.Query<Order>()`, which needs no set. */
export function entityGiven(code: Code, call: Call): Type | undefined {
  if (!TAKES_ENTITY.test(call.name)) return undefined;
  const { receiver, typeArguments } = code.resolve(call);
  if (!receiver || !(SESSION.test(receiver.name) || isDbContext(receiver, code.symbols))) return undefined;
  const given = typeArguments[0] ?? code.argumentTypes(call)[0];
  return elementOf(given) ?? given;
}

function setEdges({ body }: Step, codebase: Codebase): Edge[] {
  if (!body) return [];
  const { code, calls } = body;
  const [first, last] = [calls[0]?.at ?? 0, calls.at(-1)?.at ?? 0];
  const isWhole = calls.length === (code.member.calls?.length ?? 0);
  const uses = [
    ...calls.map(({ receiver, at, name }): [Operand | undefined, number] => [
      name === 'Set' ? `#${at}` : receiver,
      at,
    ]),
    ...(code.member.locals ?? [])
      .filter(({ at }) => isWhole || (first <= at && at <= last))
      .map(({ value, at }): [Operand | undefined, number] => [value, at]),
  ];
  return uses.flatMap(([operand, at]): Edge[] => {
    const types = operand === undefined ? [] : code.steps(operand, at);
    const position = types.findIndex((type) => type?.name === 'DbSet');
    const [entity, context] = [types[position]?.arguments[0], types[position - 1]];
    if (!isDeclared(entity)) return [];
    const [property] = context ? code.symbols.membersNamed(context, operand?.split('.')[position] ?? '') : [];
    return [
      {
        to: codebase.typeStep(entity, 'entity'),
        weight: 'main',
        via: property && codebase.placeOfMember(property),
      },
    ];
  });
}

function sessionEdges({ body }: Step, codebase: Codebase): Edge[] {
  if (!body) return [];
  const { code, calls } = body;
  return calls.flatMap((call): Edge[] => {
    const entity = entityGiven(code, call);
    return isDeclared(entity) ? [{ to: codebase.typeStep(entity, 'entity'), weight: 'main' }] : [];
  });
}

/** A repository's method works on the repository's entity, unless it has none and the method names a model. */
function repositoryEdges({ type, method, node }: Step, codebase: Codebase): Edge[] {
  const { symbols } = codebase;
  const isRepository = type && (node.sub_kind === 'Repository' || roleNamedBy(type.name) === 'Repository');
  const isHelper = method && (!isVisible(method.signature) || has(method.signature, 'static'));
  if (!isRepository || node.kind !== 'method' || isHelper) return [];
  const primary = primaryEntity(type, symbols);
  const named = method ? signatureTypes(method, symbols).filter(isEntity) : [];
  const isModel = (other: Type) =>
    isDeclared(other) && codebase.subKindOf(other.symbol.parts[0].path) === 'Model';
  const entity =
    named.find(({ symbol }) => symbol === primary?.symbol) ??
    (isDeclared(primary) ? primary : named.find(isModel));
  return isDeclared(entity) ? [{ to: codebase.typeStep(entity, 'entity'), weight: 'main' }] : [];
}
