import { memo, only } from '../../model/collections.ts';
import { calleeOf, dottedName, is, valuesOf } from '../../model/expressions.ts';
import {
  type Call,
  type Expression,
  type Name,
  SUPER,
  type SymbolId,
  type SymbolModel,
  THIS,
} from '../../model/file-model.ts';
import type { CallSite, Callee } from '../../model/frames.ts';
import type { TypeReference } from '../../model/graph.ts';
import { isFunction } from '../../model/symbols.ts';
import { isInterface } from '../../resolve/hierarchy.ts';
import type { Mention } from '../../resolve/observer.ts';
import { type Member, referenceTo, scopesOf } from '../../resolve/types.ts';
import { lineAt } from '../lines.ts';
import type { Activation } from './activation.ts';
import { type Body, namesIn } from './bodies.ts';
import type { Interpreter } from './interpreter.ts';
import { registeredIn, returnedFunctions } from './middleware.ts';
import { ANYTHING, type CallInputs, isNull, type Option, type Value } from './values.ts';

/** A mention, with what is the same whatever the inputs. */
interface Placed {
  mention: Mention;
  line: number;
  expression: Name | Call | undefined;
  /** The lambdas and local functions that hold it. */
  lambdas: SymbolModel[];
  /** Where the innermost local function that holds it starts. */
  from: number | undefined;
  /** It is an argument that a router keeps. */
  registered: boolean;
  /** It is in a lambda that a router keeps. */
  deferred: boolean;
}

const placedByBody = new WeakMap<Body, Placed[]>();

/** What each mention in a function's code comes to, given the function's inputs. */
export function sitesOf(frame: Activation, interpreter: Interpreter): CallSite[] {
  const unused = namesIn(unusedValues(frame, interpreter));
  const returned = frame.inputs.registered ? returnedFunctions(frame) : [];
  return memo(placedByBody, frame.body, () => mentionsIn(frame)).map((placed) => {
    const { mention, lambdas, from } = placed;
    const skipped =
      placed.deferred ||
      (lambdas.length === 0 && unused.has(mention.at)) ||
      (placed.registered && mention.kind === 'uses' && isFunctionName(mention)) ||
      frame.skips(mention.at, from) ||
      lambdas.some((lambda) => returned.includes(lambda) || frame.isIdle(lambda));
    return new Site(frame, placed, skipped);
  });
}

function mentionsIn(frame: Activation): Placed[] {
  const { definition, resolved, file, named } = frame.body;
  // A call of a variable mentions no symbol.
  const unnamed = [...resolved.calls].flatMap(([call, { scope, callee }]): Mention[] => {
    const name = callee.local && !callee.members ? calleeOf(call) : undefined;
    return name ? [{ kind: 'calls', scope, name: name.name, at: name.at, meaning: callee }] : [];
  });
  const kept = registeredIn(frame, frame.interpreter.packsOf(definition.language));
  return [...resolved.mentions, ...unnamed].flatMap((mention) => {
    const scopes = scopesOf(mention.scope).map(({ symbol }) => symbol);
    const depth = scopes.indexOf(definition.symbol);
    if (depth < 0 || mention.at < 0) return [];
    const [lambdas, expression] = [scopes.slice(0, depth), named.get(mention.at)];
    const from = lambdas.find(({ name }) => name !== '')?.start;
    const deferred = [...kept].some((each) => is(each, 'nested') && lambdas.includes(each.symbol));
    const registered = expression !== undefined && kept.has(expression);
    return [{ mention, line: lineAt(file, mention.at), expression, lambdas, from, registered, deferred }];
  });
}

function isFunctionName({ meaning: { members: [member] = [] } }: Mention): boolean {
  return member !== undefined && isFunction(member.symbol);
}

/** The defaults of parameters that are given, and the initial value of a property that is read or set. */
function unusedValues(frame: Activation, { inputs }: Interpreter): Expression[] {
  const { kind, value = null, parameters = [] } = frame.body.definition.symbol;
  const isAccessed = kind === 'property' && frame.language.staticTypes && frame.inputs !== inputs.of({});
  const defaults = parameters.map((each) => (frame.argumentFor(each) ? (each.default ?? null) : null));
  return isAccessed ? [value] : defaults;
}

/** Most calls lead to a package, so their arguments are worked out only if they are asked for. */
class Site implements CallSite {
  readonly kind: CallSite['kind'];
  readonly holder: SymbolId;
  readonly line: number;
  readonly name: string;
  readonly targets: Callee[] | undefined;
  readonly callbacks: Callee[] | undefined;
  /** What it is reached on. Undefined where nothing is passed to it. */
  #self: Value | undefined;

  constructor(
    private readonly frame: Activation,
    private readonly placed: Placed,
    readonly skipped: boolean,
  ) {
    const { mention, expression } = placed;
    this.kind = mention.kind;
    this.holder = mention.scope.symbol.id;
    this.line = placed.line;
    this.name = mention.name;
    if (skipped || !expression) return;
    if (!is(expression, 'call')) {
      if (isFunctionName(mention)) this.targets = this.#passedOn(expression);
      else if (mention.meaning.members?.[0]?.symbol.kind === 'property')
        this.targets = this.#targets(expression);
      return;
    }
    const name = calleeOf(expression);
    if (name && (dottedName(name.of ?? name) === SUPER || dottedName(name) === THIS))
      this.#self = frame.receiverOf(name);
    else if (!name || mention.direct) this.#self = frame.valueOf(expression);
    else
      [this.targets, this.callbacks] = [
        this.#targets(name) ?? this.#overloadByNames(expression),
        this.#callbacks(name),
      ];
  }

