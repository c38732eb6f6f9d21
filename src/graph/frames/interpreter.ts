import type { Pack } from '../../contract/packs/pack.ts';
import { memo } from '../../model/collections.ts';
import type { Graph } from '../../model/graph.ts';
import { has } from '../../model/symbols.ts';
import { isAbstract } from '../../resolve/facts.ts';
import type { Program } from '../../resolve/program.ts';
import type { Definition, Meaning, Member, Type } from '../../resolve/types.ts';
import { Activation } from './activation.ts';
import type { Bodies } from './bodies.ts';
import { Callbacks } from './callbacks.ts';
import { Components } from './components.ts';
import { Fields } from './fields.ts';
import { Holdings } from './holdings.ts';
import { ANYTHING, type CallInputs, InputTable, type Option, type Value } from './values.ts';

/** A value is followed through at most this many expressions, variables, fields and calls. */
const MAX_DEPTH = 60;

/** Follows values from one function to another. It never runs code, and answers "anything" where it cannot tell. */
export class Interpreter {
  readonly inputs = new InputTable();
  readonly components: Components;
  readonly fields: Fields;
  readonly holdings: Holdings;
  readonly callbacks: Callbacks;
  readonly #activations = new Map<string, Activation | undefined>();
  readonly #overridden = new Map<number, boolean>();
  #depth = 0;

  constructor(
    readonly program: Program,
    readonly bodies: Bodies,
    private readonly graph: Graph,
    readonly packsOf: (language: string) => Pack[],
  ) {
    this.components = new Components(this, graph, packsOf);
    this.fields = new Fields(this, graph);
    this.holdings = new Holdings(this, graph);
    this.callbacks = new Callbacks(this, graph);
  }

  activation(id: number, path: string, inputs: CallInputs): Activation | undefined {
    return memo(this.#activations, `${id} ${inputs.id}`, () => {
      const body = this.bodies.of(id, path);
      return body && new Activation(this, body, inputs);
    });
  }

  resultOf({ symbol, path }: Definition, inputs: CallInputs): Value {
    return this.deeper(() => this.activation(symbol.id, path, inputs)?.result());
  }

  deeper(compute: () => Value | undefined): Value {
    if (this.#depth >= MAX_DEPTH) return ANYTHING;
    this.#depth++;
    try {
      const value = compute();
      return value?.length ? value : ANYTHING;
    } finally {
      this.#depth--;
    }
  }

  /** The one member that a name means on a value, where the code names `declared`. Undefined if it may be several. */
  memberOf(on: Option, name: string, declared: Member | undefined): Member | undefined {
    const isTyped = on.kind === 'object' || on.kind === 'class';
    const named = isTyped ? this.program.hierarchy.membersNamed(on.type, name) : [];
    const [nearest] = named;
    const hasOverloads = named.some(
      (each) => each !== nearest && each.owner?.symbol === nearest?.owner?.symbol,
    );
    const isOverloaded =
      hasOverloads ||
      (declared && named.at(-1)?.symbol.parameters?.length !== nearest?.symbol.parameters?.length);
    const isNamed = nearest && !(isOverloaded && this.program.language(nearest).staticTypes);
    const member = isNamed ? nearest : declared;
    if (!member || isAbstract(member)) return undefined;
    const isExact = isNamed && (on.kind === 'class' || (on.kind === 'object' && (on.made ?? on.exact)));
    return isExact || has(member.symbol, 'static') || !this.#isOverridden(member) ? member : undefined;
  }

  /** Adds to a value what its static type says. */
  typed(value: Value, { type, isType }: Meaning, scope: Definition): Value {
    const { typeValue } = this.program.language(scope).library;
    const isClass = isType ?? (type && type.name === typeValue);
    const known = isClass && !isType ? type?.arguments[0] : type;
    const kind = known?.symbol?.kind;
    if (!known || !kind || kind === 'enum' || kind === 'delegate') return value;
    return value.map((option): Option => {
      // A value of the type `type[Base]` may be any subclass.
      if (option.kind === 'unknown' && isClass) return isType ? { kind: 'class', type: known } : option;
      const isVaguer =
        option.kind === 'unknown' ||
        (option.kind === 'object' &&
          !option.made &&
          !option.exact &&
          !isClass &&
          !this.derives(option.type, known));
      return isVaguer ? { kind: 'object', type: known } : option;
    });
  }

  derives(type: Type, { symbol }: Type): boolean {
    const isBase = (each: Type) => symbol !== undefined && each.symbol?.id === symbol.id;
    return isBase(type) || this.program.hierarchy.ancestors(type).some(isBase);
  }

  #isOverridden({ symbol: { id } }: Definition): boolean {
    return memo(this.#overridden, id, () =>
      this.graph.inheritorsOf(id).some(({ from }) => !this.graph.symbol(from)?.test),
    );
  }
}
