import type { SearchableFile } from '../../contract/searchable.ts';
import type { Corpus, Sources } from '../corpus.ts';
import { cosine, quantize, type VectorMatrix } from '../vectors.ts';

const NO_ROW = -1;

// Looking up each chunk's key would cost more than the scan, so rows are kept until the matrix changes.
const rowsByLayout = new WeakMap<object, WeakMap<SearchableFile, number[]>>();

/** Each chunk's cosine with the query, or NaN where it has no vector yet. */
export function cosinesOf(
  { entries, chunkCount }: Corpus,
  { queryVector, vectors }: Sources,
): Float32Array | undefined {
  if (!queryVector) return undefined;
  const query = quantize(queryVector);
  const byRow = vectors?.scan(query);
  const cosines = new Float32Array(chunkCount).fill(NaN);
  for (const { file, first } of entries) {
    const rows = vectors && rowsOf(file, vectors);
    for (let chunk = 0; chunk < file.chunks.length; chunk++) {
      const row = rows?.[chunk] ?? NO_ROW;
      const own = row === NO_ROW ? file.chunks[chunk]?.vector : undefined;
      if (row !== NO_ROW) cosines[first + chunk] = byRow?.[row] ?? NaN;
      else if (own) cosines[first + chunk] = cosine(query, own);
    }
  }
  return cosines;
}

function rowsOf(file: SearchableFile, vectors: VectorMatrix): number[] {
  let known = rowsByLayout.get(vectors.layout);
  if (!known) rowsByLayout.set(vectors.layout, (known = new WeakMap()));
  let rows = known.get(file);
  if (!rows) known.set(file, (rows = file.chunks.map(({ vectorKey }) => vectors.rowOf(vectorKey) ?? NO_ROW)));
  return rows;
}
