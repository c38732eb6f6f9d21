import { version } from '../../package.json';

/** The release of Kindex. */
export const RELEASE = version;

/**
 * Raise one of these whenever the same input would give another result. What was stored under the old
 * number is then made again, and vectors still come from the cache.
 */
export const VERSIONS = {
  /** Declarations, chunks and outlines. */
  analysis: 3,
  /** Facts, links and structured chunks. */
  linking: 3,
  /** A chunk's keyword terms, and the key of its vector. */
  search: 2,
} as const;

/** The text that a model is given for a chunk. Checkouts share vectors through Qdrant only where it is equal. */
export const MODEL_INPUT_VERSION = 1;
