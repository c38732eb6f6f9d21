import type { CallPattern, DeclarationPattern } from '../../contract/packs/patterns.ts';
import { memo } from '../../model/collections.ts';
import { calleeOf, dottedName, is, lastName } from '../../model/expressions.ts';
import type { Annotation, Argument, Call } from '../../model/file-model.ts';
import { matchesPieces } from '../../model/patterns.ts';
import { isType } from '../../model/symbols.ts';
import { type Scoped, valueBehind } from '../../resolve/constants.ts';
import type { ResolvedFile } from '../../resolve/file.ts';
import type { ResolvedCall } from '../../resolve/observer.ts';
import type { Definition, Type, TypeSymbol } from '../../resolve/types.ts';

const annotationsByType = new WeakMap<TypeSymbol, Annotation[]>();
const REMEMBERED_NAMES = 10_000;
const namesTaken = new Map<string, Map<string | undefined, boolean>>();
const compiled = new Map<string, { whole: Set<string>; starred: string[][] }>();

/** Whether a name is one of those in a pattern. */
export function matches(pattern: string, name: string | undefined): boolean {
  if (name === undefined) return false;
  const { whole, starred } = memo(compiled, pattern, () => {
    const options = pattern.split(' ');
    return {
      whole: new Set(options),
      starred: options.filter((each) => each.includes('*')).map((each) => each.split('*')),
    };
  });
  return whole.has(name) || starred.some((pieces) => matchesPieces(pieces, name));
}

/** The name of the function that a call calls, or of the class that it constructs. */
export function calledName(call: Call): string | undefined {
  return is(call.callee, 'type') ? lastName(call.callee.type.name) : calleeOf(call)?.name;
}

/** The calls of a file whose name one of the patterns takes. Most calls have none, and are asked only this once. */
export function callsNamedIn(patterns: readonly CallPattern[], file: ResolvedFile): [Call, ResolvedCall][] {
  const names = patterns.map(({ call }) => call).join(' ');
  const verdicts = memo(namesTaken, names, () => new Map<string | undefined, boolean>());
  if (verdicts.size > REMEMBERED_NAMES) verdicts.clear();
  const found: [Call, ResolvedCall][] = [];
  file.calls.forEach((resolved, call) => {
    const name = calledName(call);
    if (memo(verdicts, name, () => patterns.length > 0 && matches(names, name))) found.push([call, resolved]);
  });
  return found;
}

/** Undefined unless the call fits. `on` is the type that the pattern's `on` matched, with its arguments. */
export function matchCall(pattern: CallPattern, call: Call, file: ResolvedFile): { on?: Type } | undefined {
  const resolved = matches(pattern.call, calledName(call)) ? file.calls.get(call) : undefined;
  if (!resolved) return undefined;
  const { callee, receiver, scope } = resolved;
  const of = calleeOf(call)?.of;
  if (pattern.origin !== undefined && !matches(pattern.origin, callee.origin)) return undefined;
  if (pattern.receiver !== undefined && !(is(of, 'name') && matches(pattern.receiver, of.name)))
    return undefined;
  if (pattern.written !== undefined && !matches(pattern.written, dottedName(call.callee))) return undefined;
  if (pattern.external && callee.members) return undefined;
  const { on: wanted } = pattern;
  if (wanted === undefined) return {};
  const type =
    receiver ??
    (of === undefined && file.program.language(scope).implicitThis
      ? file.program.enclosing(scope)
      : undefined);
  const on = type && file.program.values.views(type, scope).find(({ name }) => matches(wanted, name));
  return on && { on };
}

/** Undefined unless the declaration fits. It gives the annotation and the base type that matched. */
export function matchDeclaration(
  pattern: DeclarationPattern,
  definition: Definition,
  { program }: ResolvedFile,
): { annotation?: Annotation; base?: Type } | undefined {
  const { symbol } = definition;
  const { name, annotation: wanted, base: ancestor } = pattern;
  if (name !== undefined && !matches(name, symbol.name)) return undefined;
  const hasMember = (each: string) =>
    isType(symbol) && program.hierarchy.members(program.declared(definition), each).length > 0;
  if (pattern.member !== undefined && !pattern.member.split(' ').some(hasMember)) return undefined;
  const whole = isType(symbol) && wanted !== undefined ? program.declared(definition).symbol : undefined;
  const annotations = [...(symbol.annotations ?? []), ...(whole ? annotationsOf(whole) : [])];
  const annotation =
    wanted === undefined ? undefined : annotations.find((each) => matches(wanted, each.name));
  if (wanted !== undefined && !annotation) return undefined;
  if (ancestor === undefined) return { annotation };
  const type = program.enclosing(definition);
  const base = type && program.hierarchy.ancestors(type).find((each) => matches(ancestor, each.name));
  return base && { annotation, base };
}

/** The first argument that a selector such as `"0 path"` or `"1.method"` finds. */
export function argumentOf(
  selector: string | undefined,
  list: readonly Argument[] = [],
  scope: Definition,
  file: ResolvedFile,
): Scoped | undefined {
  for (const option of selector?.split(' ') ?? []) {
    const [head = '', ...fields] = option.split('.');
    const unnamed = list.filter(({ name }) => name === undefined);
    const chosen =
      head === 'last' ? list.at(-1) : (unnamed[Number(head)] ?? list.find(({ name }) => name === head));
    const found = fields.reduce<Scoped | undefined>(
      (whole, field) => whole && fieldOf(whole, field, file),
      chosen && { value: chosen.value, scope },
    );
    if (found) return found;
  }
  return undefined;
}

/** A field of an object literal or an initialiser, through any variable that holds it. */
export function fieldOf(whole: Scoped, name: string, file: ResolvedFile): Scoped | undefined {
  const { value, scope } = valueBehind(whole, file);
  const fields = is(value, 'object')
    ? value.fields
    : is(value, 'call')
      ? [...(value.fields ?? []), ...(value.arguments ?? [])]
      : [];
  const field = fields.findLast((each) => each.name === name);
  return field && { value: field.value, scope };
}

/** Those of all of a type's parts, of which there may be thousands. */
function annotationsOf(type: TypeSymbol): Annotation[] {
  return memo(annotationsByType, type, () => type.parts.flatMap((part) => part.symbol.annotations ?? []));
}
