import { type CommonFlags, projectCommand } from '../options.ts';
import { print } from '../output.ts';
import { withProject } from '../session.ts';

export const exportCommand = projectCommand('export', 'Print every payload as JSON Lines')
  .option('--segments', 'print the manifest of embedded segments instead')
  .action((flags: CommonFlags & { segments?: boolean }) =>
    withProject(flags, async (project) => {
      for await (const entry of flags.segments ? project.exportSegments() : project.export()) {
        await print(JSON.stringify(entry));
      }
    }),
  );
