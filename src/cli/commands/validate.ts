import type { ValidationReport } from '../../contract/api/team.ts';
import { type CommonFlags, projectCommand } from '../options.ts';
import { colors, counted, plain, printResult } from '../output.ts';
import { withProject } from '../session.ts';

const BACKENDS = { sqlite: 'SQLite', export: 'the export', qdrant: 'Qdrant' };

export const validateCommand = projectCommand(
  'validate',
  'Check the stored index against the contract, and that SQLite, the export and Qdrant agree',
).action(async (flags: CommonFlags) => {
  const report = await withProject(flags, (project) => project.validate());
  if (!report.valid) process.exitCode = 1;
  await printResult(flags.json, report, describe);
});

function describe({ valid, chunks, backends, problems }: ValidationReport): string {
  const checked = `${counted(chunks, 'chunk')} in ${new Intl.ListFormat('en-GB').format(backends.map((name) => BACKENDS[name]))}`;
  if (valid) return `${colors.green('Valid')}: ${checked}.`;
  return [
    ...problems.map(({ chunk_id, path, message }) =>
      plain([chunk_id, path, message].filter(Boolean).join('  ')),
    ),
    `${colors.red(counted(problems.length, 'problem'))} among ${checked}.`,
    '"kindex index" sends what Qdrant lacks, and "kindex index --force" writes every chunk again.',
  ].join('\n');
}
