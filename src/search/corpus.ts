import type { SearchableFile } from '../contract/searchable.ts';
import type { Catalog } from './catalog.ts';
import { Profile } from './profile.ts';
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
  profile: Profile;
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
  spellingCount: number;
}

export function corpusOf({ catalog, candidates, unsaved = [], proposed = [] }: Sources): Corpus {
  const replaced = unsaved.map(({ path }) => catalog.get(path));
  const entries: Entry[] = [];
  let chunkCount = 0;
  const add = (profile: Profile, candidate: boolean) => {
    const first = chunkCount;
    chunkCount += profile.lengths.length;
    if (chunkCount === first) return;
    entries.push({ file: profile.file, profile, index: entries.length, first, end: chunkCount, candidate });
  };
  for (const profile of catalog.profiles()) {
    if (!replaced.includes(profile.file)) add(profile, candidates?.(profile.file) ?? true);
  }
  for (const file of [...unsaved, ...proposed]) add(new Profile(file, catalog.names), true);
  return { entries, chunkCount, spellingCount: catalog.names.spellingCount };
}
