import type { Corpus } from '../corpus.ts';
import type { Keyword } from '../keywords.ts';
import { fold, stemOf } from '../words.ts';
import { namePartsOf, placeOf, type NamePart } from './places.ts';

/** What each file's path says of it. */
export interface PathSignals {
  /** How much of the file's name is in the query. A query's subject tends to come first, so early words count more. */
  fileName: Float32Array;
  exactFileName: Float32Array;
  /** The share of the query's words that are in the names of its folders. */
  folder: Float32Array;
  /** How many of its folders have none of them. */
  strayFolders: Float32Array;
}

const SHORTEST_PREFIX = 3;

export function pathSignals({ entries }: Corpus, keywords: readonly Keyword[]): PathSignals {
  const column = () => new Float32Array(entries.length);
  const signals = { fileName: column(), exactFileName: column(), folder: column(), strayFolders: column() };
  const words = keywords.filter(({ kind }) => kind !== 'definition');
  const names = new Map(
    keywords.filter(({ kind }) => kind === 'definition').map((name) => [name.folded, name.weight]),
  );
  // Splitting a name is dear, and most share not even three letters with the query.
  const starts = new Set(
    words.flatMap(({ stem, folded }) => [stem, folded].map((form) => form.slice(0, SHORTEST_PREFIX))),
  );
  const near = new RegExp(['[^ -~]', ...starts].join('|'), 'i');
  const folderFit = folderFitter(words, near);

  for (const { file, index } of entries) {
    const place = placeOf(file);
    const { share, strays } = folderFit(place.folder);
    signals.folder[index] = share;
    signals.strayFolders[index] = strays;
    if (!near.test(place.name)) continue;
    place.parts ??= namePartsOf(place.name);
    place.whole ??= { folded: fold(place.name), stem: stemOf(place.name) };
    signals.fileName[index] = nameFit(place.parts, place.whole, words);
    signals.exactFileName[index] = names.get(place.whole.folded) ?? 0;
  }
  return signals;
}

function nameFit(parts: readonly NamePart[], whole: NamePart, words: readonly Keyword[]): number {
  let matched = 0;
  let position = 1;
  for (const part of parts) {
    let best = 0;
    for (const word of words) {
      const fit = word.stem === whole.stem ? 1 : likeness(word, part);
      if (fit === 0) continue;
      best = Math.max(best, word.weight < 0.5 ? fit * word.weight : fit);
      position = Math.min(position, word.position);
    }
    matched += best / parts.length;
  }
  return matched ** 2 * (1 - position / 2);
}

/** Names are often cut short, as in `config`, or run together, as in `urlmap`. */
function likeness(word: Keyword, part: NamePart): number {
  if (word.stem === part.stem) return 1;
  if (word.kind !== 'part') return 0;
  if (part.folded.length >= SHORTEST_PREFIX && word.folded.startsWith(part.folded)) return 0.7;
  if (word.stem.length >= SHORTEST_PREFIX && part.folded.startsWith(word.stem)) return 0.7;
  return word.stem.length > SHORTEST_PREFIX && part.folded.includes(word.stem) ? 0.5 : 0;
}

interface FolderFit {
  /** For each word, its best fit with any of the folders. */
  fits: number[];
  share: number;
  strays: number;
}

/** Each folder is judged once a query, on top of its parent. */
function folderFitter(words: readonly Keyword[], near: RegExp): (folder: string) => FolderFit {
  const asked = words.filter(({ kind }) => kind === 'part');
  const total = asked.reduce((sum, { weight }) => sum + weight, 0);
  const known = new Map<string, FolderFit>([['', { fits: [], share: 0, strays: 0 }]]);

  const judge = (folder: string): FolderFit => {
    const slash = folder.lastIndexOf('/');
    const parent = fitOf(folder.slice(0, Math.max(slash, 0)));
    const name = folder.slice(slash + 1);
    const parts = near.test(name) ? namePartsOf(name) : [];
    const own = asked.map((word) => parts.reduce((best, part) => Math.max(best, likeness(word, part)), 0));
    if (!own.some(Boolean)) return { ...parent, strays: parent.strays + 1 };
    const fits = own.map((fit, i) => Math.max(fit, parent.fits[i] ?? 0));
    const share = asked.reduce((sum, { weight }, i) => sum + weight * (fits[i] ?? 0), 0) / total;
    return { fits, share, strays: parent.strays };
  };
  const fitOf = (folder: string): FolderFit => {
    let fit = known.get(folder);
    if (!fit) known.set(folder, (fit = judge(folder)));
    return fit;
  };
  return fitOf;
}
