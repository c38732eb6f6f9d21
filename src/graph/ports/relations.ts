import type { RelationCall } from '../../contract/packs/storage.ts';
import { calleeOf, dottedName, is } from '../../model/expressions.ts';
import type { Call, Expression } from '../../model/file-model.ts';
import { meaningIn, type Scoped, valueBehind } from '../../resolve/constants.ts';
import type { Definition, Local, Type } from '../../resolve/types.ts';
import type { Linking } from '../linking.ts';
import { argumentOf, matchCall } from '../packs/patterns.ts';
import { isStored } from './entities.ts';
import { resultsOf } from './values.ts';

/** Deeper than any real nesting of relations or of type arguments. It ends those that refer to themselves. */
const MAX_DEPTH = 8;

/** Finds the entities that queries load beside their own. */
export class Relations {
  readonly rules: RelationCall[];
  /** What each call that was asked about loads. A chain's earlier calls are asked about first. */
  readonly #loaded = new Map<Expression, Type[]>();
  readonly #aliases = new Map<string, Type | undefined>();

  constructor(private readonly linking: Linking) {
    this.rules = linking.packs.flatMap(({ relations = [] }) => relations);
  }

  loadedBy(call: Call, scope: Definition): Type[] {
    const { resolved } = this.linking;
    const rule = this.rules.find((each) => matchCall(each, call, resolved));
    const named = rule && argumentOf(rule.members, call.arguments, scope, resolved);
    if (!named) return [];
    const loaded = this.#named(rule, call, named, scope);
    const alias = argumentOf(rule.alias, call.arguments, scope, resolved)?.value;
    if (typeof alias === 'string') this.#aliases.set(`${scope.symbol.id} ${alias}`, loaded.at(-1));
    this.#loaded.set(call, loaded);
    return loaded;
  }

  #named(rule: RelationCall, call: Call, named: Scoped, scope: Definition): Type[] {
    const { resolved } = this.linking;
    // A relation that is named through its class, as in `Order.lines`, needs no query.
    const direct = is(named.value, 'name') && this.#storedIn(meaningIn(named, resolved).type);
    if (direct) return [direct];

    const root =
      rule.of === 'previous'
        ? this.#loaded.get(calleeOf(call)?.of ?? null)?.at(-1)
        : rule.of === 'destination'
          ? this.#destinationOf(call, scope)
          : this.#queriedBy(call, scope);
    return this.#pathsOf(named).flatMap((path) => {
      const names = path.split('.');
      let holder = (rule.alias && this.#aliases.get(`${scope.symbol.id} ${names[0]}`)) || root;
      return names.slice(rule.alias ? 1 : 0).flatMap((name) => {
        holder = holder && this.#storedIn(resolved.program.values.member({ type: holder }, name, scope).type);
        return holder ?? [];
      });
    });
  }

  /** The entity that a call gives, or else the nearest that the calls before it give or are given. */
  #queriedBy(query: Call, scope: Definition): Type | undefined {
    const { resolved } = this.linking;
    let next: Expression | undefined = query;
    for (let variables = 0; next !== undefined && variables < MAX_DEPTH;) {
      const argument =
        is(next, 'call') && !this.#loaded.has(next) && next !== query
          ? next.arguments?.[0]?.value
          : undefined;
      for (const value of [next, is(argument, 'name') ? argument : null]) {
        const entity = this.#storedIn(meaningIn({ value, scope }, resolved).type);
        if (entity) return entity;
      }
      const local: Local['declared'] | undefined = is(next, 'name')
        ? resolved.meaningOf(next).local?.declared
        : undefined;
      if (local) variables++;
      next = is(next, 'call') ? calleeOf(next)?.of : local && 'kind' in local ? local.value : undefined;
    }
    return undefined;
  }

  /** The entity that a later call of the same chain is given to fill. */
  #destinationOf(query: Call, scope: Definition): Type | undefined {
    const { resolved } = this.linking;
    const later = [...resolved.calls.keys()].filter(({ at, end }) => at === query.at && end > query.end);
    return later
      .map((call) =>
        this.#storedIn(meaningIn({ value: call.arguments?.[0]?.value ?? null, scope }, resolved).type),
      )
      .findLast(Boolean);
  }

  /** `lines.item`, for any of `"lines.item"`, `["lines.item"]`, `{ lines: { item: true } }` and `o => o.lines.item`. */
  #pathsOf(named: Scoped, depth = 0): string[] {
    if (depth > MAX_DEPTH) return [];
    const { resolved } = this.linking;
    const { value, scope } = valueBehind(named, resolved);
    const inside = (part: Expression) => this.#pathsOf({ value: part, scope }, depth + 1);
    if (typeof value === 'string') return [value];
    if (is(value, 'list')) return value.parts.flatMap(inside);
    if (is(value, 'object')) {
      return value.fields.flatMap(({ name, value: field }) =>
        name === undefined || field === false
          ? []
          : [name, ...inside(field).map((rest) => `${name}.${rest}`)],
      );
    }
    return resultsOf({ value, scope }, resolved).flatMap(
      (result) => dottedName(result.value)?.replace(/^[^.]*\./, '') ?? [],
    );
  }

  /** The entity that a type is, or holds as a promise or a collection does. Where no pack marks entities, any class is one. */
  #storedIn(type: Type | undefined, depth = 0): Type | undefined {
    if (!type || depth > MAX_DEPTH) return undefined;
    const areMarked = this.linking.packs.some(({ entities, sets }) => entities ?? sets);
    if (areMarked ? isStored(type, this.linking) : type.symbol) return type;
    return type.arguments.map((each) => this.#storedIn(each, depth + 1)).find(Boolean);
  }
}
