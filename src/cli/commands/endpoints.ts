import type { EndpointSummary } from '../../contract/api/trace.ts';
import { type CommonFlags, projectCommand } from '../options.ts';
import { colors, counted, plain, printResult } from '../output.ts';
import { withProject } from '../session.ts';

/** A longer cell pushes its own row to the right, and no other. */
const MAX_COLUMN = 56;

export const endpointsCommand = projectCommand(
  'endpoints',
  'List every route with its verbs, authorization and handler',
)
  .argument('[text]', 'list only those whose route or action has this text')
  .action((text: string | undefined, flags: CommonFlags) =>
    withProject(flags, async (project) => {
      const wanted = text?.toLowerCase() ?? '';
      const all = await project.endpoints();
      await printResult(
        flags.json,
        all.filter(({ route, symbol }) => `${route} ${symbol}`.toLowerCase().includes(wanted)),
        table,
      );
    }),
  );

function table(endpoints: EndpointSummary[]): string {
  if (endpoints.length === 0) return 'No endpoints.';
  const rows = [
    ['Verbs', 'Route', 'Access', 'Action', 'Handler'],
    ...endpoints.map((each) =>
      [each.methods.join(','), each.route, accessOf(each), each.symbol, each.handler ?? ''].map(plain),
    ),
  ];
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.min(
      MAX_COLUMN,
      rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
    ),
  );
  const [heading = '', ...lines] = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return [colors.bold(heading), ...lines, colors.dim(counted(endpoints.length, 'route'))].join('\n');
}

function accessOf({ allow_anonymous, requires_authentication, roles, policies }: EndpointSummary): string {
  if (allow_anonymous) return 'anonymous';
  return [...roles, ...policies].join(',') || (requires_authentication ? 'authenticated' : 'open');
}
