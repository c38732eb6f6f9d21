import type { StorageCall } from '../../contract/packs/storage.ts';
import { groupBy } from '../../model/collections.ts';
import { calleeOf, is } from '../../model/expressions.ts';
import type { Call } from '../../model/file-model.ts';
import type { TypeReference } from '../../model/graph.ts';
import type { StoragePort } from '../../model/ports.ts';
import type { Scoped } from '../../resolve/constants.ts';
import { type Definition, isLocal, referenceTo, scopesOf, type Type } from '../../resolve/types.ts';
import { lineAt } from '../lines.ts';
import type { Linking } from '../linking.ts';
import { argumentOf, callsNamedIn, matchCall, matchDeclaration, matches } from '../packs/patterns.ts';
import { isStored } from './entities.ts';
import { EntityFinder } from './entity-finder.ts';
import { Relations } from './relations.ts';
import { tablesIn } from './sql.ts';
import { spell, textsOf } from './templates.ts';
import { assignmentsIn } from './values.ts';

/** What adds to, or takes from, an entity's collection of others. */
const CHANGES_COLLECTION = /^(?:add|remove|clear|insert|append|extend|push)(?:Range|All|At)?$/i;

const CHANGES = /^(?:[aA]dd|[rR]emove|[sS]et|[uU]pdate)[A-Z_]/;
const CHANGES_FIELDS = /^(?:update|patch|setattr)$/i;

const NEXT_MEMBER = /^\s*\.(\w+)/;
const MAX_STEP = 200;

/** The entities that each of a file's functions reads and writes. */
export function storagePorts(linking: Linking): StoragePort[] {
  const { resolved, packs } = linking;
  const rules = packs.flatMap(({ storage = [] }) => storage);
  const ports: StoragePort[] = [];
  const written = new Set<number>();
  for (const [call, { scope }] of callsNamedIn(rules, resolved)) {
    for (const rule of rules) {
      const found = portsOfCall(rule, call, scope, linking);
      if (found.length === 0) continue;
      ports.push(...found);
      const receiver = calleeOf(call)?.of;
      if (is(receiver, 'name')) written.add(receiver.at);
      break;
    }
  }
  return [
    ...ports,
    ...setReads(linking, written),
    ...relatedReads(linking),
    ...assignedSql(linking),
    ...trackedWrites(linking, ports),
  ];
}

function portsOfCall(rule: StorageCall, call: Call, scope: Definition, linking: Linking): StoragePort[] {
  const { resolved } = linking;
  const match = matchCall(rule, call, resolved);
  const next =
    match && rule.followedBy && NEXT_MEMBER.exec(linking.file.text.slice(call.end, call.end + MAX_STEP))?.[1];
  if (!match || (rule.followedBy !== undefined && !matches(rule.followedBy, next))) return [];
  if (rule.after !== undefined && !comesAfter(rule.after, call)) return [];
  const at = calleeOf(call)?.at ?? call.at;
  const sql = argumentOf(rule.sql, call.arguments, scope, resolved);
  if (sql) return sqlPorts(sql, scope, at, linking);
  for (const source of rule.entity ?? []) {
    const entities = new EntityFinder(linking, rule.known ?? false).from(source, call, scope, match.on);
    if (entities.length === 0) continue;
    const set = source === 'on' ? resolved.meaningOf(calleeOf(call)?.of).members?.[0] : undefined;
    const via = set?.symbol.kind === 'property' ? set.symbol.id : undefined;
    return entities.map((entity) => ({ ...portOf(rule.access ?? 'read', entity, scope, at, linking), via }));
  }
  return [];
}

function comesAfter(names: string, call: Call): boolean {
  const earlier = calleeOf(call)?.of;
  return is(earlier, 'call') && (matches(names, calleeOf(earlier)?.name) || comesAfter(names, earlier));
}

function sqlPorts(sql: Scoped, scope: Definition, at: number, linking: Linking): StoragePort[] {
  const tables = textsOf(sql, linking.resolved).flatMap((text) => tablesIn(spell(text)));
  return tables.map(({ table, access }) => portOf(access, { name: table }, scope, at, linking));
}

function assignedSql(linking: Linking): StoragePort[] {
  const properties = linking.packs.flatMap(({ sqlProperties = [] }) => sqlProperties);
  return (properties.length > 0 ? assignmentsIn(linking.resolved) : []).flatMap(({ target, value, scope }) =>
    is(target, 'name') && properties.some((each) => matches(each, target.name))
      ? sqlPorts({ value, scope }, scope, target.at, linking)
      : [],
  );
}

