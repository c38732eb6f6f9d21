import type { SymbolId } from './file-model.ts';
import type { EdgeKind, Located, TypeReference } from './graph.ts';
import type { StoragePort } from './ports.ts';

/** What one call gives a function: its object and its arguments. Equal inputs are one object. */
export interface Inputs {
  readonly id: number;
}

/** Works out what a function does with given inputs. Nothing of it is stored, since it depends on the way there. */
export interface Frames {
  /** The inputs of a call of which nothing is known. */
  readonly unknown: Inputs;
  /** Undefined for a symbol that has no code. */
  of(symbol: { id: SymbolId; path: string }, inputs: Inputs): Frame | undefined;
  /** The inputs of a job. Of those of the call that queued it, only the named arguments can be placed. */
  queuing(sent: Inputs | undefined): Inputs;
  /** The inputs of a subscriber. `sent` are those of the call that published the message. */
  delivering(message: TypeReference, sent: Inputs | undefined): Inputs;
  /** What an ORM calls for a write. `sent` are the inputs of the call that writes. */
  listeners(write: Located<StoragePort>, sent: Inputs | undefined): Listener[];
}

/** A function that an ORM calls when an entity is written. */
export interface Listener {
  symbol: SymbolId;
  inputs: Inputs;
  /** It runs for only one of the things that the write may be, such as an insert or an update. */
  alternative: boolean;
}

/** A function with its inputs. */
export interface Frame {
  /** The mentions in its code, and in that of its lambdas. */
  sites: CallSite[];
  /** The type parameters of its class that the object's constructor was given classes for. */
  bindings: Map<string, TypeReference>;
}

/** One mention of a name, which is the same as the edges that have its holder, line and name. */
export interface CallSite {
  kind: EdgeKind;
  holder: SymbolId;
  line: number;
  name: string;
  /** A test that the inputs settle keeps it from running. */
  skipped: boolean;
  inputs: Inputs;
  /** All that it can lead to, where the inputs tell more than the static types. */
  targets?: Callee[] | undefined;
  /** The functions that were stored in the field that it calls. They run besides its edges' targets. */
  callbacks?: Callee[] | undefined;
  /** The classes that its first argument may have, if they are known. */
  argumentTypes?: TypeReference[] | undefined;
}

export interface Callee {
  /** Absent where it is the member that the edge names, or an override of it. */
  member?: SymbolId | undefined;
  receiver?: TypeReference | undefined;
  /** The receiver has just that class, and no subclass of it. */
  exact?: boolean | undefined;
  guess?: true | undefined;
  inputs: Inputs;
}
