import type { FileOutline } from '../../contract/api/status.ts';
import { KindexError } from '../../contract/errors.ts';
import { chunkIdPrefix } from '../../contract/ids.ts';
import { nearest } from '../../contract/nearest.ts';
import { ordinal } from '../../contract/order.ts';
import type { Payload } from '../../contract/payload.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import { choicesOf } from '../choices.ts';
import { FilePayloads } from '../chunks/payloads.ts';
import { type ReadAccess, isCurrent } from './access.ts';
import { behind, freshen } from './freshness.ts';

/** One file as it is now, with its unsaved text if it has any. */
export async function openFile(access: ReadAccess, path: string): Promise<FilePayloads> {
  const { site, settings, stores, unsaved } = access;
  await requireIndexed(access, path);
  const draft = await unsaved.get(path);
  const { index } = stores();
  return index.database.read(() => {
    const scope = choicesOf(site, settings, index);
    if (draft) return new FilePayloads(draft.row, draft.file, scope);
    const row = index.file(path);
    if (!row) throw new KindexError('missing', `${path} is no longer indexed.`);
    return FilePayloads.load(index, row, scope);
  });
}

/** Brings one file up to date. Throws, with the reason, if it is not indexed. */
export async function requireIndexed(
  { source, stores, indexer }: ReadAccess,
  path: string,
): Promise<FileRow> {
  const stored = stores().index.file(path);
  if (stored && isCurrent(source, stored) && stores().index.linksJson(stored)) return stored;
  await indexer().hint([path]);
  const problem = await indexer().freshen();
  if (problem) throw new KindexError('failure', behind(problem));
  const row = stores().index.file(path);
  if (row) return row;

  const { excluded } = await indexer().compare({});
  const entry = excluded.find(
    (left) => left.path === path || (left.path.endsWith('/') && path.startsWith(left.path)),
  );
  if (entry) throw new KindexError('missing', `${path} is not indexed: ${entry.reason}.`);
  const known = stores().index.paths();
  const [guess] = [...known.filter((other) => other.endsWith(`/${path}`)), ...nearest(path, known, 1)];
  throw new KindexError(
    'missing',
    `${path} is not an indexed file.${guess ? ` Did you mean ${guess}?` : ''}`,
  );
}

export function outlineOf(payloads: FilePayloads): FileOutline {
  const { row, file } = payloads;
  return {
    path: row.path,
    language: row.language,
    classification: file.links?.classification ?? {
      subKind: row.subKind,
      detected: row.subKind,
      evidence: [],
    },
    override: row.override !== null,
    chunks: payloads.inOrder().map((part) => {
      const payload = payloads.of(part);
      return {
        id: payload.ChunkId,
        part_index: payload.PartIndex,
        start_line: part.span.startLine,
        end_line: part.span.endLine,
        flavor: payload.ChunkFlavor,
        structured: !part.source,
        symbol: payload.Symbol,
        symbol_line: part.declaration?.line,
        symbol_type: payload.SymbolType,
        signature: payload.Meta.Signature,
        endpoint: payload.Endpoint?.EndpointKey,
      };
    }),
  };
}

export async function payloadsAround(access: ReadAccess, chunkId: string): Promise<Payload[]> {
  await freshen(access);
  const { index } = access.stores();
  const { store } = choicesOf(access.site, access.settings, index);
  for (const { path, docId } of index.fields(['path', 'docId'])) {
    if (!chunkId.startsWith(chunkIdPrefix(store, docId))) continue;
    const payloads = (await openFile(access, path)).all();
    if (payloads.some(({ ChunkId }) => ChunkId === chunkId)) return payloads;
  }
  throw new KindexError(
    'missing',
    `No chunk has the id "${chunkId}". An id changes when its chunk moves; search again.`,
  );
}

/** Every indexed file as it is now, by path. Each is whole, even if another process writes meanwhile. */
export async function* currentFiles(access: ReadAccess): AsyncGenerator<FilePayloads> {
  const { site, settings, stores } = access;
  if (stores().index.revision === 0)
    throw new KindexError('missing', `${site.root} has no index yet. Run "kindex index".`);
  // A sweep that was made a moment ago may have missed a change, and an export is worth a new one.
  await access.indexer().hint(['']);
  const isFresh = await freshen(access);
  const { index } = stores();
  const scope = choicesOf(site, settings, index);
  for (const path of index.paths().sort(ordinal)) {
    const payloads = index.database.read(() => {
      const row = index.file(path);
      return row && isFresh(row) && FilePayloads.load(index, row, scope);
    });
    if (payloads) yield payloads;
  }
}
