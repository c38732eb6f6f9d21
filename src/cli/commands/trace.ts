import { Option } from 'commander';
import { traceAsMermaid, traceAsTree } from '../../contract/api/trace-text.ts';
import { type CommonFlags, projectCommand } from '../options.ts';
import { colors, plain, printResult } from '../output.ts';
import { pathIn, withProject } from '../session.ts';

const STYLE = {
  symbol: (text: string) => colors.bold(plain(text)),
  detail: (text: string) => colors.dim(plain(text)),
  warning: (text: string) => colors.yellow(plain(text)),
};

export const traceCommand = projectCommand(
  'trace',
  'Follow a route down through the layers, or a model or method back to its routes',
)
  .argument('<target...>', '"POST /api/x", a URL, a type, Type.Method, "from Type.Method" or FILE:LINE')
  .addOption(new Option('--mermaid', 'print a Mermaid flowchart').conflicts('json'))
  .action((words: string[], flags: CommonFlags & { mermaid?: boolean }) =>
    withProject(flags, async (project) => {
      const target = words
        .join(' ')
        .replace(
          /^(from )?(.+\.cs)(?=:\d+$)/i,
          (_, from: string | undefined, file: string) => (from ?? '') + pathIn(project, flags, file),
        );
      await printResult(flags.json, await project.trace(target), (root) =>
        flags.mermaid ? plain(traceAsMermaid(root)) : traceAsTree(root, STYLE),
      );
    }),
  );
