import { analyze } from '../../src/analysis/index.ts';
import { textOf } from '../../src/contract/analysis.ts';
import type { AnalysedFile, Fact, FoundFact } from '../../src/contract/links.ts';
import { byPath } from '../../src/contract/order.ts';
import type { ProjectSettings } from '../../src/contract/settings/project.ts';
import type { SubKind } from '../../src/contract/sub-kinds.ts';
import { declaredFacts, linkFile } from '../../src/linking/index.ts';

const stored = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

export async function analysed(path: string, text: string): Promise<AnalysedFile> {
  return { path, text, analysis: stored(await analyze({ path, text })) };
}

export function factsOf(file: AnalysedFile): Fact[] {
  return stored(declaredFacts(file));
}

/** Analyses the files with the real grammars, and gives a function that links one of them against the rest. */
export async function project(texts: Record<string, string>, settings: ProjectSettings = {}) {
  const files = await Promise.all(Object.entries(texts).map(([path, text]) => analysed(path, text)));
  const table = new Map<string, FoundFact[]>();
  for (const file of files.toSorted(byPath)) {
    for (const { key, value } of factsOf(file))
      table.set(key, [...(table.get(key) ?? []), { path: file.path, value }]);
  }
  return (path: string, override?: SubKind) => {
    const file = files.find((each) => each.path === path)!;
    const { links } = linkFile(file, { find: (key) => table.get(key) ?? [] }, settings, override);
    const chunks = file.analysis.chunks.map((chunk, index) => ({
      ...links.chunks[index],
      symbol: file.analysis.declarations[chunk.declaration ?? -1]?.name,
      text: textOf(chunk, file.text),
    }));
    return { ...links, chunks };
  };
}

async function chunksOfFirst(texts: Record<string, string>) {
  return (await project(texts))(Object.keys(texts)[0]!).chunks;
}

/** The distinct call links of the first file, each as "symbol path". */
export async function callsIn(texts: Record<string, string>) {
  const links = (await chunksOfFirst(texts)).flatMap(({ Relations }) => Relations?.CallLinks ?? []);
  return [...new Set(links.map(({ Symbol, Path }) => `${Symbol} ${Path}`))];
}

export async function importsIn(texts: Record<string, string>) {
  return (await chunksOfFirst(texts)).flatMap(({ Relations }) => Relations?.Imports ?? []);
}

export async function typesIn(texts: Record<string, string>, symbol: string) {
  return (await chunksOfFirst(texts)).findLast((chunk) => chunk.symbol === symbol)?.Types;
}
