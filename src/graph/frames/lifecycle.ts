import type { Pack } from '../../contract/packs/pack.ts';
import type { LifecycleEvent, LifecycleHandler } from '../../contract/packs/storage.ts';
import { memo, uniqueBy } from '../../model/collections.ts';
import { calleeOf, dottedName, is } from '../../model/expressions.ts';
import type { Call, Expression, SymbolId } from '../../model/file-model.ts';
import type { Listener } from '../../model/frames.ts';
import type { Graph, Located } from '../../model/graph.ts';
import type { StoragePort } from '../../model/ports.ts';
import type { Definition } from '../../resolve/types.ts';
import { lineAt } from '../lines.ts';
import { matchCall, matches } from '../packs/patterns.ts';
import { spell, textsOf } from '../ports/templates.ts';
import { itemsAddedTo } from '../ports/values.ts';
import type { Body } from './bodies.ts';
import type { Interpreter } from './interpreter.ts';
import type { CallInputs } from './values.ts';

/** What one write makes an ORM announce. With `byKey`, it has no object whose own methods it could call. */
interface Announcement {
  events: LifecycleEvent[];
  byKey?: boolean | undefined;
}

/** Finds the functions that an ORM calls when an entity is written. */
export class Lifecycle {
  readonly #handlers = new Map<LifecycleHandler, Map<SymbolId, Definition[]>>();

  constructor(
    private readonly interpreter: Interpreter,
    private readonly graph: Graph,
    private readonly packsOf: (language: string) => Pack[],
  ) {}

