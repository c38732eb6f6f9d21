import { docId } from '../../contract/ids.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';
import { type FileState, type LeftOutRow, summaryOf } from '../../store/sqlite/rows.ts';
import type { DocumentSource, ListedDocument, Listing, Reading } from '../../workspace/source.ts';
import { fingerprintOf } from '../fingerprint.ts';

/** A document that may differ from what is stored. Only reading it can tell. */
export interface FileToCheck {
  document: ListedDocument;
  /** Its state if it is indexed now, apart from what reading gives. */
  wanted: Omit<FileState, 'hash' | 'docId'>;
  stored: FileState | undefined;
  leftOut: LeftOutRow | undefined;
  /** It must be indexed again even if its text is the same. */
  outdated: boolean;
}

export interface Plan {
  toCheck: FileToCheck[];
  /** Stored paths that are no longer listed. */
  gone: string[];
  /** How many indexed files are known to be the same. */
  unchanged: number;
}

export type Verdict =
  | { kind: 'same' }
  | { kind: 'changed'; state: FileState; reading: Exclude<Reading, { kind: 'left-out' }> }
  | Extract<Reading, { kind: 'left-out' }>;

/** Compares a listing with the index, by stamps alone. */
export function planChanges(listing: Listing, index: IndexReader, forced: (path: string) => boolean): Plan {
  const { summaries, leftOuts, rows } = storedFor(listing, index);
  const plan: Plan = { toCheck: [], gone: [], unchanged: 0 };
  let found = 0;

  for (const document of listing.documents) {
    const { path, canonical, repoUrl, projectId, stamp } = document;
    const fingerprint = fingerprintOf(document);
    const override = listing.overrides.get(path) ?? null;
    const wanted = { path, canonical, repoUrl, projectId, stamp, fingerprint, override };
    const summary = summaries.get(path);
    const leftOut = leftOuts.get(path);
    if (summary !== undefined || leftOut) found++;

    const isTrusted = stamp !== '' && !forced(path);
    if (isTrusted && summary === summaryOf(wanted)) {
      plan.unchanged++;
    } else if (!isTrusted || leftOut?.stamp !== stamp || leftOut.fingerprint !== fingerprint) {
      const stored = summary === undefined ? undefined : (rows.get(path) ?? index.file(path));
      const isAlike = stored
        ? summaryOf({ ...wanted, stamp: stored.stamp }) === summary
        : leftOut?.fingerprint === fingerprint;
      plan.toCheck.push({ document, wanted, stored, leftOut, outdated: forced(path) || !isAlike });
    }
  }
  if (found < summaries.size + leftOuts.size) {
    const listed = new Set(listing.documents.map(({ path }) => path));
    plan.gone = [...summaries.keys(), ...leftOuts.keys()].filter((path) => !listed.has(path));
  }
  return plan;
}

/** Reads a file, whose hash decides. */
export function examine(
  { document, wanted, stored, outdated }: FileToCheck,
  source: DocumentSource,
): Verdict {
  const reading = source.read(document.path, document);
  if (reading.kind === 'left-out') return reading;
  if (!outdated && stored?.hash === reading.hash) return { kind: 'same' };
  const state = { ...wanted, hash: reading.hash, docId: docId(wanted.repoUrl, wanted.canonical) };
  return { kind: 'changed', state, reading };
}

/** What the index has of the paths that a listing speaks for. */
function storedFor({ whole, documents, absent = [] }: Listing, index: IndexReader) {
  const paths = whole ? [] : [...documents.map(({ path }) => path), ...absent];
  const files = paths.flatMap((path) => index.file(path) ?? []);
  const leftOut = whole ? index.leftOut() : paths.flatMap((path) => index.leftOutFile(path) ?? []);
  return {
    rows: new Map(files.map((row) => [row.path, row])),
    summaries: whole ? index.summaries() : new Map(files.map((row) => [row.path, summaryOf(row)])),
    leftOuts: new Map(leftOut.map((row) => [row.path, row])),
  };
}
