/**
 * What linking needs of one C# file, so that nothing later needs its syntax tree. Names and types are as
 * written, and unresolved. An empty list is left out, since outlines are stored.
 */
export interface CSharpOutline {
  usings: Using[];
  /** Nested types too, each after the type that holds it. Top-level statements are `Program.Main`. */
  types: TypeOutline[];
}

export interface Using {
  /** A namespace, or the type of an alias or a static import. */
  target: string;
  alias?: string;
  static?: true;
  global?: true;
}

/** `start` is at the first attribute, after any comments. `line` is that of the name. */
export interface Place {
  start: number;
  end: number;
  line: number;
}

export interface TypeHeader {
  name: string;
  kind: 'class' | 'record' | 'struct' | 'interface' | 'enum' | 'delegate';
  /** Empty for the global namespace. */
  namespace: string;
  /** The dotted names of the types that hold this one. */
  container?: string;
  modifiers?: string[];
  typeParameters?: string[];
  bases?: string[];
  attributes?: Attribute[];
}

export interface TypeOutline extends TypeHeader, Place {
  members: MemberOutline[];
}

export interface MemberSignature {
  name: string;
  /** The parameters of a record are properties as well. Indexers, operators and events are `other`. */
  kind: 'method' | 'constructor' | 'property' | 'field' | 'other';
  /** For a method, what it returns. */
  type?: string;
  /** An interface's members, an enum's, and explicit implementations are given `public`. */
  modifiers?: string[];
  typeParameters?: string[];
  parameters?: Parameter[];
  attributes?: Attribute[];
  /** A constructor whose parameters are in scope throughout the type. */
  primary?: true;
  /** The value of a constant or a string field. */
  constant?: Value;
}

export interface MemberOutline extends MemberSignature, Place, Body {
  /** Where a method's signature ends. Absent if it has no body. */
  bodyStart?: number;
  /** What a property, or a method without parameters, returns, if that is a constant or a literal object. */
  result?: Value;
}

export interface Parameter {
  name: string;
  /** Empty where a lambda leaves it out. */
  type: string;
  /** The source text of the default value. */
  default?: string;
  /** `this`, `params`, `out`, `ref` or `in`. */
  modifier?: string;
  attributes?: Attribute[];
}

export interface Attribute {
  /** Without its namespace or the `Attribute` suffix. */
  name: string;
  typeArguments?: string[];
  arguments?: Argument[];
}

export interface Argument {
  name?: string;
  value: Value;
}

/** An expression that can be understood without running it. `null` is any other. `nameof` is its string. */
export type Value =
  | string
  | number
  | boolean
  | null
  | { reference: string }
  | { typeOf: string }
  | { concat: Value[] }
  | { items: Value[] }
  | { members: Argument[] };

export interface Body {
  /** Ordered by `at`. Those of lambdas and local functions are included. */
  calls?: Call[];
  locals?: Local[];
}

/**
 * An expression as a dotted path. It starts with a name, `this`, `base`, `#` and the `at` of a call whose
 * result it is, or `?` for anything else. The step `[]` takes an element. So `_db.Orders`, or `#812.Items.[]`.
 */
export type Operand = string;

export interface Call {
  /** The method's name, or for `new`, the type as written. */
  name: string;
  /** The offset of the argument list, which tells the call from all others in its file. */
  at: number;
  /** The number of arguments. */
  arity: number;
  receiver?: Operand;
  typeArguments?: string[];
  new?: true;
  /** Kept only for the calls that set up routes, services and storage, or send messages. */
  arguments?: CallArgument[];
}

export interface CallArgument extends Argument {
  operand?: Operand;
  lambda?: Lambda;
}

export interface Lambda extends Place {
  type?: string;
  parameters?: Parameter[];
  attributes?: Attribute[];
}

/** A variable, or a typed parameter of a lambda or a local function. */
export interface Local {
  name: string;
  at: number;
  /** Absent for `var`, unless its value is cast. */
  type?: string;
  value?: Operand;
}
