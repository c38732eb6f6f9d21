import type { SubKind } from '../../contract/sub-kinds.ts';

/** What tells whether a file must be read again. */
export interface FileState {
  path: string;
  canonical: string;
  docId: string;
  repoUrl: string;
  projectId: string;
  stamp: string;
  hash: string;
  /** Names the versions and options that the file was analysed with. */
  fingerprint: string;
  override: SubKind | null;
}

/** The fields of a state that a listing gives too. Where all are equal, the file need not be read. */
export const LISTED_FIELDS = [
  'stamp',
  'fingerprint',
  'override',
  'canonical',
  'repoUrl',
  'projectId',
] as const;

/** Those fields as one text, as `IndexReader.eachSummary` gives them. */
export function summaryOf(state: Pick<FileState, (typeof LISTED_FIELDS)[number]>): string {
  return LISTED_FIELDS.map((field) => state[field]).join('|');
}

export interface FileRow extends FileState {
  id: number;
  /** The hash that vectors and Qdrant have caught up with. */
  syncedHash: string | null;
  warning: string | null;
  language: string;
  chunkCount: number;
  subKind: SubKind;
  flag: string | null;
  revision: number;
  /** A fresh UUID at each reindex, from which the file's `PointId`s come. */
  generation: string;
  indexedUtc: string;
}

/** A file that was read and then left out, remembered so that it is not read again. */
export interface LeftOutRow {
  path: string;
  stamp: string;
  fingerprint: string;
  reason: string;
}

export interface Removal {
  path: string;
  docId: string;
  revision: number;
}

export function isActive(row: Pick<FileRow, 'hash' | 'syncedHash'>): boolean {
  return row.hash !== row.syncedHash;
}
