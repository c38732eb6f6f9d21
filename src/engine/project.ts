import type { IndexRequest } from '../contract/api/indexing.ts';
import type { Project, ProjectEvents } from '../contract/api/project.ts';
import type { OverrideResult } from '../contract/api/status.ts';
import { KindexError } from '../contract/errors.ts';
import { byPath } from '../contract/order.ts';
import type { UserSettings } from '../contract/settings/user.ts';
import type { SubKind } from '../contract/sub-kinds.ts';
import { relativeToRoot } from '../workspace/paths.ts';
import { checkedSettings } from './choices.ts';
import { comparisons } from './diff/api.ts';
import { IndexerHost } from './indexer-host.ts';
import type { ReadAccess } from './reading/access.ts';
import { currentFiles, openFile, outlineOf, payloadsAround, requireIndexed } from './reading/files.ts';
import { freshen } from './reading/freshness.ts';
import { graphApi } from './reading/graph.ts';
import type { Searcher } from './reading/searcher.ts';
import { statusOf } from './reading/status.ts';
import { Unsaved } from './reading/unsaved.ts';
import { retryAfterRebuild, throwExplained } from './recovery/recovery.ts';
import { type Site, sourceOf } from './site.ts';
import { Storage } from './storage.ts';
import { Team } from './team/index.ts';

export interface ProjectOptions extends ProjectEvents {
  /** Index on the calling thread. That starts sooner, and suits a process that asks one thing and ends. */
  inThread?: boolean;
}

/** Wires the parts of the engine into the one API that every front end calls. */
export function createProject(site: Site, userSettings: UserSettings, options: ProjectOptions): Project {
  const settings = checkedSettings(userSettings);
  const storage = Storage.forReading(site);
  const host = new IndexerHost({ site, settings }, options, options.inThread ?? false);
  const stores = () => storage.current();
  const indexer = () => host.get();
  const unsaved = new Unsaved(
    () => stores().index,
    (job) => indexer().prepare(job),
  );
  const access: ReadAccess = {
    site,
    settings,
    source: sourceOf(site),
    unsaved,
    stores,
    indexer,
    progress: () => host.progress,
    warn: (message) => options.onWarning?.(message),
  };
  const team = new Team(site, settings, stores);
  let searching: Promise<Searcher> | undefined;
  const searcher = () =>
    (searching ??= import('./reading/searcher.ts').then(({ Searcher }) => new Searcher(access, team)));

  const explain = (error: unknown) => throwExplained(site, error);
  const withRecovery = <Result>(request: () => Promise<Result>) =>
    retryAfterRebuild(site, () => indexer().rebuildDamaged(), request);
  const compared = comparisons(access, withRecovery);

  return {
    root: site.root,
    index: async (request = {}) => index(access, request).catch(explain),
    watch: () => host.watch(),
    setPaused: (paused) => host.setPaused(paused),
    setOpenFiles: (paths) => host.setOpenFiles(paths),
    hint: (paths) => host.tell((indexer) => indexer.hint(paths)),
    setUnsaved: (path, text) => unsaved.set(path, text),

    search: (request, options) => withRecovery(async () => (await searcher()).search(request, options)),
    similar: (...asked) => withRecovery(async () => (await searcher()).similar(...asked)),
    ...graphApi(access, withRecovery),
    ...compared.api,
    check: (request = {}) =>
      withRecovery(async () => (await import('./reading/rules.ts')).check(access, request)),

    status: (options) => statusOf(access, options?.hurry).catch(explain),
    files: () => withRecovery(() => Promise.resolve().then(() => summaries(access))),
    outline: (path) => withRecovery(async () => outlineOf(await openFile(access, inside(site, path)))),
    payloads: (path) => withRecovery(async () => (await openFile(access, inside(site, path))).all()),
    payloadsAround: (chunkId) => withRecovery(() => payloadsAround(access, chunkId)),
    async *export() {
      try {
        for await (const file of currentFiles(access)) yield* file.all();
      } catch (error) {
        explain(error);
      }
    },
    async *exportSegments() {
      const { segmentManifest } = await import('../analysis/index.ts');
      for await (const { file } of currentFiles(access)) yield* segmentManifest(file);
    },
    override: (paths, subKind) => withRecovery(() => override(access, paths, subKind)),
    async renamed(renames) {
      const checked = renames.map(({ from, to }) => ({ from: inside(site, from), to: inside(site, to) }));
      if ((await access.source.overrides()).size > 0) await indexer().renamed(checked);
    },

    validate: () => team.validate().catch(explain),
    facets: () =>
      withRecovery(async () => {
        if (stores().index.revision > 0) await freshen(access);
        return team.facets();
      }),
    connections: () => team.connections(),
    removeConnection: (id, repoUrl) => team.removeConnection(id, repoUrl),
    uploads: () => team.uploads().catch(explain),
    withdraw: (upload) => team.withdraw(upload),
    teamFile: (request) => team.teamFile(request),

    async close() {
      await Promise.all([team.close(), compared.close(), searching?.then((searcher) => searcher.close())]);
      // The last connection to close folds the log into the database, and only a writer should.
      storage.close();
      await host.close();
    },
  };
}

async function index({ site, indexer }: ReadAccess, request: IndexRequest) {
  const checked = { ...request, paths: request.paths?.map((path) => inside(site, path)) };
  return request.dryRun ? (await indexer().compare(checked)).result : indexer().index(checked);
}

function summaries({ stores }: ReadAccess) {
  return stores()
    .index.fields(['path', 'subKind', 'override', 'language', 'chunkCount'])
    .sort(byPath)
    .map(({ path, subKind, override, language, chunkCount }) => ({
      path,
      sub_kind: subKind,
      override: override !== null,
      language,
      chunks: chunkCount,
    }));
}

async function override(
  access: ReadAccess,
  files: string[],
  subKind: SubKind | undefined,
): Promise<OverrideResult[]> {
  const paths = files.map((file) => inside(access.site, file));
  // An override outlives its file, so it can be cleared for one that is gone.
  const overridden = subKind ? undefined : await access.source.overrides();
  for (const path of paths) {
    if (!overridden?.has(path)) await requireIndexed(access, path);
  }
  await access.indexer().override(paths, subKind);
  const { index } = access.stores();
  return paths.map((path) => ({
    path,
    sub_kind: index.file(path)?.subKind ?? 'Other',
    override: subKind !== undefined,
  }));
}

function inside({ root }: Site, file: string): string {
  const path = relativeToRoot(root, file);
  if (path === undefined) throw new KindexError('usage', `${file} is outside the root, ${root}.`);
  return path;
}
