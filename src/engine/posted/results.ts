import type { DocumentInfo, IndexResult } from '../../contract/api/indexing.ts';
import { byPath } from '../../contract/order.ts';

/** One result for a request: the runs of each of its connections, and the documents that never got to one. */
export function resultOf(
  store: string,
  started: number,
  runs: IndexResult[],
  refused: IndexResult['errors'] = [],
): IndexResult {
  const documents = [...runs.flatMap((run) => run.document_info), ...refused.map(failedInfo)].sort(byPath);
  const withStatus = (status: DocumentInfo['status']) => documents.filter((info) => info.status === status);
  return {
    store,
    indexed: withStatus('indexed').length,
    skipped: withStatus('skipped').length,
    failed: withStatus('failed').length,
    deleted: withStatus('deleted').length,
    embedded: runs.reduce((sum, run) => sum + run.embedded, 0),
    chunks_total: withStatus('indexed').reduce((sum, info) => sum + info.chunk_count, 0),
    duration_ms: Math.round(performance.now() - started),
    errors: [...refused, ...runs.flatMap((run) => run.errors)],
    warnings: runs.flatMap((run) => run.warnings),
    document_info: documents,
  };
}

function failedInfo({ path }: { path: string }): DocumentInfo {
  return { path, doc_id: '', hash: '', status: 'failed', chunk_count: 0, chunks_removed: 0 };
}