  get inputs(): CallInputs {
    return this.#self ? this.#inputs(this.#self) : this.frame.interpreter.inputs.of({});
  }

  get argumentTypes(): TypeReference[] | undefined {
    const first = (this.callbacks && this.inputs.arguments[0]?.value) ?? ANYTHING;
    const types = first.flatMap((each) => (each.kind === 'object' ? referenceTo(each.type) : []));
    return types.length === first.length ? types : undefined;
  }

  /** A function that is an argument is shown where it is passed on, with the inputs that it is called with. */
  #passedOn(name: Name): Callee[] | undefined {
    const { frame } = this;
    const self = frame.receiverOf(name);
    const targets = this.#targets(name);
    const outer = [...frame.body.resolved.calls.keys()].find((call) =>
      valuesOf(call.arguments).includes(name),
    );
    const calls =
      outer && (targets?.length ?? 1) === 1 && frame.interpreter.callbacks.callsOf(name, outer, frame);
    if (!calls) return targets;
    return calls.map((each) => ({ ...targets?.[0], inputs: each.frame.inputsOf(each.call, self) }));
  }

  #targets(name: Name): Callee[] | undefined {
    this.#self = this.frame.receiverOf(name);
    const present = this.#self.filter((each) => !isNull(each));
    if (!present.some((each) => this.#tellsMore(each))) return undefined;
    const targets = present.flatMap((each) => this.#target(name, each) ?? []);
    if (targets.length < present.length) return undefined;
    // Where a variable holds one of several objects, a test on it may rule the call out for some.
    const variable = present.length > 1 ? this.frame.meaningOf(name.of ?? null).local?.declared : undefined;
    const runs = (option: Option | undefined) =>
      !variable || !option || !this.frame.assuming(variable, [option]).skips(name.at, this.placed.from);
    return targets.filter((_, index) => runs(present[index]));
  }

  /** Where the known types leave several overloads, guesses at the one whose parameter is named as an argument is. */
  #overloadByNames(call: Call): Callee[] | undefined {
    const { members = [], alternatives = [] } = this.placed.mention.meaning;
    if (alternatives.length === 0 || !this.frame.language.staticTypes) return undefined;
    const names = valuesOf(call.arguments)
      .map((each) => (is(each, 'call') ? calleeOf(each) : each))
      .map((each) => is(each, 'name') && each.name);
    const chosen = only(
      [...members, ...alternatives].filter(({ symbol }) =>
        symbol.parameters?.some(({ name }, index) => name === names[index]),
      ),
    );
    return chosen && [{ member: chosen.symbol.id, guess: true, inputs: this.inputs }];
  }

  #tellsMore(option: Option): boolean {
    const { receiver, own, kind } = this.placed.mention;
    if (option.kind !== 'object' || option.made || option.exact) return true;
    // The edge of a use keeps no receiver.
    return (
      !own &&
      (kind === 'uses' || option.type.symbol?.id !== receiver?.symbol?.id || option.type.arguments.length > 0)
    );
  }

  /** With static types the compiler has chosen the member, and only its overrides are left to choose from. */
  #target({ name }: Name, on: Option): Callee | undefined {
    if (on.kind !== 'object' && on.kind !== 'class') return undefined;
    const { frame } = this;
    const { mention } = this.placed;
    const named = frame.program.hierarchy.membersNamed(on.type, name);
    const nearest = named.filter(({ owner }) => owner?.symbol === named[0]?.owner?.symbol);
    const accessor = nearest.find(
      ({ symbol }) => (symbol.parameters !== undefined) === (mention.assigns ?? false),
    );
    const member = is(this.placed.expression, 'call') ? nearest.at(-1) : (accessor ?? nearest[0]);
    const [declared] = mention.meaning.members ?? [];
    const isChosen = frame.language.staticTypes && declared;
    // A type of Go's fits an interface without naming it.
    const fits = ({ owner }: Member) =>
      owner &&
      (frame.derives(on.type, owner) ||
        (frame.language.uniqueNames && isInterface(owner) && on.kind === 'object' && (on.made ?? on.exact)));
    if (!member || (isChosen && !fits(declared))) return undefined;
    return {
      member: isChosen ? undefined : member.symbol.id,
      receiver: referenceTo(on.type),
      exact: on.kind === 'class' || on.made !== undefined || on.exact,
      inputs: this.#inputs([on]),
    };
  }

  /** The lambdas in the initial value of what is called already run as a part of it. */
  #callbacks(name: Name): Callee[] {
    const called = this.placed.mention.meaning.members?.[0]?.symbol.id;
    return this.frame.interpreter.callbacks
      .calledAs(name, this.frame)
      .filter(({ definition }) => !scopesOf(definition).some(({ symbol }) => symbol.id === called))
      .map(({ definition, guess, self }) => ({
        member: definition.symbol.id,
        guess,
        inputs: guess ? this.frame.interpreter.inputs.of({ self }) : this.#inputs(self),
      }));
  }

  #inputs(self: Value): CallInputs {
    const { expression } = this.placed;
    const { inputs } = this.frame.interpreter;
    if (!is(expression, 'call'))
      return inputs.of({ self, setting: this.placed.mention.assigns ? undefined : false });
    const given = this.frame.inputsOf(expression, self);
    return this.placed.registered ? inputs.of({ ...given, registered: true }) : given;
  }
}
