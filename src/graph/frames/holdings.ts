import { uniqueBy } from '../../model/collections.ts';
import { is } from '../../model/expressions.ts';
import type { Expression, SymbolId } from '../../model/file-model.ts';
import type { Edge, Graph } from '../../model/graph.ts';
import { isInterface } from '../../resolve/hierarchy.ts';
import type { Member } from '../../resolve/types.ts';
import type { Activation } from './activation.ts';
import type { Interpreter } from './interpreter.ts';
import { ANYTHING, isNull, literal, union, type Value } from './values.ts';

/** A value that more functions than this supply, or that is handed on more often, is not looked for. */
const MAX_SUPPLIERS = 12;
const MAX_CALLERS_UP = 3;

/**
 * Which implementations a Go field of an interface type ever holds. Go has no container that fills fields unseen, so
 * the literals of its struct and the assignments to it tell, wherever they are.
 */
export class Holdings {
  readonly #known = new Map<SymbolId, Value | undefined>();

  constructor(
    private readonly interpreter: Interpreter,
    private readonly graph: Graph,
  ) {}

  /** Undefined if it may be any of them. */
  of(field: Member): Value | undefined {
    const { id } = field.symbol;
    if (!this.#known.has(id)) this.#known.set(id, undefined).set(id, this.#find(field));
    return this.#known.get(id);
  }

  #find(field: Member): Value | undefined {
    const { graph } = this;
    const { program } = this.interpreter;
    const { owner, symbol } = field;
    if (field.language !== 'go' || !owner?.symbol) return undefined;
    const { type } = program.values.member({ type: owner }, symbol.name, field);
    if (!type?.symbol || !isInterface(type) || this.#inProduct(graph.inheritorsOf(type.symbol.id)).length < 2)
      return undefined;
    const suppliers = this.#framesOf([
      ...graph.edgesTo(owner.symbol.id).filter(({ kind }) => kind === 'calls'),
      ...graph.edgesTo(symbol.id).filter(({ assigns }) => assigns),
      ...this.interpreter.fields.unresolvedAssignments(symbol.name, field.path),
    ]);
    const options = union(
      (suppliers ?? []).flatMap((frame) =>
        givenTo(field, frame).map((value) => this.#valueOf(value, frame, 0)),
      ),
    ).filter((each) => !isNull(each));
    const held = options.flatMap((each) =>
      each.kind === 'object' && (each.made ?? each.exact)
        ? [{ kind: 'object', type: each.type, exact: true } as const]
        : [],
    );
    return held.length > 0 && held.length === options.length ? union([held]) : undefined;
  }

  /** A parameter has the values that the function's callers give it. */
  #valueOf(value: Expression, frame: Activation, level: number): Value {
    const { symbol, path } = frame.body.definition;
    const { local } = frame.meaningOf(value);
    const index = symbol.parameters?.findIndex((each) => each === local?.declared) ?? -1;
    if (index < 0) return frame.valueOf(value);
    const uses = this.graph.edgesTo(symbol.id);
    const isOnlyCalled =
      uses.every(({ kind }) => kind === 'calls') &&
      !this.graph.inheritanceIn(path).some(({ from }) => from === symbol.id);
    const callers = isOnlyCalled && level < MAX_CALLERS_UP ? this.#framesOf(uses) : undefined;
    if (!callers || frame.body.reassignments.has(local?.declared)) return ANYTHING;
    return union([
      literal(null),
      ...callers.flatMap((caller) =>
        [...caller.body.resolved.calls]
          .filter(
            ([, { method, scope }]) =>
              method?.symbol.id === symbol.id && scope.symbol === caller.body.definition.symbol,
          )
          .map(([call]) => this.#valueOf(call.arguments?.[index]?.value ?? null, caller, level + 1)),
      ),
    ]);
  }

  /** The functions that have some edges. Undefined unless all of them can be read. */
  #framesOf(edges: Edge[]): Activation[] | undefined {
    const { interpreter } = this;
    const holders = this.#inProduct(edges);
    const frames = (holders.length > MAX_SUPPLIERS ? [] : holders).flatMap(
      ({ id, path }) => interpreter.activation(id, path, interpreter.inputs.of({})) ?? [],
    );
    return frames.length === holders.length ? frames : undefined;
  }

  #inProduct(edges: Edge[]) {
    return uniqueBy(edges, ({ from }) => from)
      .flatMap(({ from }) => this.graph.symbol(from) ?? [])
      .filter(({ test }) => !test);
  }
}

/** What a function's own code puts in a field. A literal that names no fields may put anything there. */
function givenTo({ symbol, owner }: Member, frame: Activation): Expression[] {
  const { resolved, assignments, definition } = frame.body;
  const made = [...resolved.calls].flatMap(([call, { scope }]) =>
    call.new &&
    scope.symbol === definition.symbol &&
    frame.meaningOf(call).type?.symbol?.id === owner?.symbol?.id
      ? (call.fields ?? []).flatMap(({ name = null, value }) =>
          name === symbol.name ? [value] : name ? [] : [null],
        )
      : [],
  );
  const isField = (target: Expression) =>
    is(target, 'name') &&
    target.of !== undefined &&
    target.name === symbol.name &&
    (frame.meaningOf(target).members?.[0]?.symbol.id ?? symbol.id) === symbol.id;
  const assigned = assignments.flatMap(({ target, value, scope }) => {
    if (scope.symbol !== definition.symbol) return [];
    return isField(target) ? [value] : is(target, 'list') && target.parts.some(isField) ? [null] : [];
  });
  return [...made, ...assigned];
}
