import { posix } from 'node:path';
import type { Facts, FoundFact } from '../../contract/links.ts';
import { PYTHON_EXTENSION, pythonKey, pythonNameKey } from './facts.ts';

/** The file that a dotted name means in `importer`. The import path is not known, so a name with two meanings has none. */
export function findPythonModule(specifier: string, importer: string, facts: Facts): FoundFact | undefined {
  const name = specifier.replace(/^\.+/, '');
  const dots = specifier.length - name.length;
  const root =
    dots > 0 ? posix.join(posix.dirname(importer), '../'.repeat(dots - 1)) : rootOf(name, importer, facts);
  if (root === undefined) return undefined;
  const stem = posix.join(root, name.replaceAll('.', '/'));
  // Facts are ordered by path, so a module comes before its stub.
  return facts.find(pythonKey(posix.join(stem, '__init__')))[0] ?? facts.find(pythonKey(stem))[0];
}

function rootOf(name: string, importer: string, facts: Facts): string | undefined {
  const hasInit = (folder: string) => facts.find(pythonKey(posix.join(folder, '__init__'))).length > 0;
  const others = facts
    .find(pythonNameKey(name))
    .filter(({ path }) => path.replace(PYTHON_EXTENSION, '') !== importer.replace(PYTHON_EXTENSION, ''));
  // A package's folder is not on the import path: `import json` there does not mean its own json.py.
  const roots = [...new Set(others.map(({ value }) => value as string))].filter(
    (root) => root === '' || !hasInit(root),
  );
  const above = roots.filter((root) => root === '' || importer.startsWith(`${root}/`));
  if (above.length > 0) return above.length === 1 ? above[0] : undefined;
  // From elsewhere only a package can be imported, since it is installed. A loose script cannot.
  const [top = ''] = name.split('.');
  const installed = roots.filter((root) => hasInit(posix.join(root, top)) && !insidePackage(root, hasInit));
  return installed.length === 1 ? installed[0] : undefined;
}

function insidePackage(folder: string, hasInit: (folder: string) => boolean): boolean {
  const parent = posix.dirname(folder);
  return parent !== '.' && (hasInit(parent) || insidePackage(parent, hasInit));
}
