import { closeSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KindexError } from '../contract/errors.ts';
import { retryWhileHeld } from '../held-files.ts';
import { patchedText, wholeText } from './local-index-text.ts';
import { stampOf, statFile } from './stamps.ts';

const NAME = 'local-index.json';
const CORRUPT_NAME = 'local-index.corrupt.json';
const MAX_BYTES = 128 * 1024 * 1024;

export interface LocalIndexRecord {
  FilePath: string;
  DocId: string;
  /** The text that vectors and Qdrant have caught up with. A file is Active while the two hashes differ. */
  ContentHash?: string | undefined;
  ActiveContentHash: string;
  SubKind: string;
  LastIndexedUtc: string;
  FlagForReview?: true | undefined;
}

/** The fields of a record that say what a person changed by hand. */
export interface EditableRecord {
  DocId: string;
  SubKind?: string | null | undefined;
  LastIndexedUtc?: string | null | undefined;
  Reindex?: string | null | undefined;
}

/** `local-index.json`: a view of the index for people and other tools. SQLite is the record. */
export class LocalIndexFile {
  constructor(private readonly folder: string) {}

  stamp(): string | undefined {
    const stats = statFile(join(this.folder, NAME));
    return stats && stampOf(stats);
  }

  /** Returns what is wrong with the file, if it is corrupt. */
  async read(): Promise<EditableRecord[] | { problem: string }> {
    const [z, { readJsonFile }] = await Promise.all([import('zod'), import('./json-file.ts')]);
    const optional = z.string().nullish();
    const schema = z.array(
      z.object({ DocId: z.string(), SubKind: optional, LastIndexedUtc: optional, Reindex: optional }),
    );
    try {
      const records = schema.safeParse(readJsonFile(this.folder, NAME, MAX_BYTES));
      return records.data ?? { problem: `${NAME} is not a list of file records.` };
    } catch (error) {
      if (error instanceof KindexError) return { problem: error.message };
      throw error;
    }
  }

  /** Returns the name under which the file is kept. */
  setAside(): string {
    retryWhileHeld(() => renameSync(join(this.folder, NAME), join(this.folder, CORRUPT_NAME)));
    return CORRUPT_NAME;
  }

  write(records: LocalIndexRecord[]): void {
    this.replace(wholeText(records));
  }

  /**
   * Changes some records of a file that is as Kindex wrote it. Writes nothing, and returns false, unless that makes
   * the records more by `growth`.
   */
  patch(changed: LocalIndexRecord[], removedIds: string[], growth: number): boolean {
    const patched = patchedText(readFileSync(join(this.folder, NAME)), changed, removedIds);
    if (patched.growth === growth) this.replace(patched.pieces);
    return patched.growth === growth;
  }

  /** The caller holds the write lock, so one temporary name serves, and a crash leaves no litter. */
  private replace(pieces: Iterable<string | Uint8Array>): void {
    const temporary = join(this.folder, `${NAME}.tmp`);
    const descriptor = openSync(temporary, 'w');
    try {
      for (const piece of pieces) writeFileSync(descriptor, piece);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    retryWhileHeld(() => renameSync(temporary, join(this.folder, NAME)));
  }
}
