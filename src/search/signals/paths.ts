import type { Corpus } from '../corpus.ts';
import type { Keyword } from '../keywords.ts';
import type { Folder, Spelling } from '../names.ts';
import { lettersOf } from '../words.ts';

/** What each file's path says of it. */
export interface PathSignals {
  /** How much of the file's name is in the query. A query's subject tends to come first, so early words count more. */
  fileName: Float32Array;
  /** The share of the query's words that are in the names of its folders. */
  folder: Float32Array;
  /** How many of its folders have none of them. One without files, as in `java/com/acme`, does not count. */
  strayFolders: Float32Array;
}

/** How a word of a path fits the query: how well at best, and with which keywords. */
interface Fit {
  best: number;
  position: number;
  byKeyword: number[];
}

interface FolderFit {
  /** For each keyword, its best fit with the folder or one above it. */
  byKeyword: number[];
  share: number;
  strays: number;
}

const SHORTEST_PREFIX = 3;
const NO_FIT: Fit = { best: 0, position: 1, byKeyword: [] };

export function pathSignals({ entries, spellingCount }: Corpus, keywords: readonly Keyword[]): PathSignals {
  const column = () => new Float32Array(entries.length);
  const signals = { fileName: column(), folder: column(), strayFolders: column() };
  const words = keywords.filter(({ kind }) => kind === 'part');
  const byHash = new Map(keywords.map((keyword) => [keyword.hash, keyword]));
  const fits = new Array<Fit | undefined>(spellingCount);
  // Any likeness takes a keyword's first letters, and most of a path's words lack them.
  const starts = keywords.map(
    ({ folded, stem }) => lettersOf(folded.slice(0, SHORTEST_PREFIX)) & lettersOf(stem),
  );
  const judge = (part: Spelling) =>
    starts.some((start) => (part.letters & start) === start)
      ? fit(part, words, byHash.get(part.hash))
      : NO_FIT;
  const fitOf = (part: Spelling) => (fits[part.id] ??= judge(part));
  const folderFitOf = folderFitter(words, fitOf, new Set(entries.map(({ profile }) => profile.folder)));

  for (const { profile, index } of entries) {
    const { share, strays } = folderFitOf(profile.folder);
    signals.folder[index] = share;
    signals.strayFolders[index] = strays;

    const { whole, parts } = profile.name;
    const spelledOut = byHash.get(whole.hash);
    let matched = 0;
    let position = 1;
    for (const part of parts) {
      const partFit = fitOf(part);
      matched += partFit.best / parts.length;
      position = Math.min(position, partFit.position);
    }
    if (spelledOut) {
      matched = 1;
      position = Math.min(position, spelledOut.position);
    }
    signals.fileName[index] = matched * matched * (1 - position / 2);
  }
  return signals;
}

/** For a query such as `api/user.ts`, 1 for each file whose path ends so. */
export function pathEnds({ entries }: Corpus, text: string): Float32Array {
  if (!/[./\\]/.test(text) || /\s/.test(text)) return new Float32Array(entries.length);
  const end = `/${text
    .replaceAll('\\', '/')
    .replace(/^\.?\//, '')
    .toLowerCase()}`;
  return Float32Array.from(entries, ({ file }) => Number(`/${file.path.toLowerCase()}`.endsWith(end)));
}

function fit(part: Spelling, words: readonly Keyword[], same: Keyword | undefined): Fit {
  if (!same && !words.some((word) => likeness(word, part))) return NO_FIT;
  const byKeyword = words.map((word) => likeness(word, part));
  return {
    best: same ? 1 : Math.max(...byKeyword),
    position: Math.min(
      same?.position ?? 1,
      ...words.filter((_, i) => byKeyword[i]).map(({ position }) => position),
    ),
    byKeyword,
  };
}

/** Names are often cut short, as in `config`, or run together, as in `urlmap`. */
function likeness(word: Keyword, part: Spelling): number {
  if (word.stem === part.stem) return 1;
  if (part.folded.length < SHORTEST_PREFIX) return 0;
  if (word.folded.startsWith(part.folded)) return 0.7;
  const at = word.stem.length < SHORTEST_PREFIX ? -1 : part.folded.indexOf(word.stem);
  if (at === 0) return 0.7;
  return at > 0 && word.stem.length > SHORTEST_PREFIX ? 0.5 : 0;
}

/** Each folder is judged once a query, on top of its parent. */
function folderFitter(
  words: readonly Keyword[],
  fitOf: (part: Spelling) => Fit,
  withFiles: Set<Folder>,
): (folder: Folder) => FolderFit {
  const total = words.reduce((sum, { weight }) => sum + weight, 0);
  const known = new Map<Folder, FolderFit>();

  const judge = (folder: Folder): FolderFit => {
    const { name, parent } = folder;
    if (!parent) return { byKeyword: [], share: 0, strays: 0 };
    const above = folderFitOf(parent);
    const fits = name.parts.map(fitOf).filter((partFit) => partFit !== NO_FIT);
    if (fits.length === 0) {
      return withFiles.has(folder)
        ? { byKeyword: above.byKeyword, share: above.share, strays: above.strays + 1 }
        : above;
    }
    const byKeyword = words.map((_, i) =>
      Math.max(...[above, ...fits].map((each) => each.byKeyword[i] ?? 0)),
    );
    const share = words.reduce((sum, { weight }, i) => sum + weight * (byKeyword[i] ?? 0), 0) / total;
    return { byKeyword, share, strays: above.strays };
  };
  const folderFitOf = (folder: Folder): FolderFit => {
    let folderFit = known.get(folder);
    if (!folderFit) known.set(folder, (folderFit = judge(folder)));
    return folderFit;
  };
  return folderFitOf;
}
