import type { FacetCount } from '../../contract/api/team.ts';
import { type CommonFlags, projectCommand } from '../options.ts';
import { colors, plain, printResult } from '../output.ts';
import { withProject } from '../session.ts';

export const facetsCommand = projectCommand('facets', 'Count chunks by Kind, SubKind and ChunkFlavor').action(
  async (flags: CommonFlags) =>
    printResult(flags.json, await withProject(flags, (project) => project.facets()), describe),
);

function describe(entries: FacetCount[]): string {
  const projectOf = (entry?: FacetCount) => entry && `${entry.org_id}/${entry.project_id}`;
  const lines = entries.flatMap((entry, at) => {
    const { count, facets } = entry;
    const line = `${String(count).padStart(8)}${'  '.repeat(facets.length)}${facets.at(-1)?.value ?? ''}`;
    const project = projectOf(entry) ?? '';
    return project === projectOf(entries[at - 1]) ? [line] : [colors.bold(plain(project)), line];
  });
  return lines.join('\n') || 'No chunks.';
}
