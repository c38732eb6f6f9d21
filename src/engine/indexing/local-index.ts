import { messageOf } from '../../contract/errors.ts';
import { parseSubKind, type SubKind } from '../../contract/sub-kinds.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import { type EditableRecord, LocalIndexFile, type LocalIndexRecord } from '../../workspace/local-index.ts';
import { indexPath, type Site } from '../site.ts';
import type { Run } from './run.ts';

/** The stamp of `local-index.json` when Kindex last wrote it, or took its edits in. */
const KNOWN_STAMP = 'localIndexStamp';
/** What the index held when the file was last written: its revision, Active files, synced revision and files. */
const WRITTEN_STATE = 'localIndexState';

const RECORD_FIELDS = ['canonical', 'docId', 'syncedHash', 'hash', 'subKind', 'indexedUtc', 'flag'] as const;
/** With more changes than these, writing every record is quicker than finding each in the file. */
const MOST_PATCHED = { records: 2000, removals: 50 };

export interface HandEdits {
  reindex: Set<string>;
  overrides: Map<string, SubKind>;
  problems: string[];
  corrupt?: boolean;
}

/** What a person changed in `local-index.json`. Undefined if the file is as Kindex left it. */
export async function readHandEdits(site: Site, index: IndexReader): Promise<HandEdits | undefined> {
  const file = new LocalIndexFile(indexPath(site));
  const stamp = file.stamp();
  if (stamp === undefined || stamp === index.notes.text(KNOWN_STAMP)) return undefined;

  const edits: HandEdits = { reindex: new Set(), overrides: new Map(), problems: [] };
  const records = await file.read();
  if ('problem' in records) return { ...edits, problems: [records.problem], corrupt: true };
  const rows = new Map(index.files().map((row) => [row.docId, row]));
  for (const record of records) {
    const row = rows.get(record.DocId);
    if (row) addEdits(edits, record, row);
  }
  return edits;
}

/** Moves hand edits to where they last, so that the file can be written again. Returns whether there were any. */
export async function absorbHandEdits({ site, index, source, warn }: Run): Promise<boolean> {
  const file = new LocalIndexFile(indexPath(site));
  const stamp = file.stamp();
  const edits = await readHandEdits(site, index);
  if (!edits) return false;

  const keptAs = edits.corrupt ? ` It is kept as ${file.setAside()}, and written afresh.` : '';
  for (const problem of edits.problems) warn(problem + keptAs);
  if (edits.overrides.size > 0) await source.setOverrides(edits.overrides);
  index.database.write(() => {
    for (const path of edits.reindex) index.markStale(path);
    index.notes.set(KNOWN_STAMP, stamp);
    index.notes.set(WRITTEN_STATE, undefined);
  });
  return true;
}

/** Brings `local-index.json` up to date, unless it has edits that no run has taken in yet. Returns whether it wrote. */
export function writeLocalIndex({ site, index }: Run): boolean {
  const file = new LocalIndexFile(indexPath(site));
  const stamp = file.stamp();
  if (stamp !== undefined && stamp !== index.notes.text(KNOWN_STAMP)) return false;
  const written = stamp === undefined ? undefined : index.notes.text(WRITTEN_STATE);
  const [revision, active, synced, files] = written?.split(' ').map(Number) ?? [];

  const state = index.database.read(() => {
    if (revision === index.revision && active === index.countActive()) return undefined;
    const count = index.countFiles();
    const isPatched =
      synced !== undefined && files !== undefined && patch(file, index, synced, count - files);
    if (!isPatched) file.write(index.fields(RECORD_FIELDS).map(recordOf));
    return [index.revision, index.countActive(), index.syncedRevision(), count].join(' ');
  });
  if (state === undefined) return false;
  index.database.write(() => {
    index.notes.set(KNOWN_STAMP, file.stamp());
    index.notes.set(WRITTEN_STATE, state);
  });
  return true;
}

/** A record changes only with its file's revision, or when that file ceases to be Active. */
function patch(file: LocalIndexFile, index: IndexReader, synced: number, growth: number): boolean {
  const changed = index.changedSince(synced, MOST_PATCHED.records + 1);
  if (changed.length > MOST_PATCHED.records) return false;
  const removed = index.removedSince(synced).map(({ docId }) => docId);
  return removed.length <= MOST_PATCHED.removals && file.patch(changed.map(recordOf), removed, growth);
}

function recordOf(row: Pick<FileRow, (typeof RECORD_FIELDS)[number]>): LocalIndexRecord {
  return {
    FilePath: row.canonical,
    DocId: row.docId,
    ContentHash: row.syncedHash ?? undefined,
    ActiveContentHash: row.hash,
    SubKind: row.subKind,
    LastIndexedUtc: row.indexedUtc,
    FlagForReview: row.flag === null ? undefined : true,
  };
}

function addEdits(
  edits: HandEdits,
  { Reindex, SubKind, LastIndexedUtc }: EditableRecord,
  row: FileRow,
): void {
  const complain = (problem: string) => edits.problems.push(`local-index.json, ${row.canonical}: ${problem}`);
  if (Reindex === 'chunk' || Reindex === 'full') edits.reindex.add(row.path);
  else if (Reindex) complain(`Reindex must be "chunk" or "full", not "${Reindex}".`);

  // An older record only lags behind the index, as it does after a crash.
  if (!SubKind || SubKind === row.subKind || Date.parse(LastIndexedUtc ?? '') < Date.parse(row.indexedUtc))
    return;
  try {
    edits.overrides.set(row.path, parseSubKind(SubKind));
  } catch (error) {
    complain(messageOf(error));
  }
}
