import type { TraceNode } from '../../src/contract/api/trace.ts';
import type { Facts } from '../../src/contract/links.ts';
import type { ProjectSettings } from '../../src/contract/settings/project.ts';
import { openFrames } from '../../src/graph/frames/index.ts';
import { type Codebase, openCodebase, trace } from '../../src/queries/index.ts';
import { openEmpty } from '../../src/store/sqlite/format.ts';
import { GraphTables, packGraph } from '../../src/store/sqlite/graph.ts';
import { INDEX_MIGRATIONS } from '../../src/store/sqlite/schema.ts';
import { linkAll, type Sources } from '../support/linking.ts';

export async function codebaseOf(sources: Sources, settings: ProjectSettings = {}) {
  const { linked, facts } = await linkAll(sources, settings);
  return codebaseOfLinked(linked, facts, settings);
}

/** Stores the graph of linked files in the real tables of a database in memory. */
export function codebaseOfLinked(
  linked: Awaited<ReturnType<typeof linkAll>>['linked'],
  facts: Facts,
  settings?: ProjectSettings,
) {
  const database = openEmpty(INDEX_MIGRATIONS);
  database.exec('DROP TABLE files; CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT, language TEXT)');
  const tables = new GraphTables(database);
  for (const [id, { path, analysis, graph }] of linked.entries()) {
    database.run('INSERT INTO files VALUES (?, ?, ?)', id, path, analysis.container.LanguageId);
    tables.put(id, packGraph(graph));
  }
  return openCodebase(tables, () =>
    openFrames(tables, facts, (path) => linked.find((file) => file.path === path), settings),
  );
}

export function nodesOf(node: TraceNode): TraceNode[] {
  return [node, ...node.children.flatMap(nodesOf)];
}

/** The steps below a function, each once. */
export const below = (target: string, codebase: Codebase) => [
  ...new Set(
    nodesOf(trace(`from ${target}`, { all: true }, codebase))
      .slice(1)
      .map(({ symbol, access }) => (access ? `${symbol} ${access}` : symbol)),
  ),
];
/** Which of the functions named `on…` a function leads to. */
export const reached = (target: string, codebase: Codebase) =>
  below(target, codebase)
    .flatMap((name) => /(?:^|\.)on_?(\w+)$/i.exec(name)?.[1].toLowerCase() ?? [])
    .sort()
    .join(' ');
