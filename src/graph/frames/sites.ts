import { calleeOf, dottedName, is, valuesOf } from '../../model/expressions.ts';
import { type Call, type Expression, type Name, SUPER } from '../../model/file-model.ts';
import type { CallSite, Callee } from '../../model/frames.ts';
import { isFunction } from '../../model/symbols.ts';
import { isInterface } from '../../resolve/hierarchy.ts';
import type { Mention } from '../../resolve/observer.ts';
import { type Member, referenceTo, scopesOf } from '../../resolve/types.ts';
import { lineAt } from '../lines.ts';
import type { Activation } from './activation.ts';
import { namesIn } from './bodies.ts';
import type { Interpreter } from './interpreter.ts';
import { registeredIn, returnedFunctions } from './middleware.ts';
import { ANYTHING, type CallInputs, isNull, type Option, type Value } from './values.ts';

/** What each mention in a function's code comes to, given the function's inputs. */
export function sitesOf(frame: Activation, interpreter: Interpreter): CallSite[] {
  const { definition, resolved, file, named } = frame.body;
  // A call of a variable mentions no symbol.
  const unnamed = [...resolved.calls].flatMap(([call, { scope, callee }]): Mention[] => {
    const name = callee.local && !callee.members ? calleeOf(call) : undefined;
    return name ? [{ kind: 'calls', scope, name: name.name, at: name.at, meaning: callee }] : [];
  });
  const unused = namesIn(unusedValues(frame, interpreter));
  const registered = registeredIn(frame, interpreter.packsOf(definition.language));
  const deferred = [
    ...[...registered].flatMap((each) => (is(each, 'nested') ? [each.symbol] : [])),
    ...(frame.inputs.registered ? returnedFunctions(frame) : []),
  ];
  return [...resolved.mentions, ...unnamed].flatMap((mention): CallSite[] => {
    const { kind, scope, name, at } = mention;
    const scopes = scopesOf(scope);
    const depth = scopes.findIndex(({ symbol }) => symbol === definition.symbol);
    if (depth < 0 || at < 0) return [];
    const from = scopes.slice(0, depth).find(({ symbol }) => symbol.name !== '')?.symbol.start;
    const skipped =
      (depth === 0 && unused.has(at)) ||
      frame.skips(at, from) ||
      scopes.slice(0, depth).some(({ symbol }) => deferred.includes(symbol) || frame.isIdle(symbol)) ||
      (kind === 'uses' && registered.has(named.get(at) ?? null) && isFunctionName(mention));
    const expression = skipped ? undefined : named.get(at);
    const found =
      expression &&
      new SiteReader(frame, interpreter, mention, expression, from, registered.has(expression)).read();
    const place = { kind, holder: scope.symbol.id, line: lineAt(file, at), name };
    return [{ ...place, skipped, inputs: interpreter.inputs.of({}), ...found }];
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

class SiteReader {
  readonly #name: Name | undefined;

  constructor(
    private readonly frame: Activation,
    private readonly interpreter: Interpreter,
    private readonly mention: Mention,
    private readonly expression: Name | Call,
    private readonly from: number | undefined,
    private readonly registered: boolean,
  ) {
    this.#name = is(expression, 'call') ? calleeOf(expression) : expression;
  }

  read(): Partial<CallSite> {
    const { frame, expression, mention } = this;
    const name = this.#name;
    const symbol = mention.meaning.members?.[0]?.symbol;
    if (!is(expression, 'call')) {
      if (symbol && isFunction(symbol)) return this.#passedOn(expression);
      return symbol?.kind === 'property' ? this.#onReceiver(expression, frame.receiverOf(expression)) : {};
    }
    const isChained = name && (dottedName(name.of ?? name) === SUPER || dottedName(name) === 'this');
    if (isChained) return { inputs: this.#inputs(frame.receiverOf(name)) };
    if (!name || mention.direct) return { inputs: this.#inputs(frame.valueOf(expression)) };
    const site = this.#onReceiver(name, frame.receiverOf(name));
    const first = (site.inputs as CallInputs).arguments[0]?.value ?? ANYTHING;
    const types = first.flatMap((each) => (each.kind === 'object' ? referenceTo(each.type) : []));
    return {
      ...site,
      callbacks: this.#callbacks(name),
      argumentTypes: types.length === first.length ? types : undefined,
    };
  }

  /** A function that is an argument is shown where it is passed on, with the inputs that it is called with. */
  #passedOn(name: Name): Partial<CallSite> {
    const { frame, interpreter } = this;
    const self = frame.receiverOf(name);
    const site = this.#onReceiver(name, self);
    const outer = [...frame.body.resolved.calls.keys()].find((call) =>
      valuesOf(call.arguments).includes(name),
    );
    const calls =
      outer && (site.targets?.length ?? 1) === 1 && interpreter.callbacks.callsOf(name, outer, frame);
    if (!calls) return site;
    const [target] = site.targets ?? [];
    return { targets: calls.map((each) => ({ ...target, inputs: each.frame.inputsOf(each.call, self) })) };
  }

  #onReceiver(name: Name, receiver: Value): Partial<CallSite> {
    const inputs = this.#inputs(receiver);
    const present = receiver.filter((each) => !isNull(each));
    const targets = present.flatMap((each) => this.#target(name, each) ?? []);
    if (targets.length < present.length || !present.some((each) => this.#tellsMore(each))) return { inputs };
    // Where a variable holds one of several objects, a test on it may rule the call out for some.
    const variable = present.length > 1 ? this.frame.meaningOf(name.of ?? null).local?.declared : undefined;
    const runs = (option: Option | undefined) =>
      !variable || !option || !this.frame.assuming(variable, [option]).skips(name.at, this.from);
    return { inputs, targets: targets.filter((_, index) => runs(present[index])) };
  }

  #tellsMore(option: Option): boolean {
    const { receiver, own, kind } = this.mention;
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
    const { frame, mention } = this;
    const named = frame.program.hierarchy.membersNamed(on.type, name);
    const nearest = named.filter(({ owner }) => owner?.symbol === named[0]?.owner?.symbol);
    const accessor = nearest.find(
      ({ symbol }) => (symbol.parameters !== undefined) === (mention.assigns ?? false),
    );
    const member = is(this.expression, 'call') ? nearest.at(-1) : (accessor ?? nearest[0]);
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
    const called = this.mention.meaning.members?.[0]?.symbol.id;
    return this.interpreter.callbacks
      .calledAs(name, this.frame)
      .filter(({ definition }) => !scopesOf(definition).some(({ symbol }) => symbol.id === called))
      .map(({ definition, guess, self }) => ({
        member: definition.symbol.id,
        guess,
        inputs: guess ? this.interpreter.inputs.of({ self }) : this.#inputs(self),
      }));
  }

  #inputs(self: Value): CallInputs {
    const { expression } = this;
    const { inputs } = this.interpreter;
    if (!is(expression, 'call'))
      return inputs.of({ self, setting: this.mention.assigns ? undefined : false });
    const given = this.frame.inputsOf(expression, self);
    return this.registered ? inputs.of({ ...given, registered: true }) : given;
  }
}
