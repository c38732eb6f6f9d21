import type { IndexRequest } from '../../contract/api/indexing.ts';
import { sha256 } from '../../contract/ids.ts';
import type { Listing } from '../../workspace/source.ts';
import { unmatchedSettings } from '../../workspace/unmatched.ts';
import { choicesOf } from '../choices.ts';
import { applySettings } from '../link-settings.ts';
import { ingest } from './ingest.ts';
import { absorbHandEdits } from './local-index.ts';
import type { ParserPool } from './parser-pool.ts';
import { planChanges } from './plan.ts';
import { storePostings } from './postings.ts';
import { followRenames } from './renames.ts';
import type { Run } from './run.ts';

export interface ReconcileRequest extends IndexRequest {
  /** The only paths that are thought to have changed. Without them, everything is compared. */
  hints?: string[] | undefined;
  /** Warn of settings that match no file, even if they have not changed since the last warning. */
  checkSettings?: boolean;
}

/**
 * Makes keywords and links equal to the source: at start-up, after a save or a branch switch, and on
 * command alike. The caller holds the write lock.
 */
export async function reconcile(run: Run, request: ReconcileRequest, parsers: ParserPool): Promise<Listing> {
  const { index } = run;
  const edited = await absorbHandEdits(run);
  const hints = edited || index.isEmpty() ? undefined : request.hints;
  const listing = await run.source.list(choicesOf(run.site, run.settings, index), hints);
  if (await followRenames(run, listing)) listing.overrides = await run.source.overrides();

  warnOfUnmatched(run, listing, request.checkSettings ?? false);
  applySettings(index, listing.settings);
  await ingest(run, planChanges(listing, index, forcedBy(request)), parsers);
  if (index.countUnlinked() > 0) {
    // A large run's workers are done, and their memory is better spent on what follows.
    parsers.retireLarge();
    const { relink } = await import('./relink.ts');
    await relink(run, listing.settings);
  }
  index.graph.restoreIndexes();
  await storePostings(run);
  run.report.countChunks(index);
  return listing;
}

export function forcedBy({ force = false, paths }: IndexRequest): (path: string) => boolean {
  const only = paths && new Set(paths);
  return (path) => force && (only?.has(path) ?? true);
}

function warnOfUnmatched({ index, warn }: Run, listing: Listing, always: boolean): void {
  if (!listing.whole) return;
  const checked = sha256(JSON.stringify([listing.settings, [...listing.overrides.keys()]]));
  if (!always && index.notes.text('checkedSettings') === checked) return;
  for (const { path, reason } of unmatchedSettings(listing, listing.overrides.keys()))
    warn(`${path}: ${reason}`);
  index.notes.set('checkedSettings', checked);
}
