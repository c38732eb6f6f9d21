import type { Attribute, MemberSignature, TypeHeader, Using, Value } from '../../contract/csharp-outline.ts';
import type { Fact, Facts } from '../../contract/links.ts';

/** Enough of a type's header to find its symbol, and to read names as its code does. */
export type TypeName = Pick<TypeHeader, 'name' | 'kind' | 'namespace' | 'container' | 'typeParameters'>;

/** How a group of minimal API routes is set up, as far as one method shows it. */
export interface RouteGroup {
  /** Outermost first. */
  prefixes: Value[];
  /** Calls such as `RequireAuthorization()`, as the attributes that they equal. Innermost first. */
  attributes: Attribute[];
  /** The method whose caller supplies the rest, if the group started as its parameter. */
  parameterOf?: string;
}

export interface Route {
  /** Without a leading slash. */
  template: string;
  verbs: string[];
}

/** What C# files tell each other: each kind of fact, what it is filed under, and its value. */
interface FactValues {
  /** Under the simple name. */
  type: TypeHeader;
  /** Under the type's full name. Private members are left out unless the type is partial. */
  members: MemberSignature[];
  /** Under the file's path. */
  usings: Using[];
  /** Under each folder above the file, since it does not know which of them is its project's. */
  globalUsings: Using[];
  /** Under the folder of a `.csproj`: the folders of the projects that it references. */
  project: string[];
  /** Under the simple name of each type in a base list. */
  subtype: TypeName;
  /** Under the simple name of each type argument of a handler or consumer in a base list. */
  handler: TypeName;
  /** Under the name of an extension method. */
  extension: TypeName;
  /** Under the simple name of the entity of a `DbSet`. */
  stored: { by: TypeName; entity: string; property: string };
  /** Under the simple name of the entity of an `IEntityTypeConfiguration`: the argument of its `ToTable`. */
  table: { by: TypeName; entity: string; name: Value };
  /** Under the simple name of a service. */
  registration: { by: TypeName; service: string; implementation: string };
  /** Under the name of a `.resx` file and the key of an entry. */
  resource: string;
  /** Under the name of a method to which a route group is handed. */
  mounted: { by: TypeName; group: RouteGroup; on?: string };
  /** Under the empty string: the patterns of `MapControllerRoute`. */
  conventionalRoute: { by: TypeName; pattern: Value };
  /** Under the simple name of a group of FastEndpoints. */
  endpointGroup: { by: TypeName; group: RouteGroup };
  /** Under the path of a `.cshtml` file: the template of its `@page`, which may be empty. */
  page: string;
  /** Under the empty string: a call such as `AuthorizeFolder`, and its arguments. */
  pageAccess: { by: TypeName; name: string; values: Value[] };
  /** Under the name of a service in a `.proto` file: that name with its package. */
  grpcService: string;
  /** Under an `EndpointKey` without its suffix, from each file that may want it. */
  endpointKey: true;
  /** Derived. Under the empty string, from each file that has endpoints. They are in the order of its chunks. */
  endpoints: { key: string; routes: Route[] }[];
  /** Derived. Under a symbol's id: the keys of the endpoints that it handles. */
  handles: string[];
}

export type FactKind = keyof FactValues;

export function fact<Kind extends FactKind>(kind: Kind, name: string, value: FactValues[Kind]): Fact {
  return { key: keyOf(kind, name), value };
}

export function findFacts<Kind extends FactKind>(facts: Facts, kind: Kind, name: string) {
  return facts.find(keyOf(kind, name)) as readonly { path: string; value: FactValues[Kind] }[];
}

export function keyOf(kind: FactKind, name: string): string {
  return `cs:${kind}:${name}`;
}

export function typeNameOf({ name, kind, namespace, container, typeParameters }: TypeName): TypeName {
  return { name, kind, namespace, container, typeParameters };
}

export function fullNameOf({ namespace, container, name }: TypeName): string {
  return (namespace ? `${namespace}.` : '') + (container ? `${container}.` : '') + name;
}
