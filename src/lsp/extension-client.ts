import pDebounce from 'p-debounce';
import {
  type CancellationToken,
  CodeLensRefreshRequest,
  type Connection,
} from 'vscode-languageserver/node.js';
import { URI } from 'vscode-uri';
import { messageOf } from '../contract/errors.ts';
import type {
  Hits,
  LensSettings,
  Notifications,
  Overview,
  Params,
  Requests,
  Result,
} from '../contract/protocol.ts';
import { groupBy } from '../contract/protocol-text.ts';
import type { UserSettings } from '../contract/settings/user.ts';
import { listStored, openTeamServer, removeStored, usableSettings } from '../engine/index.ts';
import { forEditor } from './advice.ts';
import { Folders, type LocatedFile } from './folders.ts';
import { findLenses } from './lenses.ts';
import { logEvents } from './log.ts';
import { search, similar } from './search.ts';
import { answering, type Service } from './service.ts';
import { hasMoreFilesThan } from './tree-size.ts';

const LENS_REFRESH_MS = 300;

/** Serves the Kindex extension, which chooses the folders and settings and has views of its own. */
export function serveExtension(connection: Connection): Service {
  let lenses: LensSettings = { chunks: false, subKind: false, trace: false };
  const refreshLenses = pDebounce(() => connection.sendRequest(CodeLensRefreshRequest.type), LENS_REFRESH_MS);
  const notify = <Method extends keyof Notifications>(method: Method, params: Notifications[Method]) =>
    void connection.sendNotification(method, params);
  const on = <Method extends keyof Requests>(
    method: Method,
    handle: (request: Params<Method>, token: CancellationToken) => Promise<Result<Method>>,
  ) => connection.onRequest(method, answering(handle, forEditor));

  const settingProblems = new Map<string, string[]>();
  const lastWarnings = new Map<string, string>();
  const folders = new Folders((folder) => {
    const log = logEvents(connection, folder);
    return {
      ...log,
      onProgress: (progress) => notify('kindex/progress', { folder, ...progress }),
      onWarning: (message) => {
        log.onWarning?.(forEditor(message));
        lastWarnings.set(folder, message);
        notify('kindex/changed', { folder });
      },
      // A run can end a problem, such as that of an earlier model, and leave the index as it was.
      onIndexed: (result) => {
        log.onIndexed?.(result);
        notify('kindex/changed', { folder });
      },
      onRemoved: () => notify('kindex/removed', { folder }),
      onChange: () => {
        notify('kindex/changed', { folder });
        void refreshLenses();
      },
    };
  });

  // Lenses and endpoints bring the index up to date first, so nothing asks for them unbidden during a pause.
  connection.onCodeLens(({ textDocument }) =>
    folders.paused ? [] : findLenses(folders, textDocument.uri, lenses),
  );
  on('kindex/configure', async (configuration) => {
    lenses = configuration.lenses;
    const usable = configuration.folders.map(async ({ folder, settings: chosen }) => {
      const { settings, faults } = await usableSettings(chosen);
      settingProblems.set(
        folder,
        faults.map(({ message, meanwhile }) => `${message} ${meanwhile}`),
      );
      return { folder, settings };
    });
    await folders.configure(Promise.all(usable), configuration.paused);
    void refreshLenses();
    return null;
  });
  on('kindex/hasMoreFilesThan', ({ folder, limit }) => hasMoreFilesThan(URI.parse(folder).fsPath, limit));
  on('kindex/overview', async ({ folder }) => {
    // The extension asks for this when a project file has changed, which may leave the index as it is.
    folders.announceChange();
    const { problems, ...rest } = await overview(folders, folder, lastWarnings.get(folder));
    return {
      ...rest,
      problems: [...new Set([...(settingProblems.get(folder) ?? []), ...problems])].map(forEditor),
    };
  });
  on('kindex/search', (request) => search(folders, request, { hurry: true }).then(withEditorNotices));
  on('kindex/similar', (selection) => similar(folders, selection).then(withEditorNotices));
  on('kindex/files', async ({ folder }) => (await folders.get(folder)).project.files());
  on('kindex/index', async ({ folder, ...request }) => (await folders.get(folder)).project.index(request));
  on('kindex/trace', async ({ folder, target }) => (await folders.get(folder)).project.trace(target));
  on('kindex/diff', async ({ folder, ref }) => (await folders.get(folder)).project.diff(ref));
  on('kindex/baseText', async ({ folder, path, commit }) =>
    (await folders.get(folder)).project.baseText(path, commit),
  );
  on('kindex/indexFile', async ({ uri }) => {
    const { project, path } = await folders.locate(uri);
    const result = await project.index({ force: true, paths: [path] });
    // For a file that is left out, this throws the reason.
    if (!result.document_info.some((file) => file.path === path && file.status === 'deleted'))
      await project.outline(path);
    return result;
  });
  on('kindex/outline', async ({ uri }) => {
    const { project, path } = await folders.locate(uri);
    return project.outline(path);
  });
  on('kindex/payloads', async ({ uri }) => {
    const { project, path } = await folders.locate(uri);
    return project.payloads(path);
  });
  on('kindex/override', async ({ uris, subKind }) => {
    const innermost = await Promise.all(uris.map((uri) => folders.locate(uri)));
    const files = [
      ...innermost,
      ...(await indexedAmong(uris.flatMap((uri) => folders.holding(uri).slice(1)))),
    ];
    const results = [...new Set(files.map(({ project }) => project))].map((project) => {
      const paths = files.filter((file) => file.project === project).map(({ path }) => path);
      return project.override(paths, subKind);
    });
    return (await Promise.all(results)).flat();
  });
  on('kindex/tool', async ({ folder, name, input }, token) => {
    const cancelled = new AbortController();
    token.onCancellationRequested(() => cancelled.abort());
    const { runTool } = await import('../tools/index.ts');
    return runTool((await folders.get(folder)).project, name, input, cancelled.signal);
  });
  on('kindex/checkModelName', async ({ name }) => {
    const [fault] = (await usableSettings({ embedder: name })).faults;
    return fault ? forEditor(fault.message) : null;
  });
  on('kindex/checkQdrant', checkQdrant);
  on(
    'kindex/teamFile',
    async ({ folder, ...file }) => (await (await folders.get(folder)).project.teamFile(file)).text,
  );
  on('kindex/connections', async ({ folder }) => (await folders.get(folder)).project.connections());
  on('kindex/removeConnection', async ({ folder, id, repoUrl }) =>
    (await folders.get(folder)).project.removeConnection(id, repoUrl),
  );
  on('kindex/listStored', async ({ folder, settings }) => {
    const stored = await listStored(URI.parse(folder).fsPath, (await usableSettings(settings)).settings);
    return { ...stored, problem: stored.problem && forEditor(stored.problem) };
  });
  on('kindex/removeStored', async ({ folder, settings, stored }) => {
    await removeStored(URI.parse(folder).fsPath, (await usableSettings(settings)).settings, stored);
    return null;
  });
  return { folders, capabilities: {} };
}

