import {
  type Parameter,
  SHAPE,
  type SymbolId,
  type SymbolModel,
  type TypeParameter,
  type Variable,
} from '../model/file-model.ts';
import { isFunction } from '../model/symbols.ts';
import { uniqueBy } from '../model/collections.ts';
import type { TypeReference } from '../model/graph.ts';

/**
 * A symbol and where it is declared. It is also a scope: the place from which names are resolved. One that was
 * found through facts has no positions, members or body.
 */
export interface Definition {
  path: string;
  language: string;
  symbol: SymbolModel;
  /** The type or function that holds it. */
  parent?: Definition | undefined;
}

/** A type that the repository declares. */
export interface TypeSymbol {
  id: SymbolId;
  name: string;
  /** With its namespace and the types that hold it. */
  fullName: string;
  kind: SymbolModel['kind'];
  /** Several for a partial type. */
  parts: [Definition, ...Definition[]];
}

/** A use of a type. Without a symbol it is from a package, a `SHAPE`, or a type parameter. */
export interface Type {
  name: string;
  arguments: Type[];
  symbol?: TypeSymbol | undefined;
  /** The package that it comes from, where an import says so. */
  origin?: string | undefined;
  /** For a type parameter, its declaration and the scope of its bounds. */
  parameter?: { declared: TypeParameter; scope: Definition | undefined };
  /** The name of a tuple's item or an object's field. */
  label?: string;
  /** What each field of an object literal means, or each item of a short list. */
  fields?: ReadonlyMap<string, Meaning>;
}

/** A definition as it was reached, with the type that declares it and that type's arguments. */
export interface Member extends Definition {
  owner?: Type | undefined;
}

/** What an expression stands for. An empty one is unknown. */
export interface Meaning {
  /** The declarations that a name refers to. Several are overloads, or rivals if `guess` is set. */
  members?: Member[] | undefined;
  /** For a value of a union type, the same member in the union's other types. */
  alternatives?: Member[] | undefined;
  /** The methods of the same name as a field, which a call means instead, as in Java. */
  overloads?: Member[] | undefined;
  /** The type of the value, or with `isType`, the type that is named. */
  type?: Type | undefined;
  isType?: true;
  /** The namespace, package or module that is named, in its resolver's own terms. */
  module?: string;
  /** The import that it comes from, with the steps taken since, as in `express.Router()`. */
  origin?: string | undefined;
  /** The rules say that it is not declared in the repository. */
  external?: true;
  guess?: true;
  /** The variable or parameter that a name refers to. */
  local?: Local | undefined;
}

export interface Local {
  name: string;
  scope: Definition;
  declared: Variable | Parameter;
}

export const UNKNOWN: Meaning = {};
export const EXTERNAL: Meaning = { external: true };

/** Stands for a type argument that is not known. */
export const UNKNOWN_TYPE: Type = { name: '?', arguments: [] };

export type Bindings = ReadonlyMap<string, Type>;

const UNBOUND: Bindings = new Map();
/** Generic code that calls itself could make ever larger types. */
const MAX_NESTING = 8;

export function isDeclared(type: Type | undefined): type is Type & { symbol: TypeSymbol } {
  return type?.symbol !== undefined;
}

/** Whether anything is known of a type's members. */
export function isKnown(type: Type | undefined): type is Type {
  return type !== undefined && type.name !== UNKNOWN_TYPE.name;
}

/** What a type's arguments make of its type parameters. */
export function bindingsOf(type: Type | undefined): Bindings {
  const parameters = type?.symbol?.parts[0].symbol.typeParameters;
  if (!parameters) return UNBOUND;
  return new Map(parameters.map(({ name }, index) => [name, type.arguments[index] ?? UNKNOWN_TYPE]));
}

