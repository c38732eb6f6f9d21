import type { GraphApi } from '../../contract/api/graph.ts';
import type { FoundFact } from '../../contract/links.ts';
import type { openFrames } from '../../graph/frames/index.ts';
import { memo } from '../../model/collections.ts';
import type { Graph } from '../../model/graph.ts';
import type * as queries from '../../queries/index.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';
import { linkSettingsOf } from '../link-settings.ts';
import type { ReadAccess } from './access.ts';
import { freshen, type IsFresh } from './freshness.ts';

type Queries = typeof queries;
type Query<Result> = (queries: Queries, codebase: queries.Codebase, index: IndexReader) => Result;

/** Runs some work, and deals with a damaged index. */
type Guard = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Answers from the code graph. What queries work out is kept until the index changes. */
export function graphApi(access: ReadAccess, guard: Guard): GraphApi {
  let kept: { index: IndexReader; version: number; isFresh: IsFresh; codebase: queries.Codebase } | undefined;

  let open: typeof openFrames | undefined;

  /** Frames need every language's resolver, so they are loaded only for the questions that use them. */
  async function withFrames<Result>(query: Query<Result>): Promise<Result> {
    ({ openFrames: open } = await import('../../graph/frames/index.ts'));
    return fresh(query);
  }

  function framesOf(graph: Graph, index: IndexReader) {
    const found = new Map<string, FoundFact[]>();
    const read = (path: string) => {
      const row = index.file(path);
      return row && index.modelled(row);
    };
    const settings = linkSettingsOf(index);
    return open?.(graph, { find: (key) => memo(found, key, () => index.facts.find(key)) }, read, settings);
  }

  async function onSnapshot<Result>(query: Query<Result>, isFresh: IsFresh): Promise<Result> {
    const [loaded, { freshGraph }] = await Promise.all([
      import('../../queries/index.ts'),
      import('./live-graph.ts'),
    ]);
    const { index } = access.stores();
    return index.database.read(() => {
      const version = index.dataVersion;
      if (kept?.index !== index || kept.version !== version || kept.isFresh !== isFresh) {
        const graph = freshGraph(index, isFresh);
        kept = {
          index,
          version,
          isFresh,
          codebase: loaded.openCodebase(graph, () => framesOf(graph, index)),
        };
      }
      return query(loaded, kept.codebase, index);
    });
  }

  const fresh = <Result>(query: Query<Result>) => guard(async () => onSnapshot(query, await freshen(access)));

  return {
    callers: (target, { depth = 1 } = {}) =>
      fresh(({ callers }, codebase) => callers(target, depth, codebase)),
    callees: (target) => fresh(({ callees }, codebase) => callees(target, codebase)),
    impact: (targets) => fresh(({ impact }, codebase) => impact(targets, codebase)),
    trace: (target, options) =>
      withFrames(({ trace }, codebase, index) => {
        const noise = JSON.parse(index.notes.text('noise') ?? '[]') as string[];
        return trace(target, { ...options, noise }, codebase);
      }),
    endpoints: (filter = {}) =>
      (filter.writes === undefined ? fresh : withFrames)(({ endpoints }, codebase) =>
        endpoints(filter, codebase),
      ),
    map: (maxTokens) =>
      fresh(({ systemMap }, codebase, index) => systemMap(maxTokens, index.paths(), codebase)),
    async relevantCode(request) {
      // The graph is of the saved text, so its lines say nothing of a file that has been edited since.
      const edited = new Set((await access.unsaved.all()).map(({ row }) => row.path));
      return fresh(({ relevantCode }, codebase, index) => {
        const textOf = (path: string) => {
          const row = edited.has(path) ? undefined : index.file(path);
          return row && index.source(row).text;
        };
        return relevantCode(request, textOf, codebase);
      });
    },
    async *exportGraph() {
      const isFresh = await guard(() => freshen(access));
      const read = <Result>(query: Query<Result>) => guard(() => onSnapshot(query, isFresh));
      for (const path of await read((_, { graph }) => graph.stored.paths()))
        yield* await read(({ exportedEdges }, { graph }) => exportedEdges(path, graph));
    },
  };
}
