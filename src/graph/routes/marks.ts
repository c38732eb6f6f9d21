import type { GuardRule } from '../../contract/packs/routes.ts';
import { memo } from '../../model/collections.ts';
import { calleeOf, dottedName, is, isBlank, lastName, valuesOf } from '../../model/expressions.ts';
import type { Annotation, Argument, Call, Expression, SymbolId } from '../../model/file-model.ts';
import type { TypeReference } from '../../model/graph.ts';
import { isType } from '../../model/symbols.ts';
import { constantOf, labelOf, meaningIn, type Scoped, valueBehind } from '../../resolve/constants.ts';
import type { ResolvedFile } from '../../resolve/file.ts';
import {
  type Definition,
  type Meaning,
  referenceTo,
  type Type,
  type TypeSymbol,
} from '../../resolve/types.ts';
import { lineAt } from '../lines.ts';
import type { Linking } from '../linking.ts';
import { calledName, fieldOf, matches } from '../packs/patterns.ts';
import { type Conduct, conductOf } from './access/conduct.ts';
import { dependenciesOf } from './dependencies.ts';
import { type ParameterReference, parameterOf, pathOf, templateOf } from './paths.ts';

/**
 * Something that is said of a route: an annotation, a convention such as `RequireAuthorization()`, or middleware.
 * Its arguments are evaluated and it is plain JSON, so that a router can pass it to routes in other files.
 */
export interface Mark {
  /** Its own, and then those of the classes that it derives from. */
  names: [string, ...string[]];
  /** Those of the names that the repository does not declare. */
  packaged: string[];
  origin?: string | undefined;
  /** With its qualifier, for a package's middleware. */
  written?: string | undefined;
  arguments: MarkArgument[];
  typeArguments?: TypeReference[] | undefined;
  path: string;
  line?: number | undefined;
  /** The function or classes of the repository that it stands for. In the mark's own file their conduct is known. */
  code?: { path: string; id: SymbolId; conduct?: Conduct | undefined }[] | undefined;
  /** It is middleware. One that `decides` is there to admit or refuse. */
  runs?: 'before' | 'decides' | undefined;
  /** It is whatever its function's caller passes. */
  parameter?: ParameterReference | undefined;
  /** It is no middleware if this turns out to be a router. */
  node?: string | undefined;
  /** It holds only for routes that say nothing of their access. */
  fallback?: true | undefined;
  /** It stands before a whole app, and may well choose among its routes. */
  broad?: true;
  /** It may or may not hold for the route. */
  doubtful?: true | undefined;
}

export interface MarkArgument {
  name?: string | undefined;
  /** One for each item of a list. */
  items: MarkValue[];
  fields?: MarkArgument[] | undefined;
}

export interface MarkValue {
  /** The constant, or else the last part of its name. */
  label?: string | undefined;
  template: string;
  /** The name of a constant that is a number, as the members of an enum are. */
  constant?: string | undefined;
  type?: TypeReference | undefined;
}

const MAX_DEPTH = 5;
/** The options of a route that hold middleware. */
const HOOK_OPTION = /^(?:onRequest|pre(?:Parsing|Validation|Handler))$/;
const annotatedParts = new WeakMap<TypeSymbol, Definition[]>();

/** What a declaration's annotations say, or those of one of its parameters. */
export function annotationMarks(
  scope: Definition,
  linking: Linking,
  annotations: Annotation[] = scope.symbol.annotations ?? [],
  depth = 0,
): Mark[] {
  const { resolved } = linking;
  const { annotationSuffix } = resolved.program.language(scope);
  return annotations.flatMap(({ name, target, arguments: list }) => {
    const long =
      annotationSuffix && is(target, 'name') && !isOwn(scope, resolved)
        ? meaningIn({ value: { ...target, name: target.name + annotationSuffix }, scope }, resolved)
        : undefined;
    const meaning = long?.members ? long : meaningIn({ value: target, scope }, resolved);
    const marks = expand(name, meaning, { value: target, scope }, list, linking, depth);
    // On the JVM, an annotation of the project's own stands for those that it has itself.
    const [own] = matches('java kotlin', scope.language) && depth < MAX_DEPTH ? (meaning.members ?? []) : [];
    return own
      ? [...marks, ...annotationMarks(withCode(own, resolved), linking, undefined, depth + 1)]
      : marks;
  });
}

