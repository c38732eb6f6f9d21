import { join } from 'node:path';
import { FolderSource } from '../workspace/folder-source.ts';
import { INDEX_FOLDER, realRoot } from '../workspace/paths.ts';
import type { DocumentSource } from '../workspace/source.ts';

/** Where an index and its documents are. Plain data, since it is sent to the indexing thread. */
export interface Site {
  root: string;
  /** Holds the databases and locks. Relative to the root, with forward slashes. */
  indexFolder: string;
}

export function folderSite(root: string): Site {
  return { root: realRoot(root), indexFolder: INDEX_FOLDER };
}

export function sourceOf(site: Site): DocumentSource {
  return new FolderSource(site.root);
}

export function indexPath(site: Site, name = ''): string {
  return join(site.root, site.indexFolder, name);
}
