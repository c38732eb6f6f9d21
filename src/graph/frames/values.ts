import { memo } from '../../model/collections.ts';
import type { Call, SymbolId } from '../../model/file-model.ts';
import type { Inputs } from '../../model/frames.ts';
import { type Definition, identityOf, type Type } from '../../resolve/types.ts';

/** One thing that an expression may be. */
export type Option =
  | { kind: 'unknown' }
  /** Without `made`, it may be null unless it is `present`, and of a subclass unless it is `exact`. */
  | {
      kind: 'object';
      type: Type;
      made?: Construction | undefined;
      exact?: true;
      present?: true;
      /** The fields that a test on the way has found to be one of an enum's members. */
      tested?: ArgumentValue[];
    }
  /** An object literal that no variable has held, or an object that is `fixed`, such as a pair. */
  | { kind: 'record'; fields: ArgumentValue[]; fixed?: true }
  | { kind: 'class'; type: Type }
  /** With `guess`, it may only be something that calls the function, such as what a package made of it. */
  | { kind: 'function'; definition: Definition; self: Value; guess?: true }
  | { kind: 'literal'; value: string | boolean | null }
  /** A string, a number or an id of which only this is known, and that it is not null. */
  | { kind: 'scalar'; truthy: boolean }
  | { kind: 'enum'; member: SymbolId }
  | List;

/** A list that nothing has had the chance to change. It has some of the `items`, or none. */
export interface List {
  kind: 'list';
  items: Value;
  /** It cannot be changed. */
  fixed?: true;
}

/** All that an expression may be. */
export type Value = readonly Option[];

export interface ArgumentValue {
  name?: string | undefined;
  value: Value;
}

export interface Construction {
  /** The call that makes it, and the function that has the call. It tells objects apart only where there is no constructor. */
  site: { call: Call; symbol: SymbolId; path: string; inputs: CallInputs };
  constructor: Definition | undefined;
  inputs: CallInputs;
  /** What its initialiser sets. */
  fields: ArgumentValue[];
}

export interface CallInputs extends Inputs {
  self: Value;
  arguments: ArgumentValue[];
  /** Every argument is listed, so a parameter that has none takes its default. */
  whole: boolean;
  /** A property is being set. Undefined where that is not known. */
  setting: boolean | undefined;
  /** The function's result is only registered with a router. */
  registered: boolean;
  /** How many constructions deep its values go. */
  depth: number;
}

export const ANYTHING: Value = [{ kind: 'unknown' }];

/** More options than this tell nothing, and deeper objects could grow without end in a recursion. */
const MAX_OPTIONS = 12;
const MAX_DEPTH = 5;

export function literal(value: string | boolean | null): Value {
  return [{ kind: 'literal', value }];
}

export function isNull(option: Option): boolean {
  return option.kind === 'literal' && option.value === null;
}

/** Whether it is sure not to be null. */
export function isPresent(option: Option): boolean {
  if (option.kind === 'object') return (option.made ?? option.present) !== undefined;
  return option.kind !== 'unknown' && !isNull(option);
}

export function isSame(a: Value, b: Value): boolean {
  return keyOfValue(a) === keyOfValue(b);
}

export function union(values: Value[]): Value {
  const all = values.flat();
  if (all.length < 2) return all;
  const options = new Map(all.map((option) => [keyOf(option), option]));
  if (options.size > 1 && all.every(isFixed)) return merged(all);
  return options.size > MAX_OPTIONS ? ANYTHING : [...options.values()];
}

/** Makes equal inputs one object. */
export class InputTable {
  readonly #known = new Map<string, CallInputs>();

  of({
    self = ANYTHING,
    arguments: written = [],
    whole = false,
    setting,
    registered = false,
  }: Partial<Omit<CallInputs, 'id' | 'depth'>>): CallInputs {
    const list = written.map(({ name, value }) => ({ name, value: value.map(shallow) }));
    const key = `${keyOfValue(self)} ${keyOfList(list)} ${whole} ${setting} ${registered}`;
    return memo(this.#known, key, () => {
      const depth = Math.max(0, ...list.flatMap(({ value }) => value.map(depthOf)));
      return { id: this.#known.size, self, arguments: list, whole, setting, registered, depth };
    });
  }
}

/** A function is shown where it is passed on, and a list may be changed by the code that it is given to. */
export function passed(value: Value): Value {
  return value.some((each) => each.kind === 'function' || (each.kind === 'list' && !each.fixed))
    ? ANYTHING
    : value;
}

function isFixed(option: Option, _: number, [first = option]: Value): boolean {
  const isAlike = option.kind === first.kind && namesOf(option) === namesOf(first);
  return isAlike && (option.kind === 'list' || option.kind === 'record') && option.fixed === true;
}

function namesOf(option: Option): string {
  return option.kind === 'record' ? option.fields.map(({ name }) => name).join() : '';
}

/** One list or pair that stands for several, so that joining them in a loop comes to an end. */
function merged(all: Value): Value {
  const pairs = all.filter((each) => each.kind === 'record');
  const fields = pairs[0]?.fields.map(({ name }, index) => ({
    name,
    value: union(pairs.map((pair) => pair.fields[index]?.value ?? ANYTHING)),
  }));
  const items = union(all.map((each) => (each.kind === 'list' ? each.items : [])));
  return [fields ? { kind: 'record', fields, fixed: true } : { kind: 'list', items, fixed: true }];
}

function shallow(option: Option): Option {
  if (depthOf(option) <= MAX_DEPTH) return option;
  return option.kind === 'object' ? { ...option, made: undefined } : { kind: 'unknown' };
}

function depthOf(option: Option): number {
  if (option.kind === 'record')
    return 1 + Math.max(0, ...option.fields.flatMap(({ value }) => value.map(depthOf)));
  if (option.kind === 'list') return 1 + Math.max(0, ...option.items.map(depthOf));
  if (option.kind !== 'object' || !option.made) return 0;
  const { inputs, fields } = option.made;
  return 1 + Math.max(inputs.depth, ...fields.flatMap(({ value }) => value.map(depthOf)));
}

function keyOf(option: Option): string {
  switch (option.kind) {
    case 'unknown':
      return '?';
    case 'object': {
      const { type, made, exact, present, tested = [] } = option;
      const how = made
        ? `${made.constructor?.symbol.id ?? `${made.site.symbol} ${made.site.call.at} ${made.site.inputs.id}`} ${made.inputs.id} ${keyOfList(made.fields)}`
        : `${exact} ${present}`;
      return `${identityOf(type)}(${how})${keyOfList(tested)}`;
    }
    case 'record':
      return `{${keyOfList(option.fields)}}`;
    case 'class':
      return identityOf(option.type);
    case 'function':
      return `${option.definition.symbol.id}(${keyOfValue(option.self)})`;
    case 'literal':
      return JSON.stringify(option.value);
    case 'scalar':
      return `!${option.truthy}`;
    case 'enum':
      return `#${option.member}`;
    case 'list':
      return `[${option.items.map(keyOf).sort().join('|')}]${option.fixed}`;
  }
}

function keyOfValue(value: Value): string {
  return value.map(keyOf).join('|');
}

function keyOfList(list: ArgumentValue[]): string {
  return list.map(({ name = '', value }) => `${name}=${keyOfValue(value)}`).join();
}
