import type { Analysis, Declaration, EmbeddedSegment, SourceChunk } from '../contract/analysis.ts';
import type { LanguageIdentity } from '../contract/meta.ts';
import type { Chunk } from './chunks/index.ts';
import type { Outline } from './outline.ts';
import type { Source } from './source.ts';

export type DraftChunk = Chunk & Pick<SourceChunk, 'segment' | 'pdfPages' | 'htmlAnchor'>;

/** An analysis whose parts still point at each other directly, and know only their offsets. */
export interface Draft extends Omit<Outline, 'keepTogether'> {
  chunks: DraftChunk[];
  segments?: EmbeddedSegment[];
}

/** Puts a draft in the order of the file, adds line numbers, and turns its pointers into indexes. */
export function finish(source: Source, container: LanguageIdentity, draft: Draft): Analysis {
  const { entries, chunks, segments = [], ...facts } = draft;
  const ordered = entries.toSorted((a, b) => a.at - b.at);
  const indexOf = new Map(ordered.map((entry, index) => [entry, index]));

  const declarations = ordered.map((entry) => {
    const { name, symbolType, parent, signature, doc, decorators } = entry;
    const declaration: Declaration = {
      name,
      symbolType,
      line: source.lineAt(entry.at),
      ...source.span(entry),
    };
    if (parent) declaration.parent = indexOf.get(parent);
    if (signature) declaration.signature = signature;
    if (doc) declaration.doc = doc;
    if (decorators) declaration.decorators = decorators;
    return declaration;
  });
  const sourceChunks = chunks
    .toSorted((a, b) => a.start - b.start)
    .map(({ entry, ...chunk }): SourceChunk => {
      return { ...chunk, ...source.span(chunk), ...(entry && { declaration: indexOf.get(entry) }) };
    });
  return { container, declarations, chunks: sourceChunks, segments, ...facts };
}
