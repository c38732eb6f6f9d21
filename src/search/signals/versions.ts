import type { Corpus } from '../corpus.ts';
import type { Folder } from '../names.ts';

/** 1 for each file in a folder such as `v1` that has a later version beside it, unless the query names a version. */
export function superseded({ entries }: Corpus, text: string): Float32Array {
  const values = new Float32Array(entries.length);
  if (/\bv\d/i.test(text)) return values;
  const newest = new Map<Folder, number>();
  for (const { profile } of entries) {
    const { version } = profile.folder;
    if (version) newest.set(version.of, Math.max(version.number, newest.get(version.of) ?? 0));
  }
  for (const { profile, index } of entries) {
    const { version } = profile.folder;
    if (version && version.number !== newest.get(version.of)) values[index] = 1;
  }
  return values;
}
