export { Client, type ClientOptions } from './client.ts';
export { Collection, type Point, type Probe, type StoredPoint, type Vector } from './collection.ts';
export { QdrantError, when } from './errors.ts';
export { all, among, any, type Condition, hasIds, hasVector, is, not } from './filters.ts';
export { Ledger, type LedgerEntry } from './ledger.ts';
export { denseSpace, KEYWORDS, prepare, sparseSpace, type Space } from './schema.ts';
export { requireWriting, teamServer } from './server.ts';
