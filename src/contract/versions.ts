import { version } from '../../package.json';

/** The release of Kindex. */
export const RELEASE = version;

/**
 * Raise one of these whenever the same input would give another result. What was stored under the old
 * number is then made again, and vectors still come from the cache.
 */
export const VERSIONS = {
  /** Declarations, chunks and outlines. */
  analysis: 1,
  /** Facts, links and structured chunks. */
  linking: 1,
  /** A chunk's keyword terms, and the text that its vector is made from. */
  search: 1,
} as const;
