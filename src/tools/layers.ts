import type { Project } from '../contract/api/project.ts';
import type { ToolInput } from '../contract/api/tools.ts';
import { traceAsTree } from '../contract/api/trace-text.ts';
import type { EndpointSummary } from '../contract/api/trace.ts';
import { listing } from './listing.ts';

export async function trace(project: Project, { target }: ToolInput<'trace'>): Promise<string> {
  const lines = traceAsTree(await project.trace(target)).split('\n');
  return listing(lines, () => 'Trace one of the symbols above to see its part.');
}

export async function endpoints(
  project: Project,
  { filter = '', offset }: ToolInput<'endpoints'>,
): Promise<string> {
  const all = (await project.endpoints()).map(lineOf);
  if (all.length === 0)
    return 'No ASP.NET Core endpoints were found. For other frameworks, search for the route.';
  const words = filter.toLowerCase().split(/\s+/);
  const matching = all.filter((line) => words.every((word) => line.toLowerCase().includes(word)));
  if (matching.length <= offset)
    return `Nothing to list: ${matching.length} of ${all.length} endpoints match.`;
  return listing(matching.slice(offset), (shown) => `Give a filter, or offset ${offset + shown}.`);
}

function lineOf(endpoint: EndpointSummary): string {
  const { methods, route, symbol, handler, path, line } = endpoint;
  const steps = handler ? `${symbol} -> ${handler}` : symbol;
  return `${methods.join(',')} ${route}  ${steps}  [${accessOf(endpoint)}]  ${path}:${line}`;
}

function accessOf({ requires_authentication, roles, policies }: EndpointSummary): string {
  if (!requires_authentication) return 'anonymous';
  const rules = [...roles.map((role) => `role ${role}`), ...policies.map((policy) => `policy ${policy}`)];
  return rules.join(', ') || 'authenticated';
}
