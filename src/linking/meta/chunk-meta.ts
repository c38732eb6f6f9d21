import type { Analysis, Span } from '../../contract/analysis.ts';
import type { ChunkLabels } from '../../contract/links.ts';
import type { CallLink, ImportLink, TypeEntry, Types, TypeSet } from '../../contract/meta.ts';

/** Something found at an offset of the file. */
export type Placed<Item> = [at: number, item: Item];

/** A type of the named parameter, or else of the result. */
export interface TypeFinding extends TypeEntry {
  parameter?: string;
}

/** What is known of a file's code once its names are resolved, before it is shared out among the chunks. */
export interface Findings {
  imports: Placed<ImportLink>[];
  calls: Placed<CallLink>[];
  functions: Placed<{ name: string; types: TypeFinding[] }>[];
}

/** A constructor has the name of its type, whose chunk is not the constructor's. */
const TYPES = new Set(['Class', 'Struct', 'Record', 'Enum']);

/** Each part of a long function repeats its types. */
const MOST_TYPES = 256;

/** The `Types` and `Relations` of each source chunk. Whatever is empty is left out. */
export function metaOfChunks(
  { chunks, declarations, segments }: Analysis,
  findings: Findings,
): ChunkLabels[] {
  const [importsIn, callsIn, functionsIn] = [
    finder(findings.imports),
    finder(findings.calls),
    finder(findings.functions),
  ];
  return chunks.map((chunk) => {
    // A section of a document holds its fences too, and each of those is a chunk of its own.
    if (segments.length > 0 && chunk.segment === undefined) return {};
    const declaration = declarations[chunk.declaration ?? -1];
    const [first] = declaration && !TYPES.has(declaration.symbolType) ? functionsIn(declaration, 1) : [];
    const own = first && declaration?.name.endsWith(first.name) ? first : undefined;
    const Types = own && typesOf(own.types.slice(0, MOST_TYPES));
    const Imports = distinct(importsIn(chunk), ({ Module, Names }) => `${Module}\n${Names?.join() ?? ''}`);
    const CallLinks = distinct(callsIn(chunk), ({ Symbol, Path }) => `${Symbol}\n${Path}`);
    const Relations = { ...(Imports.length > 0 && { Imports }), ...(CallLinks.length > 0 && { CallLinks }) };
    return { ...(Types && { Types }), ...(Imports.length + CallLinks.length > 0 && { Relations }) };
  });
}

function typesOf(findings: TypeFinding[]): Types | undefined {
  const isDeclared = ({ Source }: TypeFinding) => Source === 'Annotation' || Source === 'Doc';
  const declared = findings.filter(isDeclared);
  const settled = new Set(declared.map(({ parameter }) => parameter));
  const Declared = typeSetOf(declared);
  const Inferred = typeSetOf(findings.filter(({ parameter }) => !settled.has(parameter)));
  return (Declared ?? Inferred) && { ...(Declared && { Declared }), ...(Inferred && { Inferred }) };
}

function typeSetOf(findings: TypeFinding[]): TypeSet | undefined {
  if (findings.length === 0) return undefined;
  const parameters = new Map<string, TypeEntry[]>();
  const Returns: TypeEntry[] = [];
  for (const { parameter, Type, Source } of distinct(
    findings,
    (each) => `${each.parameter ?? ''}\n${each.Type}`,
  )) {
    if (parameter === undefined) Returns.push({ Type, Source });
    else if (!parameters.get(parameter)?.push({ Type, Source }))
      parameters.set(parameter, [{ Type, Source }]);
  }
  return {
    ...(parameters.size > 0 && { Params: Object.fromEntries(parameters) }),
    ...(Returns.length > 0 && { Returns }),
  };
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  if (items.length < 2) return items;
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

/** Gives the items inside a span, in the order of the file. */
export function finder<Item>(
  placed: Placed<Item>[],
): (span: Pick<Span, 'start' | 'end'>, most?: number) => Item[] {
  const ordered = placed.toSorted(([a], [b]) => a - b);
  function firstFrom(offset: number): number {
    let [low, high] = [0, ordered.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((ordered[middle]?.[0] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  return ({ start, end }, most = Infinity) => {
    const first = firstFrom(start);
    return ordered.slice(first, Math.min(firstFrom(end), first + most)).map(([, item]) => item);
  };
}
