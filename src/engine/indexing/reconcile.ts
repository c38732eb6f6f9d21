import type { IndexRequest } from '../../contract/api/indexing.ts';
import type { ProjectSettings } from '../../contract/settings/project.ts';
import type { Listing } from '../../workspace/source.ts';
import { choicesOf } from '../choices.ts';
import { startEmbedding } from './head-start.ts';
import { ingest } from './ingest.ts';
import { absorbHandEdits } from './local-index.ts';
import type { ParserPool } from './parser-pool.ts';
import { planChanges } from './plan.ts';
import type { Run } from './run.ts';

export interface ReconcileRequest extends IndexRequest {
  /** The only paths that are thought to have changed. Without them, everything is compared. */
  hints?: string[] | undefined;
}

/**
 * Makes keywords and links equal to the source: at start-up, after a save or a branch switch, and on
 * command alike. The caller holds the write lock.
 */
export async function reconcile(run: Run, request: ReconcileRequest, parsers: ParserPool): Promise<Listing> {
  const { index } = run;
  const edited = await absorbHandEdits(run);
  const hints = edited || index.countFiles() === 0 ? undefined : request.hints;
  const listing = await run.source.list(choicesOf(run.site, run.settings, index), hints);

  applySettings(run, listing.settings);
  await ingest(run, planChanges(listing, index, forcedBy(request)), parsers);
  if (index.countUnlinked() > 0) {
    // A large run's workers are done, and their memory is better spent on what follows.
    parsers.retireLarge();
    const { relink } = await import('./relink.ts');
    const stopEmbedding = startEmbedding(run);
    await relink(run, listing.settings).finally(stopEmbedding);
  }
  run.report.countChunks(index);
  return listing;
}

export function forcedBy({ force = false, paths }: IndexRequest): (path: string) => boolean {
  const only = paths && new Set(paths);
  return (path) => force && (only?.has(path) ?? true);
}

/** Any file's links may depend on the settings, apart from those that only choose and name files. */
function applySettings({ index }: Run, settings: ProjectSettings): void {
  const linking = {
    ...settings,
    $schema: undefined,
    projectId: undefined,
    include: undefined,
    exclude: undefined,
  };
  const json = JSON.stringify(linking);
  if (index.notes.text('linkSettings') === json) return;
  index.database.write(() => {
    index.unlinkAll();
    index.notes.set('orgId', settings.orgId);
    index.notes.set('linkSettings', json);
  });
}
