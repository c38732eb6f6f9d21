// The file's own text for a hit whose chunk holds something else: a description, a page without its markup, or cut lines.
import type { Span } from '../../contract/analysis.ts';
import type { SearchResult } from '../../contract/api/search.ts';
import { messageOf } from '../../contract/errors.ts';
import { CHARACTERS_PER_TOKEN, LIMITS } from '../../contract/limits.ts';
import type { ChunkLabels } from '../../contract/links.ts';
import type { Payload } from '../../contract/payload.ts';
import { highlights, isStructured, type Query } from '../../search/index.ts';
import type { Part } from '../chunks/parts.ts';
import type { FilePayloads } from '../chunks/payloads.ts';
import type { Team } from '../team/index.ts';
import type { Found } from './results.ts';

const MOST_CHARACTERS = LIMITS.chunkTokens * CHARACTERS_PER_TOKEN;

/** A part of an indexed file, with what its payload does not say. */
export function foundIn(
  payloads: FilePayloads,
  part: Part,
  labels?: ChunkLabels,
): Pick<Found, 'payload' | 'lines' | 'symbolLine'> {
  const { span, source, declaration } = part;
  const payload = payloads.of(part, labels);
  if (source?.pdfPages) return { payload };
  const line = declaration?.line ?? 0;
  return {
    payload,
    lines: source && source.text === undefined ? undefined : linesAround(span, payloads.file.text),
    symbolLine: span.startLine <= line && line <= span.endLine ? line : undefined,
  };
}

/** A description in Qdrant comes without its lines, which are in the other chunks of its file. */
export async function withTeammatesLines(found: Found[], team: Team, notices: string[]): Promise<Found[]> {
  const files = new Map<string, Promise<string[] | undefined>>();
  const read = async ({ ConnectionId, RepoUrl, RelativePath, IndexedUtc }: Payload) => {
    try {
      const file = await team.teamFile({
        connection_id: ConnectionId,
        repo_url: RepoUrl,
        path: RelativePath,
      });
      return file.payloads[0]?.IndexedUtc === IndexedUtc ? file.text.split('\n') : undefined;
    } catch (error) {
      notices.push(`Some teammates' hits lack their source. ${messageOf(error)}`);
      return undefined;
    }
  };
  return Promise.all(
    found.map(async (one) => {
      const { payload, state } = one;
      if (!state.team || !isStructured(payload)) return one;
      const key = `${payload.ConnectionId} ${payload.DocId}`;
      if (!files.has(key)) files.set(key, read(payload));
      const lines = (await files.get(key))?.slice((payload.LineStart ?? 1) - 1, payload.LineEnd);
      return { ...one, lines: lines?.join('\n') };
    }),
  );
}

/** A description may cover a class of any length, so its lines are cut to the size of the largest chunk. */
export function sourceOf(lines: string, startLine: number, query: Query): SearchResult['source'] {
  const lastBreak = lines.lastIndexOf('\n', MOST_CHARACTERS);
  const text =
    lines.length <= MOST_CHARACTERS ? lines : lines.slice(0, lastBreak > 0 ? lastBreak : MOST_CHARACTERS);
  return { text, end_line: startLine + text.split('\n').length - 1, highlights: highlights(query, text) };
}

/** Whole lines, unless the span is a small part of a very long one. */
function linesAround({ start, end }: Span, text: string): string {
  const lineStart = text.slice(0, start).lastIndexOf('\n') + 1;
  const nextBreak = text.indexOf('\n', Math.max(start, end - 1));
  const lineEnd = nextBreak < 0 ? text.length : nextBreak;
  return text.slice(
    start - lineStart > LIMITS.lineCharacters ? start : lineStart,
    lineEnd - end > LIMITS.lineCharacters ? end : lineEnd,
  );
}
