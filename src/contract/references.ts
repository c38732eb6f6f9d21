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

/** The name under which a module exports its default, or assigns `module.exports`. */
export const DEFAULT_EXPORT = 'default';

/** The first step of a route that starts at another module. */
export function moduleStep(specifier: string): string {
  return `@${specifier.replaceAll('.', '|')}`;
}

export function specifierOf(step: string): string | undefined {
  return step.startsWith('@') ? step.slice(1).replaceAll('|', '.') : undefined;
}

export interface Import {
  /** An offset in the file, as is every `at`. */
  at: number;
  module: string;
  names: string[];
}

export interface Parameter {
  name: string;
  type?: string;
  /** The type of its default value. */
  defaultType?: string;
  /** It gathers the remaining arguments, or takes only a keyword. */
  notPositional?: true;
}

/** What is known of an argument or a returned value. */
export type Operand = { type: string } | { parameter: string } | { resultOf: Route };

export interface Signature {
  /** Its name from the top of the module, such as `Cart.add`. A local function has none. */
  symbol?: string;
  parameters: Parameter[];
  returns?: string;
  /** Leads to the declared result, where that is of a named type. */
  gives?: Route;
  /** It is read like a field, without a call. */
  getter?: true;
}

export interface Callable extends Signature {
  at: number;
  name: string;
  /** What its `return` statements give, where it declares no result. */
  results?: Operand[];
  /** Its result is wrapped in a promise. */
  promises?: true;
}

/** A name that a module or a class binds, other than a function. */
export interface Definition {
  symbol: string;
  /** Present for a class or an interface. */
  bases?: Route[];
  /** What a variable, a field or an imported name holds. */
  value?: Route;
  /** It is assigned in a function's body, which other files know nothing of. */
  inBody?: true;
}

export interface Call {
  at: number;
  callee: Route;
  /** The index of the callable that makes the call. Kept only with `operands`. */
  caller?: number;
  /** The arguments from which a type can be inferred, by position or keyword. */
  operands?: [place: number | string, operand: Operand][];
}

/** A JSX element. */
export interface Element {
  at: number;
  tag: string;
}

export interface ModuleReferences {
  system: 'ecmascript' | 'python';
  imports: Import[];
  definitions: Definition[];
  /** Python has none, since it exports every name. */
  exports: [name: string, value: Route][];
  /** The modules whose every name is passed on. */
  wildcards: string[];
  calls: Call[];
  elements: Element[];
}

/** What one syntax tree defines, imports and calls, with the names still unresolved. */
export interface CodeReferences {
  callables: Callable[];
  /** Present for the languages whose calls are linked. */
  module?: ModuleReferences;
}

/** One entry for a source file, or one for each of its embedded segments. */
export type References = CodeReferences[];
