import type { Excerpt } from '../contract/api/context.ts';
import type { Project } from '../contract/api/project.ts';
import type { ToolInput } from '../contract/api/tools.ts';
import { KindexError } from '../contract/errors.ts';
import { excerptOfPayload, placeOf, quote } from './excerpts.ts';
import { pathOf } from './filters.ts';
import { notesOf } from './listing.ts';

export async function chunk(project: Project, input: ToolInput<'chunk'>): Promise<string> {
  const { line, neighbours } = input;
  const all = await excerptsOf(project, input);
  const sources = all.filter(({ form }) => form !== 'description');
  // A blank line between two chunks counts as the start of the second.
  const first = sources.findIndex(({ end_line }) => end_line >= line);
  if (first < 0) {
    const end = sources.at(-1)?.end_line ?? 0;
    throw new KindexError(
      'usage',
      `line: ${input.path} has no text after ${end}, so ${line} is past its end.`,
    );
  }
  // A PDF's page, or a very long line, holds several chunks.
  const last = Math.max(
    first,
    sources.findLastIndex(({ start_line }) => start_line <= line),
  );
  const [from, to] = [Math.max(0, first - neighbours), last + neighbours + 1];
  const beyond = [sources[from - 1], sources[to]].flatMap((next) => (next ? [placeOf(next)] : []));
  const notices = beyond.length > 0 ? [`The file goes on at ${beyond.join(' and ')}.`] : [];
  return (sources.slice(from, to).map(quote).join('') + notesOf(notices)).trimEnd();
}

async function excerptsOf(project: Project, { path, team }: ToolInput<'chunk'>): Promise<Excerpt[]> {
  if (!team) return (await project.payloads(pathOf(project, path))).map(excerptOfPayload);
  const { payloads } = await project.teamFile({
    connection_id: team.connection,
    repo_url: team.repository,
    path,
  });
  return payloads.map((payload) => ({ ...excerptOfPayload(payload), team }));
}
