import { posix } from 'node:path';
import type { AnalysedFile, Fact } from '../../contract/links.ts';
import { manifestFacts } from './manifests.ts';
import { modulesOf, surfaceOf } from './symbol-table.ts';

export const SCRIPT_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/;
export const PYTHON_EXTENSION = /\.pyi?$/;

/** These are imported by their whole name. */
const ASSET = /\.(?:vue|svelte|astro|json|css|scss|sass|less)$/;

export const scriptKey = (path: string) => `script:${path.replace(SCRIPT_EXTENSION, '')}`;
export const pythonKey = (stem: string) => `python:${stem}`;
export const pythonNameKey = (dotted: string) => `python-name:${dotted}`;

/** What a module defines, under the keys by which an import finds it. */
export function moduleFacts(file: AnalysedFile): Fact[] {
  const { path } = file;
  const surface = () => surfaceOf(modulesOf(file)[0] ?? []);
  if (SCRIPT_EXTENSION.test(path) || ASSET.test(path))
    return [{ key: scriptKey(path), value: surface() }, ...manifestFacts(file)];
  if (!PYTHON_EXTENSION.test(path)) return [];
  const stem = path.replace(PYTHON_EXTENSION, '');
  const isPackage = posix.basename(stem) === '__init__';
  const names = (isPackage ? posix.dirname(stem) : stem).split('/');
  // Any folder above a module may be on the import path, so the module is listed under each dotted name that it could have.
  const dotted = names.map((_, root) => ({
    key: pythonNameKey(names.slice(root).join('.')),
    value: names.slice(0, root).join('/'),
  }));
  return [{ key: pythonKey(stem), value: surface() }, ...dotted];
}
