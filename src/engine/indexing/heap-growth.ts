import { setFlagsFromString } from 'node:v8';

/**
 * V8 lets a heap grow to four times what is alive before it collects, and each sweep of a large tree leaves a whole
 * listing behind. With much less room than this, full collections would slow one query in ten. The setting holds for
 * the whole process.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=100');
}
