import type { DocumentInfo, IndexResult } from '../../contract/api/indexing.ts';
import { docId } from '../../contract/ids.ts';
import { byPath } from '../../contract/order.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';
import type { FileState } from '../../store/sqlite/rows.ts';
import type { ListedDocument } from '../../workspace/source.ts';

/** What one run did, or would do. Each change is noted before it is stored. */
export class Report {
  skipped = 0;
  embedded = 0;
  readonly warnings: string[] = [];
  private errors: IndexResult['errors'] = [];
  private documents: DocumentInfo[] = [];
  private readonly started = performance.now();

  get changed(): boolean {
    return this.documents.some(({ status }) => status !== 'failed');
  }

  indexed(index: IndexReader, { path, docId, hash }: FileState): void {
    const removed = index.file(path)?.chunkCount ?? 0;
    this.documents.push({
      path,
      doc_id: docId,
      hash,
      status: 'indexed',
      chunk_count: 0,
      chunks_removed: removed,
    });
  }

  /** Does nothing for a path that is not indexed. */
  deleted(index: IndexReader, path: string): void {
    const row = index.file(path);
    if (!row) return;
    const { docId, hash, chunkCount } = row;
    this.documents.push({
      path,
      doc_id: docId,
      hash,
      status: 'deleted',
      chunk_count: 0,
      chunks_removed: chunkCount,
    });
  }

  failed(index: IndexReader, { path, repoUrl, canonical }: ListedDocument, message: string): void {
    const removed = index.file(path)?.chunkCount ?? 0;
    const id = docId(repoUrl, canonical);
    this.errors.push({ path, message });
    this.documents.push({
      path,
      doc_id: id,
      hash: '',
      status: 'failed',
      chunk_count: 0,
      chunks_removed: removed,
    });
  }

  /** A file's chunks are not all known until it is linked. */
  countChunks(index: IndexReader): void {
    for (const document of this.documents) document.chunk_count = index.file(document.path)?.chunkCount ?? 0;
  }

  /** One report for this run and a later one. */
  including(later: Report): this {
    this.skipped = later.skipped;
    this.embedded += later.embedded;
    this.warnings.push(...later.warnings);
    this.errors = [...this.errors, ...later.errors];
    this.documents = [...this.documents, ...later.documents];
    return this;
  }

  result(store: string): IndexResult {
    const count = (status: DocumentInfo['status']) =>
      this.documents.filter((info) => info.status === status).length;
    return {
      store,
      indexed: count('indexed'),
      skipped: this.skipped,
      failed: count('failed'),
      deleted: count('deleted'),
      embedded: this.embedded,
      chunks_total: this.documents.reduce((sum, info) => sum + info.chunk_count, 0),
      duration_ms: Math.round(performance.now() - this.started),
      errors: this.errors.sort(byPath),
      warnings: this.warnings,
      document_info: this.documents.sort(byPath),
    };
  }
}
