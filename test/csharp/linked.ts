import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { analyze } from '../../src/analysis/index.ts';
import type { AnalysedFile, Fact, FoundFact, LinkedFile, LinkedIndex } from '../../src/contract/links.ts';
import { byPath } from '../../src/contract/order.ts';
import type { ProjectSettings } from '../../src/contract/settings/project.ts';
import type { SubKind } from '../../src/contract/sub-kinds.ts';
import { normalizeText } from '../../src/contract/text.ts';
import { csharpFacts, linkCSharp } from '../../src/linking/csharp/index.ts';

export type Sources = Record<string, string>;

/** Everything is stored as JSON between the steps, so tests pass it through JSON too. */
const stored = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

export async function analysed(path: string, source: string): Promise<AnalysedFile> {
  const text = normalizeText(source);
  return { path, text, analysis: stored(await analyze({ path, text })) };
}

/** Analyses and links some files in memory. `reads` has the keys that each one looked up. */
export async function link(
  sources: Sources,
  settings: ProjectSettings = {},
  overrides: Record<string, SubKind> = {},
) {
  const files: AnalysedFile[] = [];
  for (const [path, source] of Object.entries(sources)) files.push(await analysed(path, source));
  const table = new Map<string, FoundFact[]>();
  const add = (path: string, facts: Fact[]) => {
    for (const { key, value } of stored(facts))
      table.set(key, [...(table.get(key) ?? []), { path, value }].sort(byPath));
  };
  const reads = new Map<string, Set<string>>();
  const linkAll = () =>
    files
      .filter(({ analysis }) => analysis.csharp)
      .map((file) => {
        const keys = new Set<string>();
        reads.set(file.path, keys);
        const find = (key: string) => (keys.add(key), table.get(key) ?? []);
        return { file, ...stored(linkCSharp(file, { find }, settings, overrides[file.path])) };
      });

  for (const file of files) add(file.path, csharpFacts(file));
  for (const { file, derived } of linkAll()) add(file.path, derived);
  const linked = new Map<string, LinkedFile>(
    linkAll().map(({ file, links }) => [file.path, { ...file, links }]),
  );
  const index: LinkedIndex = {
    find: (key) => table.get(key) ?? [],
    keys: (prefix) => [...table.keys()].filter((key) => key.startsWith(prefix)).sort(),
    file: (path) => linked.get(path),
  };
  const chunks = [...linked.values()].flatMap(({ links }) => links.structured);
  const chunk = (title: string) => {
    const found = chunks.find(({ labels }) => labels.Title === title);
    if (!found)
      throw new Error(`No chunk "${title}" among ${chunks.map(({ labels }) => labels.Title).join(', ')}`);
    return found;
  };
  return { index, linked, reads, chunks, chunk };
}

export function readSources(folder: string): Sources {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter(({ name }) => /\.(cs|csproj|resx)$/.test(name))
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.sort().map((path) => [relative(folder, path).replaceAll('\\', '/'), readFileSync(path, 'utf8')]),
  );
}