  /** `sent` are the inputs of the call that writes. */
  listeners(write: Located<StoragePort>, sent: CallInputs | undefined): Listener[] {
    const entity = this.#definition(write.entity.id);
    if (!entity) return [];
    const packs = this.packsOf(entity.language);
    const handlers = packs
      .flatMap(({ lifecycle }) => lifecycle?.handlers ?? [])
      .flatMap((rule) => this.#handlersOf(rule, entity).map((handler) => ({ rule, handler })));
    const body = handlers.length > 0 ? this.interpreter.bodies.of(write.symbol, write.path) : undefined;
    if (!body) return [];
    const { events, byKey } = announcedBy(write, body, sent, packs);
    const called = handlers.filter(({ rule }) => events.includes(rule.event) && !(byKey && isOwn(rule)));
    const classes = this.#lineage(entity);
    return uniqueBy(called, ({ handler }) => handler.symbol.id).map(({ handler: { symbol, parent } }) => ({
      symbol: symbol.id,
      // An entity's own method is called without arguments.
      inputs: this.interpreter.inputs.of({
        whole: classes.some((each) => each.symbol.id === parent?.symbol.id),
      }),
      alternative: !events.every((event) =>
        called.some(({ rule, handler }) => rule.event === event && handler.symbol.id === symbol.id),
      ),
    }));
  }

  #handlersOf(rule: LifecycleHandler, entity: Definition): Definition[] {
    const known = memo(this.#handlers, rule, () => new Map<SymbolId, Definition[]>());
    return memo(known, entity.symbol.id, () => {
      const classes = this.#lineage(entity);
      if (rule.subscriber) return this.#subscribed(rule.subscriber, classes);
      const { annotation = '', argument, listedBy } = rule;
      const candidates =
        argument === undefined
          ? [...classes, ...this.#listed(listedBy, classes)].flatMap((type) => this.#membersOf(type))
          : this.#decoratedWith(entity);
      return candidates.filter(({ symbol }) =>
        symbol.annotations?.some(
          (each) =>
            matches(annotation, each.name) &&
            (argument === undefined ||
              (dottedName(each.arguments?.[0]?.value)?.split('.').at(-1) === entity.symbol.name &&
                this.#says(symbol.id, each.arguments?.[1]?.value, argument))),
        ),
      );
    });
  }

  #says(id: SymbolId, value: Expression | undefined, pattern: string): boolean {
    const body = this.interpreter.bodies.of(id, this.graph.symbol(id)?.path ?? '');
    if (!body || value === undefined) return false;
    const texts = textsOf({ value, scope: body.definition }, body.resolved);
    return texts.some((text) => matches(pattern, spell(text)));
  }

  /** A subscriber that names no entity hears of them all. */
  #subscribed(rule: NonNullable<LifecycleHandler['subscriber']>, classes: Definition[]): Definition[] {
    const { graph } = this;
    const { program } = this.interpreter;
    const named = rule.methods.flatMap((name) =>
      graph.symbolsNamed(name).filter((each) => each.name === name),
    );
    return named
      .flatMap(({ id, test }) => (test ? [] : (this.#definition(id) ?? [])))
      .filter((method) => {
        const type = program.enclosing(method);
        if (!type || !program.hierarchy.ancestors(type).some(({ name }) => matches(rule.base, name)))
          return false;
        const [chooser] = program.hierarchy.membersNamed(type, rule.entityFrom);
        return (
          !chooser ||
          classes.some(({ symbol }) =>
            graph.edgesTo(symbol.id).some(({ from }) => from === chooser.symbol.id),
          )
        );
      });
  }

  /** The classes that an annotation of the entity names, as in `@EntityListeners(Audit.class)`. */
  #listed(annotation: string | undefined, classes: Definition[]): Definition[] {
    if (annotation === undefined) return [];
    return classes.flatMap(({ symbol, path }) => {
      if (!symbol.annotations?.some(({ name }) => matches(annotation, name))) return [];
      const line = this.graph.symbol(symbol.id)?.line ?? 0;
      return this.graph
        .edgesIn(path)
        .filter((edge) => edge.from === symbol.id && edge.kind === 'uses' && edge.line <= line)
        .flatMap(({ to }) => this.#definition(to) ?? [])
        .flatMap((listener) => this.#lineage(listener));
    });
  }

  /** The functions that mention an entity above their own name. */
  #decoratedWith({ symbol }: Definition): Definition[] {
    return this.graph.edgesTo(symbol.id).flatMap(({ from, line }) => {
      const holder = this.graph.symbol(from);
      return holder && !holder.test && line < holder.line ? (this.#definition(from) ?? []) : [];
    });
  }

  #lineage(type: Definition): Definition[] {
    const { program } = this.interpreter;
    const bases = program.hierarchy.ancestors(program.declared(type));
    return [type, ...bases.flatMap(({ symbol }) => this.#definition(symbol?.id) ?? [])];
  }

  #membersOf(type: Definition): Definition[] {
    return (type.symbol.members ?? []).map((symbol) => ({ ...type, symbol, parent: type }));
  }

  #definition(id: SymbolId | undefined): Definition | undefined {
    const symbol = id === undefined ? undefined : this.graph.symbol(id);
    return symbol && this.interpreter.bodies.definition(symbol.id, symbol.path);
  }
}

function isOwn({ subscriber, argument }: LifecycleHandler): boolean {
  return !subscriber && argument === undefined;
}

function announcedBy(
  { line }: StoragePort,
  body: Body,
  sent: CallInputs | undefined,
  packs: Pack[],
): Announcement {
  const { file, resolved, assignments } = body;
  const rules = packs.flatMap(({ lifecycle }) => lifecycle?.writes ?? []);
  for (const call of resolved.calls.keys()) {
    if (lineAt(file, calleeOf(call)?.at ?? call.at) !== line) continue;
    const rule = rules.find((each) => matchCall(each, call, resolved));
    if (!rule) continue;
    if (rule.events.length === 1) return rule;
    // A call that saves inserts an object that was just made, and updates one that was just loaded.
    const sources = sourcesOf(call.arguments?.[0]?.value ?? null, body);
    const areAll = (test: (source: Call) => unknown) =>
      sources.length > 0 && sources.every((source) => is(source, 'call') && test(source));
    const isNew =
      areAll((source) => isConstruction(source, body)) ||
      sent?.arguments[0]?.value.every((each) => each.kind === 'object' && each.made);
    const reads = packs.flatMap(({ storage = [] }) => storage).filter(({ access }) => access === 'read');
    const isLoaded = areAll((source) => reads.some((read) => matchCall(read, source, resolved)));
    const ruledOut = isNew ? 'update' : isLoaded ? 'insert' : undefined;
    return { ...rule, events: rule.events.filter((event) => event !== ruledOut) };
  }
  const isAssigned = assignments.some(({ target }) => is(target, 'name') && lineAt(file, target.at) === line);
  return { events: isAssigned ? ['update'] : [] };
}

/** The class may be held in a field or a variable, as that of a generic repository is. */
function isConstruction(call: Call, { resolved, definition }: Body): boolean {
  const { isType, type } = resolved.calls.get(call)?.callee ?? {};
  const { typeValue } = resolved.program.language(definition).library;
  return call.new ?? isType ?? (type !== undefined && type.name === typeValue);
}

/** The expressions that a value comes from, through the function's variables and the lists that it is an item of. */
function sourcesOf(value: Expression, body: Body, seen = new Set<unknown>()): Expression[] {
  if (is(value, 'await') || is(value, 'cast')) return sourcesOf(value.value, body, seen);
  if (is(value, 'element')) return sourcesOf(value.of, body, seen);
  if (is(value, 'list')) return value.parts.flatMap((part) => sourcesOf(part, body, seen));
  if (is(value, 'group') && value.yields) return sourcesOf(value.parts.at(-1) ?? null, body, seen);
  const { resolved, assignments } = body;
  const declared = is(value, 'name') ? resolved.meaningOf(value).local?.declared : undefined;
  if (!declared || !('kind' in declared)) return [value];
  if (seen.size === seen.add(declared).size) return [];
  const later = assignments.filter(({ target }) => resolved.meaningOf(target).local?.declared === declared);
  const added = itemsAddedTo(value, resolved).map((item) => ({ value: item }));
  return [declared, ...later, ...added].flatMap((each) =>
    each.value === undefined ? [] : sourcesOf(each.value, body, seen),
  );
}
