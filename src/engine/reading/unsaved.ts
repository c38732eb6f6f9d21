import type { Analysis } from '../../contract/analysis.ts';
import { sha256 } from '../../contract/ids.ts';
import { LIMITS } from '../../contract/limits.ts';
import type { SearchableFile } from '../../contract/searchable.ts';
import { normalizeText } from '../../contract/text.ts';
import { unpackFacts } from '../../store/sqlite/facts.ts';
import { unpackModels } from '../../store/sqlite/file-models.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';
import { unpackChunks } from '../../store/sqlite/keywords.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import { type StoredFile, structuredParts } from '../chunks/parts.ts';
import { readOptionsIn } from '../fingerprint.ts';
import type { ParseJob, Prepared } from '../indexing/prepare.ts';
import { linkSettingsOf } from '../link-settings.ts';

export interface UnsavedFile {
  row: FileRow;
  file: StoredFile;
  searchable: SearchableFile;
}

interface Draft {
  text: string;
  hash?: string;
  analysed?: Promise<UnsavedFile | undefined>;
}

/** The editor's unsaved text. It lives only here, and is analysed only when someone asks for it. */
export class Unsaved {
  private readonly drafts = new Map<string, Draft>();

  constructor(
    private readonly index: () => IndexReader,
    private readonly prepare: (job: ParseJob) => Promise<Prepared>,
  ) {}

  set(path: string, text: string | undefined): void {
    if (text === undefined || text.length > LIMITS.fileBytes) this.drafts.delete(path);
    else this.drafts.set(path, { text: normalizeText(text) });
  }

  async all(): Promise<UnsavedFile[]> {
    const files = await Promise.all([...this.drafts.keys()].map((path) => this.get(path)));
    return files.filter((file) => file !== undefined);
  }

  /** Undefined for a file that is left out, or whose text is the indexed one. */
  async get(path: string): Promise<UnsavedFile | undefined> {
    const draft = this.drafts.get(path);
    const row = draft && this.index().file(path);
    if (!draft || !row) return undefined;
    const hash = (draft.hash ??= sha256(draft.text));
    if (hash === row.hash) return undefined;
    const known = await draft.analysed;
    if (known?.row.revision === row.revision) return known;
    return (draft.analysed = this.analyse(row, draft.text, hash));
  }

  private async analyse(row: FileRow, text: string, hash: string): Promise<UnsavedFile | undefined> {
    const { path, repoUrl } = row;
    const [prepared, { linkFile, programOf }, { searchableOf }] = await Promise.all([
      this.prepare({
        path,
        reading: { kind: 'text', text, hash, language: readOptionsIn(row.fingerprint).language },
      }),
      import('../../render/index.ts'),
      import('../chunks/searchable.ts'),
    ]);
    if ('reason' in prepared) return undefined;

    const index = this.index();
    const analysis = { ...JSON.parse(prepared.analysis), ...unpackModels(prepared.models) } as Analysis;
    const settings = linkSettingsOf(index);
    // Other files see the saved text's facts, but the file itself must see its own new ones.
    const find = (key: string) => {
      const own = prepared.facts.get(key);
      const found = index.facts.find(key);
      if (own === undefined) return found;
      const values = unpackFacts(path, own);
      return [
        ...found.filter((fact) => fact.path < path),
        ...values,
        ...found.filter((fact) => fact.path > path),
      ];
    };
    const { links } = linkFile(
      { path, text, analysis },
      programOf({ find }),
      settings,
      row.override ?? undefined,
    );
    const file = { path, text, analysis, links };
    const structured = structuredParts(file).map((part) => searchableOf(part, analysis));
    const chunks = [...unpackChunks(prepared.keywords), ...structured];
    return { row, file, searchable: { path, repoUrl, subKind: links.classification.subKind, chunks } };
  }
}
