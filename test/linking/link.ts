import { textOf } from '../../src/contract/analysis.ts';
import type { ProjectSettings } from '../../src/contract/settings/project.ts';
import type { SubKind } from '../../src/contract/sub-kinds.ts';
import { linkFile } from '../../src/linking/index.ts';
import { declare } from '../support/linking.ts';

/** Gives a function that links one of the files against the rest. */
export async function project(texts: Record<string, string>, settings: ProjectSettings = {}) {
  const { files, facts } = await declare(texts);
  return (path: string, override?: SubKind) => {
    const file = files.find((each) => each.path === path)!;
    const { links } = linkFile(file, facts, settings, override);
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
