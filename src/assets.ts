import { join } from 'node:path';

// Bundles lie flat in dist/. Run from source, as the tests do, this file lies in src/ beside it.
const DIST = import.meta.url.endsWith('.ts') ? join(import.meta.dirname, '..', 'dist') : import.meta.dirname;

/** The path of a built file that is loaded at run time, such as a worker or a grammar. */
export function assetPath(name: string): string {
  return join(DIST, name);
}