/** Those of all the parts of one class. */
export function classMarks({ symbol }: Type, linking: Linking): Mark[] {
  if (!symbol) return [];
  const parts = memo(annotatedParts, symbol, () => symbol.parts.filter((part) => part.symbol.annotations));
  return parts.flatMap((part) => annotationMarks(withCode(part, linking.resolved), linking));
}

/** A call as a mark of its own name, and then the guards among the calls inside its arguments. */
export function callMarks(call: Call, scope: Definition, linking: Linking): Mark[] {
  const { callee = {} } = linking.resolved.calls.get(call) ?? {};
  const written = { value: call.callee, scope };
  const marks = expand(calledName(call) ?? '', callee, written, argumentsOf(call), linking, 0);
  const inner = argumentsOf(call).flatMap(({ value }) => guardsWithin({ value, scope }, linking));
  return [...marks, ...inner];
}

/** The calls that build a policy, as in `p => p.RequireRole("Admin")`, through any variable that holds it. */
export function guardsWithin(expression: Scoped, linking: Linking, depth = 0): Mark[] {
  const { value, scope } = valueBehind(expression, linking.resolved);
  const inner = (parts: (Expression | undefined)[], within = scope) =>
    parts.flatMap((part) => guardsWithin({ value: part ?? null, scope: within }, linking, depth + 1));
  if (depth > 2 * MAX_DEPTH) return [];
  if (is(value, 'nested'))
    return inner(value.symbol.body ?? [], linking.resolved.definitions.get(value.symbol.id));
  if (is(value, 'return')) return inner([value.value]);
  if (!is(value, 'call')) return [];
  const own = middlewareMarks({ value, scope }, linking, MAX_DEPTH).filter(
    (mark) => ruleFor(mark, linking)?.is === 'authentication',
  );
  return [...inner([calleeOf(value)?.of]), ...own, ...inner(argumentsOf(value).map((each) => each.value))];
}

/** The middleware that an expression stands for. A list gives each of its items. */
export function middlewareMarks(expression: Scoped, linking: Linking, depth = 0): Mark[] {
  const { resolved } = linking;
  const { value, scope } = valueBehind(expression, resolved);
  const given = is(expression.value, 'name') ? expression.value.name : undefined;
  const inner = (parts: Expression[]) =>
    depth > MAX_DEPTH
      ? []
      : parts.flatMap((part) => middlewareMarks({ value: part, scope }, linking, depth + 1));
  if (is(value, 'list') || is(value, 'concat')) return inner(value.parts);
  if (is(value, 'either')) return inner(value.parts).map((mark) => ({ ...mark, doubtful: true }));
  if (is(value, 'element') && value.index === undefined) return inner([value.of]);
  if (is(value, 'await')) return inner([value.value]);
  if (is(value, 'object'))
    return inner(valuesOf(value.fields.filter(({ name = '' }) => HOOK_OPTION.test(name))));
  if (typeof value !== 'object' || (isBlank(value) && given === undefined)) return [];
  const call = is(value, 'call') ? value : undefined;
  if (call && matches('bind apply also', calleeOf(call)?.name)) return inner([calleeOf(call)?.of ?? null]);

  const written = { value: call ? call.callee : value, scope };
  const meaning = is(value, 'nested')
    ? { members: [{ ...scope, symbol: value.symbol, parent: scope }] }
    : is(written.value, 'type')
      ? { type: resolved.program.type(written.value.type, scope) }
      : ((call && resolved.calls.get(call)?.callee) ?? meaningIn(written, resolved));
  const name = nameOf(written.value) ?? given ?? 'an inline function';
  const marks = expand(name, meaning, written, call && argumentsOf(call), linking, depth);
  return marks.map((mark) => ({
    ...mark,
    ...(!isOwn(scope, resolved) && placeOf(expression, linking)),
    written: mark.written ?? (mark.code || mark.names[0] !== name ? undefined : dottedName(written.value)),
    runs: mark.runs ?? 'before',
    parameter:
      mark.parameter ?? (isOwn(scope, resolved) ? parameterOf({ value, scope }, resolved) : undefined),
  }));
}

/** A mark that the framework implies, or that stands for something that could not be read. */
export function impliedMark(name: string, place: Pick<Mark, 'path' | 'line'>, ...labels: string[]): Mark {
  const items = labels.map((label) => ({ label, template: label }));
  const { path, line } = place;
  return { names: [name], packaged: [name], arguments: items.map((item) => ({ items: [item] })), path, line };
}

