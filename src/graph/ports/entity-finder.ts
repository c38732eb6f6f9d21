import type { StorageCall } from '../../contract/packs/storage.ts';
import { calleeOf, is } from '../../model/expressions.ts';
import type { Call, Expression } from '../../model/file-model.ts';
import type { TypeReference } from '../../model/graph.ts';
import { meaningIn, type Scoped, valueBehind } from '../../resolve/constants.ts';
import { type Definition, referenceTo, type Type } from '../../resolve/types.ts';
import type { Linking } from '../linking.ts';
import { matches } from '../packs/patterns.ts';
import { isStored } from './entities.ts';
import { itemsAddedTo, resultsOf } from './values.ts';

/** Longer than any real chain of query steps. It ends a cycle of functions that return each other's results. */
const MAX_CHAIN = 30;

const CONSTANT = /^[A-Z][A-Z\d_]*$/;
const ALIASES = /^`?as`?$/;

/** Finds the entity that a storage call is about. */
export class EntityFinder {
  constructor(
    private readonly linking: Linking,
    /** Only a class that is known to be stored counts. */
    private readonly mustBeKnown: boolean,
  ) {}

  from(
    source: NonNullable<StorageCall['entity']>[number],
    call: Call,
    scope: Definition,
    on?: Type,
  ): TypeReference[] {
    const { resolved } = this.linking;
    const { values } = resolved.program;
    const receiver = calleeOf(call)?.of;
    switch (source) {
      case 'argument': {
        const value = call.arguments?.[0]?.value;
        const found = this.#ofValue(value, scope);
        if (
          found.length > 0 ||
          !is(value, 'name') ||
          !/^(?:list|\[\]|Array)$/.test(resolved.typeOf(value)?.name ?? '')
        )
          return found;
        // A list that starts empty has no type of its own for its items.
        return this.#ofValue(itemsAddedTo(value, resolved)[0], scope);
      }
      case 'argumentName':
        return this.#ofConstant({ value: call.arguments?.[0]?.value ?? null, scope });
      case 'typeArgument':
        return this.#ofType(resolved.calls.get(call)?.typeArguments[0], scope);
      case 'on':
        return this.#ofType(on?.arguments[0], scope);
      case 'receiver': {
        const found = this.#ofValue(receiver, scope);
        if (found.length > 0 || receiver === undefined) return found;
        const behind = valueBehind({ value: receiver, scope }, resolved);
        return this.#ofValue(behind.value, behind.scope);
      }
      case 'receiverName':
        return is(receiver, 'name') ? [{ name: receiver.name }] : [];
      case 'holder':
        return is(receiver, 'name') ? this.#ofValue(receiver.of, scope) : [];
      case 'meta': {
        const meta = values.member({ type: resolved.typeOf(receiver) }, 'Meta', scope);
        return this.#ofType(values.member(meta, 'model', scope).type, scope);
      }
      case 'chain':
        return this.#ofChain({ value: receiver ?? null, scope });
    }
  }

  /** Generated tables are seldom committed, so the constant's name is all that there is to go by. */
  #ofConstant(expression: Scoped): TypeReference[] {
    const { resolved } = this.linking;
    let { value, scope } = valueBehind(expression, resolved);
    const [result] = is(value, 'call') ? resultsOf({ value: value.callee, scope }, resolved) : [];
    if (result) ({ value, scope } = result);
    const aliased =
      is(value, 'call') && ALIASES.test(calleeOf(value)?.name ?? '') ? calleeOf(value)?.of : undefined;
    if (aliased) ({ value, scope } = valueBehind({ value: aliased, scope }, resolved));
    return is(value, 'name') && CONSTANT.test(value.name) ? [{ name: value.name }] : [];
  }

  #ofType(given: Type | undefined, scope: Definition): TypeReference[] {
    const { program } = this.linking.resolved;
    const isTypeValue = given?.name === program.language(scope).library.typeValue;
    const type =
      (isTypeValue ? given?.arguments[0] : given?.symbol ? given : program.values.element(given, scope)) ??
      given;
    if (!type || type.symbol?.kind === 'enum') return [];
    // A variable that holds any subclass of a base without a table names no entity.
    const isEntity =
      this.mustBeKnown || (isTypeValue && type.symbol)
        ? isStored(type, this.linking)
        : (type.symbol ?? type.parameter);
    return isEntity ? [referenceTo(type)] : [];
  }

  #ofValue(value: Expression | undefined, scope: Definition): TypeReference[] {
    if (value === undefined) return [];
    const { resolved, packs } = this.linking;
    const { type, origin, members: [holder] = [] } = meaningIn({ value, scope }, resolved);
    const isMade =
      holder && packs.some(({ entityFactories }) => entityFactories && matches(entityFactories, origin));
    if (isMade) return [{ name: holder.symbol.name, id: holder.symbol.id }];

    // A column or a manager, as in `Order.id` and `Order.objects`, stands for its class.
    const of = is(value, 'name') ? value.of : undefined;
    const whole = of === undefined ? undefined : meaningIn({ value: of, scope }, resolved);
    const isClass =
      whole?.type && (whole.isType ?? whole.type.name === resolved.program.language(scope).library.typeValue);
    const found =
      isClass && whole.type && isStored(whole.type, this.linking) ? [] : this.#ofType(type, scope);
    if (found.length > 0) return found;
    if (isClass) return this.#ofValue(of, scope);
    if (!is(value, 'call')) return [];
    // So does an aggregate of a column, as in `func.count(Order.id)`.
    return this.#ofValue(
      value.new ? value.callee : origin?.includes('.func.') ? value.arguments?.[0]?.value : undefined,
      scope,
    );
  }

  /** The entity that the earliest of the calls names on whose results a call is made. */
  #ofChain(receiver: Scoped): TypeReference[] {
    const { resolved } = this.linking;
    let [next, found] = [receiver, [] as TypeReference[]];
    for (let steps = 0; steps < MAX_CHAIN; steps++) {
      const { value, scope } = valueBehind(next, resolved);
      if (is(value, 'await')) next = { value: value.value, scope };
      else if (!is(value, 'call')) break;
      else {
        const of = calleeOf(value)?.of;
        const [result] = resultsOf({ value: value.callee, scope }, resolved);
        const named = result ? [] : [value.new ? value : undefined, value.arguments?.[0]?.value, of];
        const [entity] = named.flatMap((each) => this.#ofValue(each, scope));
        found = entity ? [entity] : found;
        next = result ?? { value: of ?? null, scope };
      }
    }
    return found;
  }
}
