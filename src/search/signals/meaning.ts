import type { Corpus, Sources } from '../corpus.ts';
import { NO_ROW } from '../profile.ts';
import { cosine, quantize } from '../vectors.ts';

/** Each chunk's cosine with the query, or NaN where it has no vector yet. */
export function cosinesOf(
  { entries, chunkCount }: Corpus,
  { queryVector, vectors }: Sources,
): Float32Array | undefined {
  if (!queryVector) return undefined;
  const query = quantize(queryVector);
  const byRow = vectors?.scan(query);
  const cosines = new Float32Array(chunkCount);
  for (const { file, profile, first, end } of entries) {
    const rows = vectors && profile.rowsIn(vectors);
    for (let chunk = first; chunk < end; chunk++) {
      const row = rows?.[chunk - first] ?? NO_ROW;
      const own = row === NO_ROW ? file.chunks[chunk - first]?.vector : undefined;
      if (byRow && row !== NO_ROW) cosines[chunk] = byRow[row] ?? NaN;
      else cosines[chunk] = own ? cosine(query, own) : NaN;
    }
  }
  return cosines;
}
