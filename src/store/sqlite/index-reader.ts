import { isAscii } from 'node:buffer';
import type { Analysis } from '../../contract/analysis.ts';
import type { AnalysedFile, FileLinks } from '../../contract/links.ts';
import { byPath } from '../../contract/order.ts';
import type { SearchableChunk } from '../../contract/searchable.ts';
import type { SubKind } from '../../contract/sub-kinds.ts';
import { BlockTables } from './blocks.ts';
import type { Database, Value } from './database.ts';
import { FactTable } from './facts.ts';
import { unpackModels } from './file-models.ts';
import { GraphTables } from './graph.ts';
import { type PackedChunks, unpackChunks } from './keywords.ts';
import { type LazyLinks, unpackLazily } from './links.ts';
import { Notes } from './notes.ts';
import { type FileRow, type FileState, type LeftOutRow, LISTED_FIELDS, type Removal } from './rows.ts';

const STATE = ['path', 'docId', 'hash', ...LISTED_FIELDS] as const;
const ROW = [
  ...STATE,
  ...(['id', 'syncedHash', 'warning', 'language', 'chunkCount', 'subKind', 'flag'] as const),
  ...(['revision', 'generation', 'indexedUtc'] as const),
];
const FILE_AT_PATH = `SELECT ${objectOf(ROW)} AS json FROM files WHERE path = ?`;
const SUMMARIES_A_READ = 400;

/** Reads `index.db`, the record of what is indexed. */
export class IndexReader {
  readonly notes: Notes;
  readonly facts: FactTable;
  readonly graph: GraphTables;
  readonly blocks: BlockTables;

  constructor(readonly database: Database) {
    this.notes = new Notes(database);
    this.facts = new FactTable(database);
    this.graph = new GraphTables(database);
    this.blocks = new BlockTables(database);
  }

  /** Differs after a rebuild, so that no one takes the new revisions for the old. */
  get id(): string {
    return this.notes.text('id') ?? '';
  }

  /** Rises with every change and deletion. */
  get revision(): number {
    return this.notes.number('revision');
  }

  /** Differs after each commit of another connection. For one that never writes, that is every change. */
  get dataVersion(): number {
    return this.database.get<{ data_version: number }>('PRAGMA data_version')?.data_version ?? 0;
  }

  file(path: string): FileRow | undefined {
    const row = this.database.get<{ json: string }>(FILE_AT_PATH, path);
    return row && (JSON.parse(row.json) as FileRow);
  }

  /** By path. */
  files(): FileRow[] {
    return this.fields(ROW).sort(byPath);
  }

  /** The files that are Active, or have a flag or a warning, by path. */
  remarkable(): FileRow[] {
    return this.fields(ROW, 'syncedHash IS NOT hash OR flag NOT NULL OR warning NOT NULL').sort(byPath);
  }

  states(): FileState[] {
    return this.fields(STATE);
  }

  paths(): string[] {
    const all = this.database.get<{ json: string }>('SELECT json_group_array(path) AS json FROM files');
    return JSON.parse(all?.json ?? '[]') as string[];
  }

  /** Some fields of every file that passes a test in SQL. */
  fields<Field extends keyof FileRow>(names: readonly Field[], where = 'true'): Pick<FileRow, Field>[] {
    const all = this.database.get<{ json: string }>(
      `SELECT json_group_array(${objectOf(names)}) AS json FROM files WHERE ${where}`,
    );
    return JSON.parse(all?.json ?? '[]') as Pick<FileRow, Field>[];
  }

  /** Visits the `summaryOf` each file. They come a few at a time, so that a large index's are never all in memory. */
  eachSummary(visit: (path: string, summary: string) => void): void {
    const summary = `concat(${LISTED_FIELDS.join(", '|', ")})`;
    const sql = `SELECT max(id) AS last, json_group_array(path) AS paths, json_group_array(summary) AS summaries
      FROM (SELECT id, path, ${summary} AS summary FROM files WHERE id > ? ORDER BY id LIMIT ${SUMMARIES_A_READ})`;
    const after = (id: number) =>
      this.database.get<{ last: number | null; paths: string; summaries: string }>(sql, id);
    this.database.read(() => {
      for (let some = after(0); some?.last; some = after(some.last)) {
        const summaries = JSON.parse(some.summaries) as string[];
        (JSON.parse(some.paths) as string[]).forEach((path, at) => visit(path, summaries[at] ?? ''));
      }
    });
  }

  /** By revision. */
  changedSince(revision: number, limit = -1): FileRow[] {
    return this.rows('SELECT * FROM files WHERE revision > ? ORDER BY revision LIMIT ?', revision, limit);
  }

  /** By revision. A path or a `DocId` here may have been indexed again since, under another id or path. */
  removedSince(revision: number): Removal[] {
    return this.database.all('SELECT * FROM removals WHERE revision > ? ORDER BY revision', revision);
  }

  /** The paths that were changed or removed after `revision`. Undefined if they are more than `most`. */
  pathsChangedSince(revision: number, most: number): string[] | undefined {
    const rows = this.database.all<{ path: string }>(
      'SELECT path FROM files WHERE revision > ? UNION ALL SELECT path FROM removals WHERE revision > ? LIMIT ?',
      ...[revision, revision, most + 1],
    );
    return rows.length > most ? undefined : rows.map(({ path }) => path);
  }

