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
  const { whole, documents, absent = [], overrides } = listing;
  const wantedOf = (document: ListedDocument): FileToCheck['wanted'] => {
    const { path, canonical, repoUrl, projectId, stamp } = document;
    const [fingerprint, override] = [fingerprintOf(document), overrides.get(path) ?? null];
    return { path, canonical, repoUrl, projectId, stamp, fingerprint, override };
  };
  const isTrusted = ({ path, stamp }: ListedDocument) => stamp !== '' && !forced(path);
  const plan: Plan = { toCheck: [], gone: [], unchanged: 0 };
  const unsettled = new Map<string, ListedDocument>();
  for (const document of documents) unsettled.set(document.path, document);

  const hinted = whole ? [] : [...unsettled.keys(), ...absent];
  const rows = new Map(hinted.flatMap((path) => index.file(path) ?? []).map((row) => [row.path, row]));
  const leftOuts = whole ? index.leftOut() : hinted.flatMap((path) => index.leftOutFile(path) ?? []);
  const differing = new Set<string>();
  const compare = (path: string, summary: string) => {
    const document = unsettled.get(path);
    if (!document) plan.gone.push(path);
    else if (!isTrusted(document) || summary !== summaryOf(wantedOf(document))) differing.add(path);
    else plan.unchanged += Number(unsettled.delete(path));
  };
  if (whole) index.eachSummary(compare);
  else for (const [path, row] of rows) compare(path, summaryOf(row));
  for (const { path } of leftOuts) if (!unsettled.has(path)) plan.gone.push(path);

  const leftOutAt = new Map(leftOuts.map((row) => [row.path, row]));
  for (const [path, document] of unsettled) {
    const [wanted, leftOut] = [wantedOf(document), leftOutAt.get(path)];
    const isLeftOutAlike = leftOut?.fingerprint === wanted.fingerprint;
    if (isLeftOutAlike && isTrusted(document) && leftOut.stamp === wanted.stamp) continue;
    const stored = differing.has(path) ? (rows.get(path) ?? index.file(path)) : undefined;
    const isAlike = stored
      ? summaryOf({ ...wanted, stamp: stored.stamp }) === summaryOf(stored)
      : isLeftOutAlike;
    plan.toCheck.push({ document, wanted, stored, leftOut, outdated: forced(path) || !isAlike });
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
