/**
 * The way from a name of the module to a value, as steps joined by dots. Local variables are already
 * replaced by what they hold, so `const cart = new Cart(); cart.add` is `Cart.().add`.
 */
export type Route = string;

/** The steps of a route that are not the names of members. */
export const STEP = {
  /** The result of calling a function, or of constructing a class. */
  call: '()',
  /** A value whose declared type this is. */
  instance: '#',
  /** The base classes of a class. */
  base: '^',
} as const;

/** Stands for a module itself, where a name in it is expected. */
export const WHOLE_MODULE = '*';

/** The name under which a module exports its default, or assigns `module.exports`. */
export const DEFAULT_EXPORT = 'default';

export interface Binding {
  /** The name in the other module, or `WHOLE_MODULE`. */
  name: string;
  /** The name in this one. Without it, the binding brings in every name. */
  as?: string;
}

export interface Import {
  /** An offset in the file, as is every `at`. */
  at: number;
  module: string;
  bindings: Binding[];
  /** The names are passed on to importers, and not bound here. */
  reexport?: true;
  /** The import is in a function's body, which other files know nothing of. */
  inBody?: true;
}

export interface Parameter {
  name: string;
  type?: string;
  /** The type of its default value. */
  defaultType?: string;
  /** No positional argument belongs to it alone: it gathers several, or takes only a keyword. */
  notPositional?: true;
}

/** What is known of an argument or a returned value. */
export type Operand = { type: string } | { parameter: string } | { resultOf: Route };

export interface Callable {
  at: number;
  name: string;
  /** Its name from the top of the module, such as `Cart.add`. A local function has none. */
  symbol?: string;
  parameters: Parameter[];
  returns?: string;
  /** What its `return` statements give, where it declares no result. */
  results?: Operand[];
  async?: true;
}

/** A name that a module or a class defines, other than a function. */
export interface Definition {
  symbol: string;
  /** Present for a class or an interface. */
  bases?: Route[];
  /** What a variable or a field holds. */
  value?: Route;
  /** It is assigned in a function's body, which other files know nothing of. */
  inBody?: true;
}

export interface Call {
  at: number;
  callee: Route;
  /** The index of the callable that makes the call. Kept only with `operands`. */
  caller?: number;
  /** The arguments of which something is known, by position or keyword. */
  operands?: [place: number | string, operand: Operand][];
}

/** A JSX element. */
export interface Element {
  at: number;
  tag: string;
}

/** What one syntax tree defines, imports and calls, with the names still unresolved. */
export interface CodeReferences {
  start: number;
  end: number;
  callables: Callable[];
  /** Present for the languages whose calls are linked. */
  module?: ModuleReferences;
}

export interface ModuleReferences {
  system: 'ecmascript' | 'python';
  imports: Import[];
  definitions: Definition[];
  /** Python has none, since it exports every name. */
  exports: [name: string, value: Route][];
  calls: Call[];
  elements: Element[];
}

/** One entry for a source file, or one for each of its embedded segments. */
export type References = CodeReferences[];