function withEditorNotices(found: Hits): Hits {
  return { ...found, notices: found.notices.map(forEditor) };
}

/** Folders can nest, and each of those that index a file must agree on its SubKind. */
async function indexedAmong(files: LocatedFile[]): Promise<LocatedFile[]> {
  const indexed: LocatedFile[] = [];
  for (const [, group] of groupBy(files, ({ folder }) => folder)) {
    const paths = new Set((await group[0].project.files()).map(({ path }) => path));
    indexed.push(...group.filter(({ path }) => paths.has(path)));
  }
  return indexed;
}

async function checkQdrant(settings: UserSettings, token: CancellationToken): Promise<{ version: string }> {
  const server = await openTeamServer(settings);
  token.onCancellationRequested(() => server.close());
  return server.check().finally(() => server.close());
}

async function overview(folders: Folders, folder: string, lastWarning?: string): Promise<Overview> {
  try {
    const { project } = await folders.get(folder);
    const [status, files, endpoints] = await Promise.all([
      project.status({ hurry: true }),
      project.files(),
      folders.paused ? [] : project.endpoints(),
    ]);
    // The index records only that an upload failed. Its reason came as a warning.
    const upload = status.qdrant?.problem && (lastWarning ?? status.qdrant.problem);
    const problems = [status.vectors.problem, upload].filter((problem) => problem !== undefined);
    const languages = [...new Set(files.map(({ language }) => language))];
    return { folder, status, problems, endpoints, languages };
  } catch (error) {
    return { folder, problems: [messageOf(error)], endpoints: [], languages: [] };
  }
}