/** The first rule of the packs that says what a mark means for access. */
export function ruleFor(mark: Mark, { packs }: Linking): GuardRule | undefined {
  for (const { guards = [] } of packs) {
    const rule = guards.find(
      ({ name, packaged, origin, unless }) =>
        (name === undefined || isNamed(mark, name)) &&
        (packaged === undefined || mark.packaged.some((each) => matches(packaged, each))) &&
        (origin === undefined || matches(origin, mark.origin)) &&
        !isExcepted(mark, unless),
    );
    if (rule) return rule;
  }
  return undefined;
}

export function isNamed({ names }: Mark, pattern: string): boolean {
  return names.some((name) => matches(pattern, name));
}

export function marksNamed(marks: Mark[], pattern: string): Mark[] {
  return marks.filter((mark) => isNamed(mark, pattern));
}

/** The items of the first argument that a selector finds. `rest` is all the unnamed ones. */
export function itemsOf(mark: Mark | undefined, selector: string | undefined): MarkValue[] {
  const list = mark?.arguments ?? [];
  const unnamed = list.filter(({ name }) => name === undefined);
  for (const option of selector?.split(' ') ?? []) {
    const [head = '', field] = option.toLowerCase().split('.');
    const named = (among: MarkArgument[] = [], wanted = head) =>
      among.find(({ name }) => name?.toLowerCase() === wanted);
    const whole = unnamed[Number(head)] ?? named(list);
    const found = head === 'rest' ? unnamed : [field === undefined ? whole : named(whole?.fields, field)];
    const items = found.flatMap((each) => each?.items ?? []);
    if (items.length > 0) return items;
  }
  return [];
}

export function labelsOf(mark: Mark | undefined, selector: string | undefined): string[] {
  return itemsOf(mark, selector).flatMap(({ label }) => label || []);
}

/** The first argument of the nearest mark that has one of these names. */
export function firstLabel(marks: Mark[], pattern: string, selector = '0 value'): string | undefined {
  return labelsOf(marksNamed(marks, pattern)[0], selector)[0];
}

/** A declaration with its positions and code, if it is in this file. */
export function withCode<Found extends Definition>(definition: Found, file: ResolvedFile): Found {
  return { ...definition, ...file.definitions.get(definition.symbol.id) };
}

/** The mark of a declaration that no expression names. */
export function markFor(
  name: string,
  meaning: Meaning,
  place: Pick<Mark, 'path' | 'line'>,
  file: ResolvedFile,
): Mark {
  return { ...identify(name, meaning, file), arguments: [], ...place };
}

function isExcepted(mark: Mark, unless: string | undefined): boolean {
  if (!unless?.startsWith('!')) return labelsOf(mark, unless)[0] === 'false';
  const name = lastName(unless.slice(1));
  return mark.arguments.flatMap((each) => [each, ...(each.fields ?? [])]).some((each) => each.name === name);
}

/** One mark, or for a list such as `UseGuards(A, B)`, one for each item. */
function expand(
  name: string,
  meaning: Meaning,
  written: Scoped,
  list: Argument[] | undefined,
  linking: Linking,
  depth: number,
): Mark[] {
  const { resolved } = linking;
  const { value, scope } = written;
  const types = (is(value, 'name') ? value.typeArguments : undefined) ?? [];
  const mark: Mark = {
    ...identify(name, meaning, resolved),
    arguments: list?.map((each) => argumentOf(each, scope, resolved)) ?? [],
    typeArguments:
      types.length > 0 ? types.map((type) => referenceTo(resolved.program.type(type, scope))) : undefined,
    ...placeOf(written, linking),
  };
  const rule = ruleFor(mark, linking);
  if (rule?.is !== 'list') return [mark];
  if (depth > MAX_DEPTH) return [];
  const isItem = ({ name: key }: Argument) =>
    key === undefined || /^(?:dependency|value|decorator)$/.test(key);
  const items: Expression[] = [
    ...types.map((type): Expression => ({ kind: 'type', type })),
    ...(list ?? []).filter(isItem).map((each) => each.value),
  ];
  return items
    .flatMap((item) => [
      ...middlewareMarks({ value: item, scope }, linking, depth + 1),
      ...(rule.dependencies ? dependenciesOf({ value: item, scope }, linking, depth + 1) : []),
    ])
    .map((item) => (rule.decides ? { ...item, runs: 'decides' } : item));
}

