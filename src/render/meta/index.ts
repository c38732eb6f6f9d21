import type { AnalysedFile, ChunkLabels } from '../../contract/links.ts';
import type { Relations } from '../../contract/meta.ts';
import { resolveExample } from '../../graph/examples.ts';
import { groupBy, listOf, uniqueBy } from '../../model/collections.ts';
import { finder } from '../../model/finder.ts';
import type { ResolvedFile } from '../../resolve/file.ts';
import type { Program } from '../../resolve/program.ts';
import { declaredTypes, functionsOf, typesOf } from './declared-types.ts';
import { inferTypes } from './inference.ts';
import { importsOf, mentionsOf, summaryOf, type Target } from './relations.ts';

/** A constructor has the name of its type, whose chunk is not the constructor's. */
const TYPES = new Set(['Class', 'Struct', 'Record', 'Enum']);

/** The `Types` and `Relations` of each source chunk. Whatever is empty is left out. */
export function metaOf(file: AnalysedFile, own: ResolvedFile | undefined, program: Program): ChunkLabels[] {
  const { examples = [], chunks, declarations } = file.analysis;
  const resolved = [own, ...examples.map((example) => resolveExample(file.path, example, program))].flatMap(
    (each) => each ?? [],
  );
  const inferred = new Map(resolved.flatMap((each) => [...inferTypes(each)]));
  const functions = resolved.flatMap((each) =>
    functionsOf(each).map((symbol) => ({ at: symbol.at, symbol, language: each.model.language })),
  );
  const [functionsIn, importsIn, mentionsIn] = [
    finder(functions),
    finder(resolved.flatMap(importsOf)),
    finder(mentionsOf(resolved)),
  ];

  return chunks.map((chunk) => {
    // A section of a document holds its fences too, and each of those is a chunk of its own.
    if (examples.length > 0 && chunk.segment === undefined) return {};
    const declaration = declarations[chunk.declaration ?? -1];
    const [first] = declaration && !TYPES.has(declaration.symbolType) ? functionsIn(declaration, 1) : [];
    const Types =
      first && declaration?.name.endsWith(first.symbol.name)
        ? typesOf([
            ...declaredTypes(first.symbol, first.language, file.text),
            ...(inferred.get(first.symbol.id) ?? []),
          ])
        : undefined;
    const mentions = mentionsIn(chunk);
    const imports = uniqueBy(
      importsIn(chunk).map(({ link }) => link),
      ({ Module, Names }) => `${Module}\n${Names?.join() ?? ''}`,
    );
    const Relations = relationsOf(listOf(imports), mentions);
    return { ...(Types && { Types }), ...(Relations && { Relations }) };
  });
}

function relationsOf(Imports: Relations['Imports'], mentions: Target[]): Relations | undefined {
  const calls = groupBy(
    mentions.filter(({ called }) => called),
    ({ link }) => link,
  );
  const CallLinks = listOf(calls.keys());
  const CallSummaries = listOf(
    [...calls].map(([link, { 0: first, length }]) => first?.called && summaryOf(link, first.called, length)),
  );
  const UsageLinks = listOf(mentions.filter(({ called }) => !called).map(({ link }) => link));
  const relations = {
    ...(Imports && { Imports }),
    ...(CallLinks && { CallLinks, CallSummaries }),
    ...(UsageLinks && { UsageLinks }),
  };
  return Object.keys(relations).length > 0 ? relations : undefined;
}