export function substitute(type: Type, bindings: Bindings, depth = 0): Type {
  if (bindings.size === 0) return type;
  if (type.parameter) {
    const bound = bindings.get(type.name) ?? type;
    const kept = depth + nestingOf(bound) > MAX_NESTING ? UNKNOWN_TYPE : bound;
    return type.label === undefined ? kept : { ...kept, label: type.label };
  }
  if (type.arguments.length === 0) return type;
  return { ...type, arguments: type.arguments.map((argument) => substitute(argument, bindings, depth + 1)) };
}

/** The union of the repository's own types among these. Undefined unless there are several. */
export function unionOf(types: (Type | undefined)[]): Type | undefined {
  const options = types.flatMap((type) => (type?.name === SHAPE.union ? type.arguments : (type ?? [])));
  const own = uniqueBy(options.filter(isDeclared), ({ symbol }) => symbol.id);
  return own.length > 1 ? { name: SHAPE.union, arguments: own } : undefined;
}

/** A symbol as its own code sees it, with its type parameters open. */
export function openType(symbol: TypeSymbol): Type {
  const [scope] = symbol.parts;
  const parameters = scope.symbol.typeParameters?.map((declared) => typeParameter(declared, scope));
  return { name: symbol.name, arguments: parameters ?? [], symbol };
}

export function typeParameter(declared: TypeParameter, scope?: Definition): Type {
  return { name: declared.name, arguments: [], parameter: { declared, scope } };
}

/** A type and all its arguments, outermost first. */
export function typesWithin(type: Type): Type[] {
  return type.arguments.length === 0 ? [type] : [type].concat(...type.arguments.map(typesWithin));
}

/** Equal for the same type with the same arguments. */
export function identityOf(type: Type): string {
  const name = String(type.symbol?.id ?? type.name);
  return type.arguments.length > 0 ? `${name}<${type.arguments.map(identityOf).join()}>` : name;
}

export function printType({ name, arguments: items }: Type): string {
  const printed = items.map(printType).join(', ');
  if (name === SHAPE.array) return `${printed}[]`;
  if (name === SHAPE.union) return items.map(printType).join(' | ');
  if (name === SHAPE.tuple) return `(${printed})`;
  return printed ? `${name}<${printed}>` : name;
}

export function referenceTo(type: Type): TypeReference {
  return {
    name: type.name,
    id: type.symbol?.id,
    arguments: type.arguments.length > 0 ? type.arguments.map(referenceTo) : undefined,
    parameter: type.parameter && true,
  };
}

/** A symbol that another one holds. */
export function definitionIn(parent: Definition, symbol: SymbolModel): Definition {
  return { path: parent.path, language: parent.language, symbol, parent };
}

/** A definition and all that hold it, innermost first. */
export function scopesOf(definition: Definition): Definition[] {
  const scopes = [definition];
  for (const { parent } of scopes) if (parent) scopes.push(parent);
  return scopes;
}

export function namespaceOf({ symbol, parent }: Definition): string {
  return symbol.namespace ?? (parent ? namespaceOf(parent) : '');
}

/** With the types and functions that hold it, or the type that a Go method is declared on, as in `Cart.add`. */
export function qualifiedName({ symbol, parent }: Definition): string {
  const holder = parent && parent.symbol.kind !== 'file' ? qualifiedName(parent) : undefined;
  const receiver = symbol.kind === 'method' ? symbol.receiver?.type?.name : undefined;
  const qualifier = holder ?? receiver;
  return qualifier && symbol.name ? `${qualifier}.${symbol.name}` : qualifier || symbol.name;
}

function nestingOf(type: Type): number {
  return type.arguments.reduce((deepest, argument) => Math.max(deepest, 1 + nestingOf(argument)), 0);
}

/** Whether a symbol is declared inside a body, so that no fact tells of it. */
export function isLocal({ symbol, parent }: Definition): boolean {
  if (!parent) return false;
  const isMember = parent.symbol.members?.includes(symbol) ?? symbol.name !== '';
  return isFunction(parent.symbol) || !isMember || isLocal(parent);
}