  /** The files that were linked after `revision` or wait to be, and some that were linked at it. */
  linkedSince(revision: number): string[] {
    return this.database
      .all<{ path: string }>('SELECT path FROM files WHERE linked > ? OR linked = 0', revision)
      .map(({ path }) => path);
  }

  unlinked(limit: number, after = ''): FileRow[] {
    return this.rows('SELECT * FROM files WHERE linked = 0 AND path > ? ORDER BY path LIMIT ?', after, limit);
  }

  /** The longest file of at most `chunks` chunks, in the commonest language. It parsed without trouble. */
  typicalFile(chunks: number): FileRow | undefined {
    return this.database.get(
      `SELECT * FROM files WHERE chunkCount <= ? AND warning IS NULL
       AND language = (SELECT language FROM files GROUP BY language ORDER BY count(*) DESC LIMIT 1)
       ORDER BY chunkCount DESC LIMIT 1`,
      chunks,
    );
  }

  leftOut(): LeftOutRow[] {
    return this.database.all('SELECT * FROM leftOut');
  }

  leftOutFile(path: string): LeftOutRow | undefined {
    return this.database.get('SELECT * FROM leftOut WHERE path = ?', path);
  }

  countUnlinked(): number {
    return this.count('SELECT count(*) AS count FROM files WHERE linked = 0');
  }

  countActive(): number {
    return this.count('SELECT count(*) AS count FROM files WHERE syncedHash IS NOT hash');
  }

  /** The revision up to which no file is Active. */
  syncedRevision(): number {
    const sql = 'SELECT min(revision) - 1 AS revision FROM files WHERE syncedHash IS NOT hash';
    return this.database.get<{ revision: number | null }>(sql)?.revision ?? this.revision;
  }

  isEmpty(): boolean {
    return this.database.get('SELECT 1 FROM files LIMIT 1') === undefined;
  }

  countFiles(): number {
    return this.count('SELECT count(*) AS count FROM files');
  }

  countBySubKind(): Map<SubKind, number> {
    const sql = 'SELECT subKind, count(*) AS count FROM files GROUP BY subKind';
    return new Map(
      this.database
        .all<{ subKind: SubKind; count: number }>(sql)
        .map(({ subKind, count }) => [subKind, count]),
    );
  }

  countChunks(): number {
    return this.count('SELECT total(chunkCount) AS count FROM files');
  }

  /** A file's text, declarations and chunks. */
  source({ id, path }: FileRow): AnalysedFile {
    const row = this.database.get<{ text: Uint8Array; analysis: string }>(
      'SELECT text, analysis FROM sources WHERE file = ?',
      id,
    );
    if (!row) throw new Error(`The index has no source for ${path}.`);
    const bytes = Buffer.from(row.text.buffer, row.text.byteOffset, row.text.length);
    const text = bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8');
    return { path, text, analysis: JSON.parse(row.analysis) as Analysis };
  }

  /** A file's text alone, in UTF-8. */
  bytes({ id }: FileRow): Uint8Array | undefined {
    return this.database.get<{ text: Uint8Array }>('SELECT text FROM sources WHERE file = ?', id)?.text;
  }

  /** A file's source, with the outline that linking needs. */
  modelled(row: FileRow): AnalysedFile {
    const file = this.source(row);
    const stored = this.database.get<{ models: Uint8Array }>(
      'SELECT models FROM models WHERE file = ?',
      row.id,
    );
    if (stored) Object.assign(file.analysis, unpackModels(stored.models));
    return file;
  }

  /** Undefined between a file's analysis and its linking. */
  links(row: FileRow): FileLinks | undefined {
    const json = this.linksJson(row);
    return json === undefined ? undefined : (JSON.parse(json) as FileLinks);
  }

  lazyLinks({ id }: FileRow): LazyLinks | undefined {
    const sql = 'SELECT CAST(links AS BLOB) AS bytes FROM links WHERE file = ?';
    const row = this.database.get<{ bytes: Uint8Array }>(sql, id);
    return row && unpackLazily(row.bytes);
  }

  linksJson({ id }: FileRow): string | undefined {
    return this.database.get<{ links: string }>('SELECT links FROM links WHERE file = ?', id)?.links;
  }

  /** A file's source chunks, and then its structured ones. */
  searchableChunks({ id }: Pick<FileRow, 'id'>): SearchableChunk[] {
    return this.database
      .all<PackedChunks>('SELECT chunks, terms FROM keywords WHERE file = ? ORDER BY structured', id)
      .flatMap(unpackChunks);
  }

  /** The vector keys of each file that has changed since `revision`. */
  vectorKeysSince(revision: number): { path: string; keys: string[] }[] {
    return this.database
      .all<{ path: string; keys: string }>(
        `SELECT files.path, json_group_array(chunk.value ->> 'vectorKey') AS keys
         FROM files JOIN keywords ON file = files.id, json_each(chunks) AS chunk
         WHERE revision > ? GROUP BY revision`,
        revision,
      )
      .map(({ path, keys }) => ({ path, keys: JSON.parse(keys) as string[] }));
  }

  private rows(sql: string, ...values: Value[]): FileRow[] {
    return this.database.all(sql, ...values);
  }

  private count(sql: string): number {
    return this.database.get<{ count: number }>(sql)?.count ?? 0;
  }
}

/** The driver builds a row a field at a time, so one JSON text is several times quicker. */
function objectOf(fields: readonly (keyof FileRow)[]): string {
  return `json_object(${fields.map((field) => `'${field}', ${field}`).join()})`;
}
