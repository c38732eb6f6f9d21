import type { Project } from '../contract/api/project.ts';
import type { OutlineChunk } from '../contract/api/status.ts';
import type { ToolInput } from '../contract/api/tools.ts';
import { span } from './excerpts.ts';
import { pathOf } from './filters.ts';
import { listing } from './listing.ts';

const MOST_MEMBERS = 20;

export async function outline(project: Project, input: ToolInput<'outline'>): Promise<string> {
  const { path, language, classification, chunks } = await project.outline(pathOf(project, input.path));
  const payloads = new Map((await project.payloads(path)).map((payload) => [payload.ChunkId, payload]));
  const sources = chunks.filter((chunk) => !chunk.structured && chunk.end_line >= input.from_line);
  const routes = new Map(chunks.flatMap((chunk) => (chunk.endpoint ? [[chunk.start_line, chunk.id]] : [])));

  const lines = sources.map((chunk) => {
    const route = payloads.get(routes.get(chunk.start_line) ?? '')?.Title;
    const members = payloads.get(chunk.id)?.Symbols?.filter((name) => name !== chunk.symbol) ?? [];
    const more = members.length > MOST_MEMBERS ? `, and ${members.length - MOST_MEMBERS} more` : '';
    const parts = [
      span(chunk.start_line, chunk.end_line),
      nameOf(chunk),
      route && `[${route}]`,
      members.length > 0 && `{ ${members.slice(0, MOST_MEMBERS).join(', ')}${more} }`,
    ];
    return parts.filter(Boolean).join(' ');
  });
  const role = classification.subKind === 'Other' ? '' : `; ${classification.subKind}`;
  const body = listing(lines, (shown) => `Give from_line ${sources[shown]?.start_line ?? 1}.`);
  return `${path} [${language}${role}]\n${body || 'It has nothing to outline there.'}`;
}

function nameOf({ signature, symbol, symbol_type }: OutlineChunk): string {
  return (
    signature?.replace(/\s+/g, ' ') ?? (symbol ? `${symbol_type ?? ''} ${symbol}`.trim() : '(top level)')
  );
}
