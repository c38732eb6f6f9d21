/** A stretch of a file that runs only where a test holds. */
export interface Conditional {
  start: number;
  end: number;
  test: Test;
}

/** `null` is a test of which nothing is known. */
export type Test =
  | null
  | { not: Test }
  | { all: Test[] }
  | { any: Test[] }
  | { truthy: Operand }
  /** A loop over it runs at least once. */
  | { filled: Operand }
  | { equal: [Operand, Operand] }
  /** The type is a dotted name, as written. */
  | { is: Operand; type: string }
  /** It holds where a property is being set, and not read. */
  | { setting: true };

/** A literal, or the offset of a name. The name of a function that is called stands for the call's result. */
export type Operand = number | { literal: string | boolean | null };
