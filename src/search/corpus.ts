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
  /** Narrows the catalog to the files that a store proposed. The others still count in the statistics. */
  candidates?: ((file: SearchableFile) => boolean) | undefined;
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
  candidate: boolean;
}

/** The files of all sources, numbered for one query. No score may depend on the numbering. */
export interface Corpus {
  entries: Entry[];
  chunkCount: number;
}

export function corpusOf({ catalog, candidates, unsaved = [], proposed = [] }: Sources): Corpus {
  const replaced = new Set(unsaved.map(({ path }) => catalog.get(path)));
  const entries: Entry[] = [];
  let chunkCount = 0;
  const add = (file: SearchableFile, candidate: boolean) => {
    const first = chunkCount;
    chunkCount += file.chunks.length;
    if (chunkCount > first) entries.push({ file, index: entries.length, first, end: chunkCount, candidate });
  };
  for (const file of catalog.files()) if (!replaced.has(file)) add(file, candidates?.(file) ?? true);
  for (const file of [...unsaved, ...proposed]) add(file, true);
  return { entries, chunkCount };
}
