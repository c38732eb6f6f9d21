import type { Conditional, Test } from './conditions.ts';

/**
 * What one file declares and does, in the same terms for every language, so that nothing later needs its syntax
 * tree. Names and types are as written, and unresolved. It is plain JSON, and leaves out empty lists, since it
 * crosses threads and is stored. Each `at` is an offset in the file's text.
 */
export interface FileModel {
  /** The id of the language whose rules resolve its names. */
  language: string;
  imports: Import[];
  /** Where a module has to say which of its names others may import. */
  exports?: Export[];
  /** The file itself. Its members are the top-level declarations, and its body is the top-level code. */
  root: SymbolModel;
  /** The code that runs only under a test. Only a trace reads it. */
  conditionals?: Conditional[];
}

export interface Import {
  at: number;
  /** A namespace, a package or a module specifier. */
  module: string;
  /** The one name that is taken from the module, or `*` for all. Absent if the module itself is imported. */
  name?: string;
  /** The name in this file, where it differs. */
  alias?: string;
  /** The generic type that an alias stands for. */
  type?: WrittenType;
  /** It imports the members of a type. */
  static?: true;
  /** It holds for the whole project. */
  global?: true;
  /** The file passes the name on to its own importers. */
  exported?: true;
}

export interface Export {
  name: string;
  /** What the module itself calls it, which may be a dotted name. */
  local: string;
}

/** The position of a name that the language implies, and that is written nowhere. It makes no edge. */
export const IMPLIED = -1;

export const TYPE_KINDS = ['class', 'record', 'struct', 'interface', 'enum', 'delegate', 'object'] as const;
export const FUNCTION_KINDS = ['function', 'method', 'constructor', 'lambda'] as const;

/**
 * An `object` is both a type and its only value, such as a named object literal. An `alias` is another name for
 * its `type` or its `value`. A getter is a `property`, and an indexer is the method `[]`.
 */
export type SymbolKind =
  | (typeof TYPE_KINDS)[number]
  | (typeof FUNCTION_KINDS)[number]
  | 'file'
  | 'alias'
  | 'property'
  | 'field'
  | 'variable';

export interface SymbolModel {
  id: SymbolId;
  /** Empty for a lambda. */
  name: string;
  kind: SymbolKind;
  /** The offset of the name. */
  at: number;
  /** From the first annotation, after any comments. */
  start: number;
  end: number;
  /** Where a function's signature ends. Absent if it has no body. */
  bodyStart?: number;
  /** The index of the declaration that the file's chunks know it by. */
  declaration?: number;
  /** The namespace or package of a top-level symbol. */
  namespace?: string;
  /** Those that the language implies are spelt out: `public`, `static`, `abstract`, `const`, `export`. */
  modifiers?: string[];
  annotations?: Annotation[];
  typeParameters?: TypeParameter[];
  bases?: WrittenType[];
  /** The type that a member adds itself to from outside, as an extension or a Go method does. */
  receiver?: Parameter;
  parameters?: Parameter[];
  /** The declared type of a value, or the result of a function. */
  type?: WrittenType;
  /** The declared type of the variable whose value a function is, which gives its parameters their types. */
  signature?: WrittenType;
  /** The initial value of a variable, field or property. */
  value?: Expression;
  /** What methods assign to a field without a type. It repeats their code, so it only tells the type. */
  assigned?: Expression;
  /** The code, in order. A function that is one expression has a single `return`. */
  body?: Expression[];
  members?: SymbolModel[];
}

/** A hash of a symbol's path and its dotted name. It holds no position, so an edit inside a body keeps it. */
export type SymbolId = number;

export interface TypeParameter {
  name: string;
  bounds?: WrittenType[];
}

export interface Parameter {
  name: string;
  type?: WrittenType;
  default?: Expression;
  /** The source text of `default`. */
  defaultText?: string;
  /** `rest` gathers the remaining arguments, and `keyword` takes no positional one. Others are the language's. */
  modifier?: string;
  optional?: true;
  annotations?: Annotation[];
}

/** An attribute, annotation or decorator. */
export interface Annotation {
  /** The last part of its name, without the `Attribute` suffix of C#. */
  name: string;
  /** What is written before the arguments, such as `router.get`. */
  target: Expression;
  arguments?: Argument[];
}