function identify(
  written: string,
  { members: [member] = [], origin, type }: Meaning,
  file: ResolvedFile,
): Pick<Mark, 'names' | 'packaged' | 'origin' | 'code'> {
  const { program } = file;
  const bare = (name: string) => name.replace(/(?<=.)Attribute$/, '');
  const holder = member?.symbol.kind === 'constructor' ? member.parent : member;
  // A value stands for its type, and a function without code for implementations that are not known here.
  const runnable =
    member && (member.symbol.bodyStart !== undefined || member.symbol.kind === 'file') ? member : undefined;
  const own = holder && isType(holder.symbol) ? program.declared(holder) : runnable ? undefined : type;
  const ancestors = own ? program.hierarchy.ancestors(own) : [];
  const foreign = ancestors.filter(({ symbol }) => !symbol);
  const classes = own && [own, ...ancestors].flatMap(({ symbol }) => symbol?.parts.slice(0, 1) ?? []);
  const code = classes ?? (runnable ? [runnable] : []);
  return {
    names: [bare(written), ...ancestors.map(({ name }) => bare(name))],
    packaged: [...(code.length > 0 ? [] : [written]), ...foreign.map(({ name }) => name)].map(bare),
    origin: foreign[0]?.origin ?? (code.length > 0 ? undefined : (origin ?? type?.origin)),
    code:
      code.length > 0
        ? code.map(({ path, symbol: { id } }) => ({ path, id, conduct: conductOf(id, file) }))
        : undefined,
  };
}

function argumentOf(
  { name, value }: Argument,
  scope: Definition,
  file: ResolvedFile,
  depth = 0,
): MarkArgument {
  const behind = valueBehind({ value, scope }, file);
  const whole = behind.value;
  if (is(whole, 'list'))
    return {
      name,
      items: whole.parts
        .filter((value) => dottedName(value) !== '')
        .map((value) => ({ ...behind, value }))
        .map((part) => valueOf(fieldOf(part, 'path', file) ?? part, file)),
    };
  const fields = is(whole, 'object') ? whole.fields : is(whole, 'call') ? argumentsOf(whole) : undefined;
  const isBuilt = is(whole, 'object') || is(whole, 'nested') || (is(whole, 'call') && whole.new);
  return {
    name,
    items: isBuilt ? [] : [valueOf({ value, scope }, file)],
    fields: depth < 2 ? fields?.map((field) => argumentOf(field, behind.scope, file, depth + 1)) : undefined,
  };
}

function valueOf(expression: Scoped, file: ResolvedFile): MarkValue {
  const { value, scope } = expression;
  const bare = is(value, 'cast') ? value.value : value;
  // Kotlin and Java give a role as `Role.ADMIN.name`.
  const named = is(bare, 'call') ? bare.callee : bare;
  const subject = is(named, 'name') && named.name === 'name' && named.of !== undefined ? named.of : bare;
  const isNumber = is(bare, 'name') && typeof constantOf(expression, file) === 'number';
  return {
    label: labelOf({ value: subject, scope }, file),
    template: templateOf(pathOf(expression, file)),
    constant: isNumber ? bare.name : undefined,
    type: is(bare, 'type') ? referenceTo(file.program.type(bare.type, scope)) : undefined,
  };
}

function argumentsOf(call: Call): Argument[] {
  return [...(call.arguments ?? []), ...(call.fields ?? [])];
}

function nameOf(expression: Expression): string | undefined {
  if (is(expression, 'type')) return lastName(expression.type.name);
  if (is(expression, 'nested')) return expression.symbol.name || undefined;
  if (is(expression, 'call')) return nameOf(expression.callee);
  return is(expression, 'name') ? expression.name : dottedName(expression);
}

/** Facts hold no positions, so what another file declares has no line. */
export function placeOf({ value, scope }: Scoped, { file, resolved }: Linking): Pick<Mark, 'path' | 'line'> {
  const at = is(value, 'nested') ? value.symbol.start : is(value, 'type') ? value.type.at : undefined;
  const offset = is(value, 'name') || is(value, 'call') ? value.at : at;
  return {
    path: scope.path,
    line: offset !== undefined && isOwn(scope, resolved) ? lineAt(file, offset) : undefined,
  };
}

function isOwn({ symbol }: Definition, file: ResolvedFile): boolean {
  return file.definitions.get(symbol.id)?.symbol === symbol;
}
