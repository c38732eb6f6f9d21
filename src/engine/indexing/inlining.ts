import { setFlagsFromString } from 'node:v8';

/**
 * Each thread optimises the same code again, and with V8's usual appetite for inlining that takes nearly a
 * third of a large run's CPU time. The setting holds for the whole process.
 */
export function limitInlining(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=60');
}
