import { KindexError } from '../contract/errors.ts';
import { LIMITS } from '../contract/limits.ts';

/** The patterns in force at once. Each is tried on every path. */
export interface PatternLoad {
  all: number;
  /** Those that skip folders at several places, which cost a power of a path's depth to match. */
  costly: number;
}

export const NO_PATTERNS: PatternLoad = { all: 0, costly: 0 };

const MOST = { all: 20_000, costly: 100, globstars: 3 };
const GLOBSTAR = /(?<![^/!])\*{2,}\//g;

/** Adds the patterns of the file named `origin`, and refuses those that could keep a sweep busy for hours. */
export function withPatterns(load: PatternLoad, patterns: readonly string[], origin: string): PatternLoad {
  const refuse = (problem: string) => new KindexError('failure', `${origin} ${problem}.`);
  const all = load.all + patterns.length;
  if (all > MOST.all) throw refuse(`takes the patterns in force past ${MOST.all.toLocaleString('en')}`);
  let { costly } = load;
  for (const pattern of patterns) {
    if (pattern.length > LIMITS.pathCharacters) {
      throw refuse(`has a pattern of more than ${LIMITS.pathCharacters} characters`);
    }
    const globstars = pattern.match(GLOBSTAR)?.length ?? 0;
    if (globstars > MOST.globstars)
      throw refuse(`has more than ${MOST.globstars} "**/" in the pattern ${pattern}`);
    if (globstars > 1 && ++costly > MOST.costly) {
      throw refuse(`takes the patterns with several "**/" past ${MOST.costly}`);
    }
  }
  return { all, costly };
}
