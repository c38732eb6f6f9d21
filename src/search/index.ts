export { Catalog } from './catalog.ts';
export type { Sources } from './corpus.ts';
export { embeddingText } from './embedding-text.ts';
export { admitsFile, type Condition } from './filters.ts';
export { highlights } from './highlights.ts';
export { contentOf, routesOf, searchableChunk } from './payloads.ts';
export { parseQuery, type Query } from './query.ts';
export { rank, type Hit, type RankOptions } from './rank.ts';
export { sparseQuery, sparseVector } from './sparse.ts';
export { termsOf } from './terms.ts';
export { quantize, VectorMatrix } from './vectors.ts';

/** Raised whenever `termsOf` or `embeddingText` would give something else for the same chunk. */
export const SEARCH_VERSION = 1;
