import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { StoredItem } from '../contract/api/status.ts';
import type { UserSettings } from '../contract/settings/user.ts';
import { STATE_FOLDER } from '../workspace/paths.ts';
import { statFile } from '../workspace/stamps.ts';
import { refuseLinks } from '../workspace/state-folder.ts';
import { createProject } from './project.ts';
import { folderSite, indexPath } from './site.ts';
import { uploads } from './team/access.ts';

/** What `removeStored` would remove. Settings, overrides and posted documents are the user's own, and stay. */
export async function listStored(root: string, settings: UserSettings): Promise<StoredItem[]> {
  const site = folderSite(root);
  refuseLinks(site.root, site.indexFolder);
  const folder = indexPath(site);
  const items: StoredItem[] = [];
  if (existsSync(folder)) {
    const bytes = readdirSync(folder).reduce(
      (sum, name) => sum + (statFile(join(folder, name))?.size ?? 0),
      0,
    );
    items.push({ what: 'The index and its vector cache', where: folder, bytes });
  }
  if (!uploads(settings)) return items;

  const project = createProject(site, settings, { inThread: true });
  const connections = await project.connections().finally(() => project.close());
  for (const { id, chunks } of connections.filter(({ own }) => own)) {
    items.push({ what: `${chunks} points of the connection ${id}`, where: 'Qdrant' });
  }
  return items;
}

export async function removeStored(root: string, settings: UserSettings): Promise<void> {
  const site = folderSite(root);
  refuseLinks(site.root, site.indexFolder);
  // Qdrant comes first, since only the index remembers which store the points are in.
  if (uploads(settings)) {
    const project = createProject(site, settings, { inThread: true });
    await project.withdraw().finally(() => project.close());
  }
  rmSync(indexPath(site), { recursive: true, force: true, maxRetries: 5 });
  const state = join(site.root, STATE_FOLDER);
  if (existsSync(state) && readdirSync(state).length === 0) rmdirSync(state);
}
