import { cp, mkdtemp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { REPOSITORY } from './tools.ts';

export const SAMPLE = join(REPOSITORY, 'sample');
export const LENDING = join(import.meta.dirname, '..', 'fixtures', 'lending');

/** A copy of a project, without its index, in a new folder under `parent`. */
export async function copyProject(source: string, parent: string): Promise<string> {
  const root = join(await mkdtemp(join(parent, 'workspace-')), basename(source));
  await cp(source, root, { recursive: true, filter: (path) => !path.endsWith(join('.nuvos', 'index')) });
  return root;
}