/** A set that is mentioned, other than to be written to, is read. */
function setReads(linking: Linking, written: Set<number>): StoragePort[] {
  const { resolved, packs } = linking;
  const sets = packs.flatMap((pack) => pack.sets ?? []);
  if (sets.length === 0) return [];
  const generic = resolved.mentions.filter(({ meaning }) => meaning.type?.arguments[0]);
  return generic.flatMap(({ kind, scope, at, meaning: { type, isType, members } }) => {
    const entity =
      kind === 'uses' && !isType && type && sets.some((set) => matches(set, type.name))
        ? type.arguments[0]
        : undefined;
    if (!entity || written.has(at) || !(entity.symbol ?? entity.parameter)) return [];
    return [{ ...portOf('read', referenceTo(entity), scope, at, linking), via: members?.[0]?.symbol.id }];
  });
}

function relatedReads(linking: Linking): StoragePort[] {
  const relations = new Relations(linking);
  return callsNamedIn(relations.rules, linking.resolved).flatMap(([call, { scope }]) =>
    relations
      .loadedBy(call, scope)
      .map((type) => portOf('read', referenceTo(type), scope, calleeOf(call)?.at ?? call.at, linking)),
  );
}

/** In a function that commits, a loaded entity is written by changing it, or the collections that it holds. */
function trackedWrites(linking: Linking, others: StoragePort[]): StoragePort[] {
  const { resolved, packs } = linking;
  const commits = packs.flatMap((pack) => pack.commits ?? []);
  const transactions = packs.flatMap((pack) => pack.transactions ?? []);
  if (transactions.length + callsNamedIn(commits, resolved).length === 0) return [];
  const calls = groupBy(resolved.calls, ([, { scope }]) => functionAround(scope));
  const committing = [...calls].filter(
    ([holder, made]) =>
      made.some(([call]) => commits.some((rule) => matchCall(rule, call, resolved))) ||
      transactions.some((rule) => holder && matchDeclaration(rule, holder, resolved)),
  );
  // A helper that loads an entity and changes it may leave the commit to its caller.
  const called = new Set(committing.flatMap(([, made]) => made.map(([, { method }]) => method?.symbol.id)));
  const loading = new Set(others.filter(({ kind }) => kind === 'read').map(({ symbol }) => symbol));
  for (const entry of calls) {
    const id = entry[0]?.symbol.id;
    if (
      id !== undefined &&
      called.has(id) &&
      loading.has(id) &&
      !committing.some(([holder]) => holder === entry[0])
    )
      committing.push(entry);
  }
  // What the file's other calls read or write is an entity too, even if it is a type parameter.
  const isEntity = (type: Type) => others.some(({ key }) => key === type.name) || isStored(type, linking);
  const write = (type: Type | undefined, scope: Definition, at: number, guess?: true) =>
    type && isEntity(type) ? [{ ...portOf('write', referenceTo(type), scope, at, linking), guess }] : [];

  return committing.flatMap(([holder, made]) => [
    ...assignmentsIn(resolved).flatMap(({ target, scope }) =>
      is(target, 'name') && functionAround(scope) === holder
        ? write(resolved.typeOf(target.of), scope, target.at)
        : [],
    ),
    ...made.flatMap(([call, { scope, receiver, method }]) => {
      const name = calleeOf(call);
      if (!name || call.new) return [];
      // Whether an entity's own method changes it is not read from its code, so one without a result is taken to.
      if (CHANGES_FIELDS.test(name.name) || (method && (returnsNothing(method) || CHANGES.test(name.name)))) {
        const changed = name.name === 'setattr' ? resolved.typeOf(call.arguments?.[0]?.value) : receiver;
        return write(changed, scope, name.at, true);
      }
      if (method) return [];
      const owner =
        is(name.of, 'name') && CHANGES_COLLECTION.test(name.name) ? resolved.typeOf(name.of.of) : undefined;
      if (!owner || !isStored(owner, linking)) return [];
      const item = resolved.program.values.element(receiver, scope);
      return item?.symbol
        ? [portOf('write', referenceTo(item), scope, name.at, linking)]
        : write(owner, scope, name.at);
    }),
  ]);
}

function returnsNothing({ symbol }: Definition): boolean {
  return symbol.type
    ? /^(?:void|Unit|None)$/.test(symbol.type.name)
    : symbol.kind === 'method' && !symbol.body;
}

function functionAround(scope: Definition): Definition | undefined {
  return scopesOf(scope).find((each) => !isLocal(each));
}

function portOf(
  kind: StoragePort['kind'],
  entity: TypeReference,
  scope: Definition,
  at: number,
  { file }: Linking,
): StoragePort {
  return { kind, key: entity.name, entity, symbol: scope.symbol.id, line: lineAt(file, at) };
}
