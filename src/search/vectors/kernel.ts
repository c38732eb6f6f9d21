import { readFileSync } from 'node:fs';
import { assetPath } from '../../assets.ts';

/** The functions of `vector-scan.wat`, with their memory. */
export interface Kernel {
  bytes: Uint8Array;
  dot(a: number, b: number, width: number): number;
  scan(tables: number, at: number, end: number, out: number): void;
}

const PAGE_BYTES = 65536;
/** The start of a kernel's memory holds nothing between calls. It has room for a scan of the widest sketches. */
const WORKING_BYTES = 5 * PAGE_BYTES;
const SHELF_BYTES = 256 * PAGE_BYTES;

let module: WebAssembly.Module | undefined;
let common: Kernel | undefined;
const holders = new WeakMap<ArrayBufferLike, Kernel>();

/** A kernel for data that is copied in for each call. */
export function commonKernel(): Kernel {
  return (common ??= kernelWith(WORKING_BYTES));
}

/** The kernel in whose memory a `Shelf` keeps these bytes. */
export function kernelHolding(bytes: Uint8Array): Kernel | undefined {
  return holders.get(bytes.buffer);
}

/** Keeps bytes where a kernel can read them in place, for as long as any of them is in use. */
export class Shelf {
  private free: Uint8Array = new Uint8Array();

  /** Gives the copy. */
  keep(bytes: Uint8Array): Uint8Array {
    if (this.free.length < bytes.length) {
      const kernel = kernelWith(WORKING_BYTES + SHELF_BYTES);
      holders.set(kernel.bytes.buffer, kernel);
      this.free = kernel.bytes.subarray(WORKING_BYTES);
    }
    const copy = this.free.subarray(0, bytes.length);
    copy.set(bytes);
    this.free = this.free.subarray(bytes.length);
    return copy;
  }
}

/** Its memory never grows. That would detach the buffer, after which V8 checks every access to any typed array. */
function kernelWith(bytes: number): Kernel {
  module ??= new WebAssembly.Module(readFileSync(assetPath('vector-scan.wasm')));
  const memory = new WebAssembly.Memory({ initial: bytes / PAGE_BYTES });
  const { exports } = new WebAssembly.Instance(module, { kernel: { memory } });
  return { ...(exports as Omit<Kernel, 'bytes'>), bytes: new Uint8Array(memory.buffer) };
}
