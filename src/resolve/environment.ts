import { ofVariable } from './meanings.ts';
import { type Definition, type Local, type Meaning, type Type, unionOf } from './types.ts';

interface Results {
  expected?: Type | undefined;
  returned: Meaning[];
  /** What the variables held that the innermost branch has assigned to. */
  before?: Map<string, Meaning> | undefined;
}

/** The variables that are in scope at one point of a symbol's code. */
export class Environment {
  #variables?: Map<string, Meaning>;

  constructor(
    readonly scope: Definition,
    private readonly outer?: Environment,
    /** Shared by the blocks of one function. */
    readonly results: Results = { returned: [] },
  ) {}

  block(): Environment {
    return new Environment(this.scope, this, this.results);
  }

  /** The outermost block of the function. */
  top(): Environment {
    return this.outer?.results === this.results ? this.outer.top() : this;
  }

  /** Runs code that may be skipped. After it, a variable that it assigns to may also hold what it did before. */
  branch(run: () => void): void {
    const { results } = this;
    const outer = results.before;
    const own = new Map<string, Meaning>();
    results.before = own;
    run();
    results.before = outer;
    for (const [name, before] of own) {
      const type = unionOf([before.type, this.get(name)?.type]);
      if (outer && !outer.has(name)) outer.set(name, before);
      if (type) this.assign(name, { type });
    }
  }

  get(name: string): Meaning | undefined {
    return this.#variables?.get(name) ?? this.outer?.get(name);
  }

  declare(name: string, meaning: Meaning, declared?: Local['declared']): void {
    const local = declared && { name, scope: this.scope, declared };
    (this.#variables ??= new Map()).set(name, local ? ofVariable(meaning, local) : meaning);
  }

  /** Gives a variable another value, in the block that declared it. */
  assign(name: string, meaning: Meaning): void {
    const before = this.#variables?.get(name);
    if (before && this.results.before?.has(name) === false) this.results.before.set(name, before);
    if (before) this.#variables?.set(name, ofVariable(meaning, before.local));
    else this.outer?.assign(name, meaning);
  }
}
