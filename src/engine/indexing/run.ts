import type { Progress } from '../../contract/api/indexing.ts';
import type { UserSettings } from '../../contract/settings/user.ts';
import type { IndexWriter } from '../../store/sqlite/index-writer.ts';
import type { DocumentSource } from '../../workspace/source.ts';
import type { Site } from '../site.ts';
import type { Stores } from '../storage.ts';
import type { Report } from './report.ts';

/** What each step of a run works with. */
export interface Run extends Stores<IndexWriter> {
  site: Site;
  settings: UserSettings;
  source: DocumentSource;
  report: Report;
  /** Aborted when the project closes. */
  signal: AbortSignal;
  progress: (progress: Progress) => void;
  warn: (message: string) => void;
}

/** A write transaction ends after this long, so that readers see progress and other writers get a turn. */
export const TRANSACTION_MS = 100;

/** From this many files on, a run repays measures that take time to set up. */
export const LARGE_RUN_FILES = 300;
