import type { PathReason, Status, VectorStatus } from '../../contract/api/status.ts';
import { byPath } from '../../contract/order.ts';
import { SUB_KINDS } from '../../contract/sub-kinds.ts';
import { type FileRow, isActive } from '../../store/sqlite/rows.ts';
import { choicesOf, NO_EMBEDDER } from '../choices.ts';
import { activeModel, MODEL_PROBLEM } from '../models.ts';
import type { Stores } from '../storage.ts';
import { qdrantStatus } from '../team/index.ts';
import type { ReadAccess } from './access.ts';

/** Compares the source with the index, and writes nothing. */
export async function statusOf(
  { site, settings, stores, indexer }: ReadAccess,
  hurry = false,
): Promise<Status> {
  const { result, excluded, unmatched } = await (hurry ? indexer().compareInHurry() : indexer().compare({}));
  const { index, vectors } = stores();
  return index.database.read(() => {
    const choices = choicesOf(site, settings, index);
    const rows = index.remarkable();
    const counts = index.countBySubKind();
    const team = qdrantStatus(settings, choices, index);
    const differing = result.document_info.filter(({ status }) => status !== 'failed');
    const active = [...differing, ...rows.filter(isActive)].map(({ path }) => path);
    return {
      root: site.root,
      store: choices.store,
      connection_id: choices.connection,
      files: index.countFiles(),
      chunks: index.countChunks(),
      active: [...new Set([...active, ...team.paths])].sort(),
      flagged: reasons(rows, 'flag'),
      excluded: excluded.sort(byPath),
      warnings: [...unmatched, ...reasons(rows, 'warning')],
      sub_kinds: Object.fromEntries(
        SUB_KINDS.map((subKind) => [subKind, counts.get(subKind) ?? 0]),
      ) as Status['sub_kinds'],
      vectors: vectorStatus({ index, vectors }, choices.embedder),
      qdrant: team.qdrant,
    };
  });
}

function reasons(rows: FileRow[], field: 'flag' | 'warning'): PathReason[] {
  return rows.flatMap(({ path, [field]: reason }) => (reason === null ? [] : [{ path, reason }]));
}

function vectorStatus({ index, vectors }: Stores, embedder: string): VectorStatus {
  if (embedder === NO_EMBEDDER) return { embedder, ready: 0, pending: 0 };
  const model = activeModel(vectors)?.id;
  const chunks = index.countChunks();
  const pending = model === undefined ? chunks : countWaiting({ index, vectors }, model);
  return { embedder, model, ready: chunks - pending, pending, problem: vectors.notes.text(MODEL_PROBLEM) };
}

function countWaiting({ index, vectors }: Stores, model: string): number {
  const keys = index.vectorKeysSince(vectors.cursor(model, index.id)).flatMap((file) => file.keys);
  const missing = vectors.missing(model, keys);
  return keys.filter((key) => missing.has(key)).length;
}
