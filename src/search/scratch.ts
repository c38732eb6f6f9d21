import { readFileSync } from 'node:fs';
import { assetPath } from '../assets.ts';

type Numbers = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;
type Kind<Array extends Numbers> = (new (buffer: ArrayBuffer, offset: number, length: number) => Array) & {
  BYTES_PER_ELEMENT: number;
};

/**
 * The functions of `passes.wat`, which are several times quicker than the same loops in JavaScript. An array that one
 * writes must be a scratch's own. Flags are 0 or 1.
 */
interface Passes {
  /** Moves the postings whose chunks are flagged to the front, and counts them. */
  keepPresent(postings: Uint32Array, count: number, present: Uint8Array): number;
  /** Adds one keyword's postings in one block to the columns of `WordSignals`, which start at that block. */
  addKeyword(
    postings: Uint32Array,
    count: number,
    shapes: Uint32Array,
    fileOf: Int32Array,
    words: Float32Array,
    bestInFile: Float32Array,
    sumInFile: Float32Array,
    coverage: Float32Array,
    identifiers: Float32Array,
    occurrences: Float64Array,
    k1: number,
    b: number,
    perTerm: number,
    worth: number,
    asIdentifier: number,
  ): void;
  /** Writes each wanted file's best estimate, if it is above 0. Such a file has chunks, and row `n` has sum `n + 1`. */
  estimateFiles(
    estimates: Float32Array,
    count: number,
    wanted: Uint8Array,
    ends: Int32Array,
    rows: Int32Array,
    sums: Uint16Array,
    offset: number,
    scale: number,
    margin: number,
  ): void;
  /** `out[i] = table[places[i]]` */
  pick<Array extends Float32Array | Int32Array>(
    out: Array,
    count: number,
    table: Array,
    places: Int32Array,
  ): void;
  /** `values[i] *= table[places[i]]` */
  multiplyByPicked(values: Float32Array, count: number, table: Float32Array, places: Int32Array): void;

  // These take whole arrays only.
  /** `sums[i] += values[i] * scale` */
  addScaled(sums: Float32Array, count: number, values: Float32Array, scale: number): void;
  /** `sums[i] = min(best[i] * most, (best[i] + sums[i]) * share)` */
  boundSpread(sums: Float32Array, count: number, best: Float32Array, most: number, share: number): void;
  /** The largest admitted value, or 0. */
  largest(values: Float32Array, count: number, admitted: Uint8Array): number;
  /** Writes the places of the admitted values that reach `lowest`, and counts them. */
  findAtLeast(
    places: Int32Array,
    values: Float32Array,
    count: number,
    admitted: Uint8Array,
    lowest: number,
  ): number;
  countAbove(values: Float32Array, count: number, value: number): number;
}

type Kernel = Record<keyof Passes | 'fill', (...args: number[]) => number> & { memory: WebAssembly.Memory };

/** The smallest 32-bit float above 0. */
const ABOVE_ZERO = 2 ** -149;

const PAGE_BYTES = 65536;
/** Each array starts at a multiple of this, and is followed by at least as many zeros. */
const ALIGNMENT = 16;

let loaded: Kernel | undefined;
/** The arrays that the last query's scratch started with, and where each copy ends. */
const lasting: { source: WeakRef<Numbers>; copy: Numbers; used: number }[] = [];

/**
 * One query's arrays, in the memory of the kernel that passes over them. They take over the memory of the query
 * before, since fresh memory for a million chunks costs more than the arithmetic. So a query must end before the next
 * one starts.
 */
export class Scratch {
  private readonly kernel = (loaded ??= load());
  private buffer = this.kernel.memory.buffer;
  private used = 0;
  private readonly copies = new Map<Numbers, Numbers>();

  /** `unchanging` are arrays from elsewhere that `run` will be given. Those that the last query had too are in place. */
  constructor(unchanging: readonly Numbers[]) {
    unchanging.forEach((array, at) => {
      if (lasting[at]?.source.deref() !== array) lasting.length = at;
      const { copy, used } = (lasting[at] ??= {
        source: new WeakRef(array),
        copy: this.copyOf(array),
        used: this.used,
      });
      this.copies.set(array, copy);
      this.used = used;
    });
    lasting.length = unchanging.length;
  }

  /** Filled with zeros. */
  array<Array extends Numbers>(kind: Kind<Array>, length: number): Array {
    const array = this.take(kind, length);
    this.kernel.fill(array.byteOffset, 0, array.byteLength);
    return array;
  }

  /** Flags that are all set. */
  flags(length: number): Uint8Array {
    const flags = this.take(Uint8Array, length);
    this.kernel.fill(flags.byteOffset, 1, length);
    return flags;
  }

  copyOf<Array extends Numbers>(array: Array): Array {
    const copy = this.take(array.constructor as Kind<Array>, array.length);
    copy.set(array);
    return copy;
  }

  /** The places, in rising order, of the admitted values that are above 0 and reach `lowest`. */
  placesAtLeast(values: Float32Array, admitted: Uint8Array, lowest: number): Int32Array {
    return this.briefly(() => {
      const places = this.take(Int32Array, values.length);
      const count = this.run(
        'findAtLeast',
        places,
        values,
        values.length,
        admitted,
        Math.max(lowest, ABOVE_ZERO),
      );
      return places.slice(0, count);
    });
  }

  /** The arrays that `work` takes last only until it ends. */
  briefly<Result>(work: () => Result): Result {
    const { used } = this;
    const result = work();
    this.used = used;
    return result;
  }

  /** An array from elsewhere is copied in for the call. */
  run<Name extends keyof Passes>(name: Name, ...args: Parameters<Passes[Name]>): number {
    const addressOf = (array: Numbers) =>
      (array.buffer instanceof SharedArrayBuffer ? array : (this.copies.get(array) ?? this.copyOf(array)))
        .byteOffset;
    return this.briefly(() =>
      this.kernel[name](...args.map((arg) => (typeof arg === 'number' ? arg : addressOf(arg)))),
    );
  }

  private take<Array extends Numbers>(kind: Kind<Array>, length: number): Array {
    const { kernel, used: start } = this;
    const end = start + length * kind.BYTES_PER_ELEMENT;
    this.used = Math.ceil(end / ALIGNMENT) * ALIGNMENT + ALIGNMENT;
    if (this.used > this.buffer.byteLength) {
      kernel.memory.grow(Math.ceil((2 * this.used - this.buffer.byteLength) / PAGE_BYTES));
      this.buffer = kernel.memory.buffer;
    }
    kernel.fill(end, 0, this.used - end);
    return new kind(this.buffer, start, length);
  }
}

function load(): Kernel {
  const module = new WebAssembly.Module(readFileSync(assetPath('passes.wasm')));
  return new WebAssembly.Instance(module).exports as Kernel;
}
