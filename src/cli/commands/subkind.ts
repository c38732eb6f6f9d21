import type { Project } from '../../contract/api/project.ts';
import { KindexError } from '../../contract/errors.ts';
import { parseSubKind, SUB_KINDS } from '../../contract/sub-kinds.ts';
import { type CommonFlags, projectCommand } from '../options.ts';
import { plain, printResult } from '../output.ts';
import { pathIn, withProject } from '../session.ts';

export const subkindCommand = projectCommand(
  'subkind',
  "Show a file's SubKind with its evidence, or override it",
)
  .argument('<file>')
  .argument('[kind]', SUB_KINDS.join(', '))
  .option('--clear', 'remove the override')
  .action(async (file: string, kind: string | undefined, flags: CommonFlags & { clear?: boolean }) => {
    if (kind !== undefined && flags.clear)
      throw new KindexError('usage', 'Give either a SubKind or --clear.');
    const subKind = kind === undefined ? undefined : parseSubKind(kind);
    await withProject(flags, async (project) => {
      const path = pathIn(project, flags, file);
      if (!subKind && !flags.clear) return showEvidence(project, path, flags);
      for (const result of await project.override([path], subKind))
        await printResult(flags.json, result, headline);
    });
  });

async function showEvidence(project: Project, path: string, flags: CommonFlags): Promise<void> {
  const { classification, override } = await project.outline(path);
  const { subKind, detected, flag } = classification;
  const evidence = classification.evidence.map(({ subKind, reason }) => ({ sub_kind: subKind, reason }));
  await printResult(flags.json, { path, sub_kind: subKind, override, detected, evidence, flag }, (result) =>
    [
      headline(result),
      ...(override ? [`  detected as ${detected}`] : []),
      ...evidence.map(({ sub_kind, reason }) => `  ${sub_kind}: ${plain(reason)}`),
      ...(flag ? [`  flagged for review: ${plain(flag)}`] : []),
    ].join('\n'),
  );
}

function headline({
  path,
  sub_kind,
  override,
}: {
  path: string;
  sub_kind: string;
  override: boolean;
}): string {
  return `${plain(path)} is ${sub_kind} (${override ? 'override' : 'detected'})`;
}
