import type { MemberSignature, TypeHeader } from '../../../contract/csharp-outline.ts';

/** One declaration of a type. It is also a scope: the place from which a name is resolved. */
export interface TypePart {
  path: string;
  header: TypeHeader;
}

/** A type that the repository declares. */
export interface TypeSymbol {
  id: string;
  name: string;
  fullName: string;
  kind: TypeHeader['kind'];
  /** Several for a partial type. */
  parts: [TypePart, ...TypePart[]];
}

/** A use of a type. Without a symbol it is from a package, ambiguous, or a type parameter. */
export interface Type {
  name: string;
  arguments: Type[];
  symbol?: TypeSymbol;
  parameter?: true;
}

export interface Member {
  signature: MemberSignature;
  part: TypePart;
  /** The type that declares it, with the type arguments under which it was reached. */
  owner: Type;
}

export type Bindings = ReadonlyMap<string, Type>;

const COLLECTION =
  /^(?:\[\]|DbSet|I?(?:ReadOnly|Immutable|Observable|Ordered|Async)?(?:List|Collection|Enumerable|Queryable|Array|Set|HashSet))$/;
const SCALAR =
  /^(?:string|bool|char|s?byte|u?short|u?int|u?long|float|double|decimal|String|Boolean|Char|Byte|U?Int\d+|Single|Double|Decimal|Guid|Uri|Date(?:Time|TimeOffset|Only)|Time(?:Span|Only))$/;

/** Of a type from a package only the name is known, so the naming convention decides. */
export function isInterface(type: Type): boolean {
  return type.symbol ? type.symbol.kind === 'interface' : /^I\p{Lu}/u.test(type.name);
}

export function isScalar(type: Type): boolean {
  return type.symbol ? type.symbol.kind === 'enum' : SCALAR.test(type.name);
}

export function isClass({ kind }: { kind: TypeHeader['kind'] }): boolean {
  return kind === 'class' || kind === 'record';
}

export function has(declaration: { modifiers?: string[] }, modifier: string): boolean {
  return declaration.modifiers?.includes(modifier) ?? false;
}

/** Whether code outside the type can reach a member. */
export function isVisible(member: MemberSignature): boolean {
  return has(member, 'public') || has(member, 'protected') || has(member, 'internal');
}

export function elementOf(type: Type | undefined): Type | undefined {
  return type?.arguments.length === 1 && COLLECTION.test(type.name) ? type.arguments[0] : undefined;
}

/** What awaiting gives. Any type but a task with a result is returned as it is. */
export function awaited(type: Type): Type {
  return (/^(?:Value)?Task$/.test(type.name) ? type.arguments[0] : undefined) ?? type;
}

/** A type and all its arguments, outermost first. */
export function typesWithin(type: Type): Type[] {
  return [type, ...type.arguments.flatMap(typesWithin)];
}

export function printType({ name, arguments: items }: Type): string {
  const printed = items.map(printType).join(', ');
  if (name === '[]') return `${printed}[]`;
  if (name === '()') return `(${printed})`;
  return printed ? `${name}<${printed}>` : name;
}

const UNBOUND: Bindings = new Map();

export function bindingsOf(type: Type): Bindings {
  return bind(type.symbol?.parts[0].header.typeParameters, type.arguments);
}

export function bind(parameters: string[] | undefined, types: Type[], outer = UNBOUND): Bindings {
  if (!parameters) return outer;
  const bindings = new Map(outer);
  parameters.forEach((name, index) => bindings.set(name, types[index] ?? typeParameter(name)));
  return bindings;
}

export function typeParameter(name: string): Type {
  return { name, arguments: [], parameter: true };
}

/** A symbol as its own code sees it, with its type parameters open. */
export function openType(symbol: TypeSymbol): Type {
  return {
    name: symbol.name,
    arguments: symbol.parts[0].header.typeParameters?.map(typeParameter) ?? [],
    symbol,
  };
}
