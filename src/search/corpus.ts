import type { SearchableFile } from '../contract/searchable.ts';
import type { Catalog } from './catalog.ts';
import type { VectorMatrix } from './vectors.ts';

/** All that one query is asked of. */
export interface Sources {
  catalog: Catalog;
  /** Each stands in for the catalog's file of the same path. */
  unsaved?: readonly SearchableFile[] | undefined;
  /** Other connections' files, each with only the chunks that a store proposed. */
  proposed?: readonly SearchableFile[] | undefined;
  vectors?: VectorMatrix | undefined;
  /** The model's vector for `query.text`. Without it, keywords rank alone. */
  queryVector?: Float32Array | undefined;
  /** Asked only when the query has a phrase, and only of chunks that have its words. */
  textOf: (file: SearchableFile, chunk: number) => string;
}

/** A file with its place in the arrays that hold one figure a file, or one a chunk. */
export interface Entry {
  file: SearchableFile;
  index: number;
  /** Its chunks are those from `first` up to `end`. */
  first: number;
  end: number;
}

/** The files of all sources, numbered for one query. No score may depend on the numbering. */
export interface Corpus {
  entries: Entry[];
  chunkCount: number;
}

export function corpusOf({ catalog, unsaved = [], proposed = [] }: Sources): Corpus {
  const replaced = new Set(unsaved.map(({ path }) => catalog.get(path)));
  const entries: Entry[] = [];
  let chunkCount = 0;
  const add = (file: SearchableFile) => {
    if (file.chunks.length === 0) return;
    entries.push({ file, index: entries.length, first: chunkCount, end: (chunkCount += file.chunks.length) });
  };
  for (const file of catalog.files()) if (!replaced.has(file)) add(file);
  unsaved.forEach(add);
  proposed.forEach(add);
  return { entries, chunkCount };
}
