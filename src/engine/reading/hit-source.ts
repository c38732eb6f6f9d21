import { LRUCache } from 'lru-cache';
import { memo } from '../../model/collections.ts';
import type { HitFile } from '../../search/index.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';
import type { LazyLinks } from '../../store/sqlite/links.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import { FilePayloads, type Scope } from '../chunks/payloads.ts';
import { foundIn } from './source-lines.ts';

/** How many bytes of recent hits' files are kept. A query that is being typed finds the same files again. */
const RECENT_BYTES = 16_000_000;

/** By the generation and scope that their payloads were made for. */
const recent = new LRUCache<string, HitSource>({
  maxSize: RECENT_BYTES,
  sizeCalculation: ({ size }) => size,
});

/** A stored file as a search loads it. A hit is one chunk of what may be hundreds, so only its labels are parsed. */
export class HitSource implements HitFile {
  readonly path: string;
  readonly chunks: HitFile['chunks'];
  readonly payloads: FilePayloads;
  readonly size: number;
  private readonly links: LazyLinks | undefined;
  private readonly found = new Map<number, ReturnType<typeof foundIn> | undefined>();

  static of(index: IndexReader, row: FileRow, scope: Scope): HitSource {
    const key = [row.generation, row.revision, scope.store, scope.connection, scope.orgId].join();
    return memo<string, HitSource>(recent, key, () => new HitSource(index, row, scope));
  }

  private constructor(index: IndexReader, row: FileRow, scope: Scope) {
    this.path = row.path;
    this.links = index.lazyLinks(row);
    this.payloads = new FilePayloads(row, { ...index.source(row), links: this.links?.links }, scope);
    this.size = 1 + this.payloads.file.text.length + (this.links?.bytes ?? 0);
    this.chunks = this.payloads.parts.map(({ span: { startLine, endLine }, language, source, symbols }) => ({
      startLine,
      endLine,
      language: language.LanguageId,
      structured: !source,
      symbols,
    }));
  }

  /** Undefined if the file has no such chunk. */
  chunk(at: number) {
    return memo(this.found, at, () => {
      const part = this.payloads.parts[at];
      const labels = part?.source && this.links?.labelsOf(at);
      return part && foundIn(this.payloads, part, labels);
    });
  }
}
