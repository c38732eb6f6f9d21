import TinyQueue from 'tinyqueue';
import type { Scratch } from './scratch.ts';

/** The place, from 1, of each of a few figures among all. Equal figures share a place, and 0 has none. */
export function standings(scratch: Scratch, few: number[], all: Float32Array): (number | undefined)[] {
  return few.map((value) => (value > 0 ? 1 + scratch.run('countAbove', all, all.length, value) : undefined));
}

/** The `n`th largest of the values that are above 0, or 0 if they are fewer. */
export function nthLargest(values: Float32Array, n: number): number {
  const largest = new TinyQueue<number>();
  let lowest = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i] ?? 0;
    if (!(value > lowest)) continue;
    largest.push(value);
    if (largest.length > n) largest.pop();
    if (largest.length === n) lowest = largest.peek() ?? 0;
  }
  return lowest;
}
