import { type Facts, type FoundFact, readKey } from '../contract/links.ts';
import { groupBy } from '../model/collections.ts';

/** Definitions that lead through more than this many others are taken to be unknown. */
const MAX_DEPTH = 60;

const NONE: readonly FoundFact[] = [];

/** A remembered result, with what it was computed from. */
export interface Remembered<Value> {
  value: Value | undefined;
  running: boolean;
  /** Set where the result holds only for one recording: that of the file for which it was computed. */
  onlyIn: number | undefined;
  /** The look-up that it is the answer to. */
  read: string | undefined;
  inputs: Remembered<unknown>[] | undefined;
  /** The last result that took it as an input, and the last recording that counted it. They spare a set. */
  lastUser: Remembered<unknown> | undefined;
  countedIn: number;
}

/** A `Map` or a `WeakMap`. */
export interface Table<Key, Value> {
  get(key: Key): Remembered<Value> | undefined;
  set(key: Key, value: Remembered<Value>): unknown;
}

/**
 * Reads facts, and remembers what is computed from them, from one file to the next. A file that reuses a result
 * counts as having read all the facts behind it. It must be dropped when a declared fact changes.
 */
export class Lookups {
  readonly #found = new Map<string, Map<string | undefined, Remembered<readonly FoundFact[]>>>();
  readonly #groups = new WeakMap<readonly FoundFact[], Map<string | undefined, FoundFact[]>>();
  #recording = 0;
  #depth = 0;
  #current: Remembered<unknown> = this.#start();

  constructor(private readonly facts: Facts) {}

  /** Runs `work`, and gives the keys of all the facts that it depended on, found or not. */
  record<Result>(work: () => Result): { result: Result; reads: Set<string> } {
    this.#recording++;
    const root = (this.#current = this.#start());
    const result = work();
    const reads = new Set<string>();
    const pending = [root];
    for (let entry = pending.pop(); entry; entry = pending.pop()) {
      if (entry.read !== undefined) reads.add(entry.read);
      entry.lastUser = undefined;
      for (const input of entry.inputs ?? []) {
        if (input.countedIn !== this.#recording) pending.push(input);
        input.countedIn = this.#recording;
      }
    }
    return { result, reads };
  }

  /** Declared facts. With a `name`, only those of that name, and a change to the others does not count. */
  find(key: string, name?: string): readonly FoundFact[] {
    let byName = this.#found.get(key);
    if (!byName)
      this.#found.set(key, (byName = new Map<string | undefined, Remembered<readonly FoundFact[]>>()));
    let entry = byName.get(name);
    if (!entry) {
      byName.set(name, (entry = this.#start(readKey(key, name))));
      entry.value = name === undefined ? this.facts.find(key) : this.#named(key, name);
    }
    return this.#use(entry).value ?? NONE;
  }

  /** Facts that linking gives. They change while files are linked, so nothing that reads them lasts. */
  findDerived(key: string, name?: string): readonly FoundFact[] {
    this.#use(this.#start(readKey(key, name)));
    this.#current.onlyIn = this.#recording;
    return name === undefined ? this.facts.find(key) : this.#named(key, name);
  }

  /**
   * Gives undefined where `compute` needs its own result. What was computed inside such a cycle depends on where
   * the cycle was entered, so it is kept only for the file at hand.
   */
  remember<Key, Value>(table: Table<Key, Value>, key: Key, compute: () => Value): Value | undefined {
    const known = table.get(key);
    const isValid = known && (known.onlyIn ?? this.#recording) === this.#recording;
    if (isValid && !known.running) return this.#use(known).value;
    const caller = this.#current;
    if (isValid || this.#depth > MAX_DEPTH) {
      caller.onlyIn = this.#recording;
      return undefined;
    }
    const entry: Remembered<Value> = (this.#current = this.#start<Value>());
    entry.running = true;
    table.set(key, entry);
    this.#depth++;
    try {
      entry.value = compute();
    } finally {
      this.#depth--;
      this.#current = caller;
    }
    entry.running = false;
    return this.#use(entry).value;
  }

  #named(key: string, name: string): readonly FoundFact[] {
    const all = this.facts.find(key);
    if (all.length === 0) return NONE;
    let groups = this.#groups.get(all);
    if (!groups) this.#groups.set(all, (groups = groupBy(all, (fact) => fact.name)));
    return groups.get(name) ?? NONE;
  }

  #start<Value = never>(read?: string): Remembered<Value> {
    return {
      value: undefined,
      running: false,
      onlyIn: undefined,
      read,
      inputs: undefined,
      lastUser: undefined,
      countedIn: 0,
    };
  }

  #use<Value>(entry: Remembered<Value>): Remembered<Value> {
    const user = this.#current;
    if (entry.lastUser === user) return entry;
    entry.lastUser = user;
    user.onlyIn ??= entry.onlyIn;
    if (entry.read !== undefined || entry.inputs) (user.inputs ??= []).push(entry);
    return entry;
  }
}