/** The names of the types that languages spell with punctuation. */
export const SHAPE = {
  array: '[]',
  tuple: '()',
  /** Its arguments are the parameters, and then the result. */
  function: '=>',
  union: '|',
  /** Its arguments are the fields, each with a label. */
  object: '{}',
  /** The type of the value that its argument names. */
  typeOf: '(typeof)',
  /** The member or the `PART` of its argument that the argument's label names, or else its element. */
  part: '(part)',
} as const;

export const PART = { result: '(result)', awaited: '(awaited)' } as const;

/** Nullability and pointers are dropped. */
export interface WrittenType {
  /** With any qualifier, as in `System.Guid`, or a `SHAPE`. */
  name: string;
  /** Below zero for a type that is implied, and written nowhere. */
  at: number;
  arguments?: WrittenType[];
  /** The name of a tuple's item or an object's field. */
  label?: string;
  /** The source text of the outermost type, where that is more than its name. */
  text?: string;
}

/** `null` is an expression of which nothing is known, and which mentions no name. */
export type Expression =
  | string
  | number
  | boolean
  | null
  | Name
  | Call
  | Nested
  | Variable
  | { kind: 'assign'; target: Expression; value: Expression }
  /** The language's null. With `missing`, it is JavaScript's `undefined`. */
  | { kind: 'none'; at: number; missing?: true }
  | { kind: 'return'; value: Expression }
  | { kind: 'await'; value: Expression }
  /** What Python's `with` makes of a value. */
  | { kind: 'enter'; value: Expression; at: number }
  | { kind: 'cast'; type: WrittenType; value: Expression }
  /** A type used as a value, as in `typeof(Order)` or `Order.class`. */
  | { kind: 'type'; type: WrittenType }
  /** What `require('m')` gives. */
  | { kind: 'module'; module: string; at: number }
  /** `of[index]`. Without an index, what a loop over `of` gives. */
  | { kind: 'element'; of: Expression; index?: Expression }
  /** A template string, or `+`. */
  | { kind: 'concat'; parts: Expression[] }
  /** `type` tells a tuple or a set from the language's plain list. */
  | { kind: 'list'; parts: Expression[]; type?: string }
  /** The value is one of the parts, as with `??` or the branches of a condition. */
  | { kind: 'either'; parts: Expression[] }
  /** An object literal. A field without a name is spread into it. */
  | { kind: 'object'; fields: Argument[] }
  /** Code that may not run. Inside it, a variable that a test `narrows` has the tested type. */
  | { kind: 'branch'; parts: Expression[]; narrows?: Variable }
  /**
   * Any other code. Its value is that of its last part if it `yields`, though with a `test` it only has that part's
   * type, and is whether the test holds. A `block` ends its variables' scope.
   */
  | { kind: 'group'; parts: Expression[]; block?: true; yields?: true; test?: Test };

/** The names by which code refers to its own object and to its base class, whatever the language calls them. */
export const THIS = 'this';
export const SUPER = 'super';

export interface Name {
  kind: 'name';
  name: string;
  at: number;
  /** What stands before the dot. */
  of?: Expression;
  /** It can only mean a function, as after the `::` of Java. */
  function?: true;
  typeArguments?: WrittenType[];
}

export interface Call {
  kind: 'call';
  /** With `new`, a `type` expression, or `null` where the type is left to be inferred. */
  callee: Expression;
  /** Where the call starts and ends. */
  at: number;
  end: number;
  arguments?: Argument[];
  new?: true;
  /** The members that an initialiser sets, and the items that it adds. */
  fields?: Argument[];
  /** It is written as a markup element, whose attributes are the `fields`. */
  markup?: true;
}

export interface Argument {
  name?: string;
  /** The offset of the name. */
  at?: number;
  value: Expression;
}

/** A lambda, or a function or class that is declared inside a body. One with a name is in scope in its block. */
export interface Nested {
  kind: 'nested';
  symbol: SymbolModel;
}

/** Declares a local variable. Destructuring declares a variable for the whole, and then one for each part. */
export interface Variable {
  kind: 'variable';
  name: string;
  at: number;
  type?: WrittenType;
  value?: Expression;
  /** It outlasts its block, as with `var`. */
  hoisted?: true;
}

export type Compound = Exclude<Expression, string | number | boolean | null>;
