import type { FileTable } from '../blocks/pack.ts';
import type { Corpus } from '../corpus.ts';
import type { Keyword } from '../keywords.ts';
import type { BlockPaths, Names } from '../names.ts';
import type { Spelling } from '../spellings.ts';
import { lettersOf } from '../words.ts';

/** What each file's path says of it. */
export interface PathSignals {
  /** How much of the file's name is in the query. A query's subject tends to come first, so early words count more. */
  fileName: Float32Array;
  /** The share of the query's words that are in the names of its folders. */
  folder: Float32Array;
  /** How many of its folders have none of them. One without files, as in `java/com/acme`, does not count. */
  strayFolders: Int32Array;
}

/** How a word of a path fits the query: how well at best, and with which keywords. */
interface Fit {
  best: number;
  position: number;
  byKeyword: number[];
}

/** For each of the words of `Names`. Undefined where it does not fit. */
type Fits = (Fit | undefined)[];

/** More stray folders than this count as this many. */
export const MOST_STRAYS = 63;
const SHORTEST_PREFIX = 3;

export function pathSignals(corpus: Corpus, keywords: readonly Keyword[]): PathSignals {
  const { scratch, fileSlots, sources } = corpus;
  const column = () => scratch.array(Float32Array, fileSlots);
  const signals = {
    fileName: column(),
    folder: column(),
    strayFolders: scratch.array(Int32Array, fileSlots),
  };
  const blocks = corpus.sections.map((section) => ({
    section,
    paths: sources.names.of(section.block.table),
  }));
  const words = keywords.filter(({ kind }) => kind === 'part');
  const byHash = new Map(keywords.map((keyword) => [keyword.hash, keyword]));
  const fits = fitsOf(sources.names.words, words, byHash);

  const withFiles = new Uint8Array(sources.names.parents.length);
  for (const { section, paths } of blocks)
    markFolders(withFiles, paths, corpus.present.subarray(section.firstFile));
  const { shares, strays } = folderFits(corpus, fits, words, withFiles);
  for (const { section, paths } of blocks) {
    const { block, firstFile } = section;
    fitNames(block.table, paths, fits, byHash, signals.fileName.subarray(firstFile));
    scratch.run('pick', signals.folder.subarray(firstFile), block.fileCount, shares, paths.folderOf);
    scratch.run('pick', signals.strayFolders.subarray(firstFile), block.fileCount, strays, paths.folderOf);
  }
  return signals;
}

/** For a query such as `api/user.ts`, 1 for each file whose path ends so. */
export function pathEnds({ sections, fileSlots, scratch }: Corpus, text: string): Float32Array | undefined {
  if (!/[./\\]/.test(text) || /\s/.test(text)) return undefined;
  const end = text
    .replaceAll('\\', '/')
    .replace(/^\.?\//, '')
    .toLowerCase();
  const ends = scratch.array(Float32Array, fileSlots);
  for (const { block, firstFile } of sections) {
    block.table.paths.forEach((path, at) => {
      const start = path.length - end.length;
      const isWhole = start === 0 || (start > 0 && path[start - 1] === '/');
      if (isWhole && path.slice(start).toLowerCase() === end) ends[firstFile + at] = 1;
    });
  }
  return ends;
}

function fitsOf(parts: readonly Spelling[], words: readonly Keyword[], byHash: Map<number, Keyword>): Fits {
  // A likeness takes all the letters of a keyword's stem, or is the start of the keyword. Most words are neither.
  const stems = words.map(({ stem }) => lettersOf(stem));
  const starts = words.map(({ folded }) => lettersOf(folded.slice(0, SHORTEST_PREFIX)));
  const mayFit = ({ letters, hash, folded }: Spelling) => {
    for (let i = 0; i < words.length; i++) {
      const stem = stems[i] ?? 0;
      const start = starts[i] ?? 0;
      if ((letters & stem) === stem || ((letters & start) === start && words[i]?.folded.startsWith(folded)))
        return true;
    }
    return byHash.has(hash);
  };
  return parts.map((part) => (mayFit(part) ? fit(part, words, byHash.get(part.hash)) : undefined));
}

function fitNames(
  { nameEnds, nameParts }: FileTable,
  { words, filesWith, eachNamed }: BlockPaths,
  fits: Fits,
  byHash: Map<number, Keyword>,
  fileName: Float32Array,
): void {
  const ownFits = words.map((word) => fits[word]);
  const fitName = (at: number, spelledOut?: Keyword) => {
    const end = nameEnds[at] ?? 0;
    const start = at > 0 ? (nameEnds[at - 1] ?? 0) : 0;
    let matched = 0;
    let position = spelledOut?.position ?? 1;
    for (let part = start; part < end; part++) {
      const partFit = ownFits[nameParts[part] ?? 0];
      if (!partFit) continue;
      matched += partFit.best / (end - start);
      position = Math.min(position, partFit.position);
    }
    fileName[at] = (spelledOut ? 1 : matched * matched) * (1 - position / 2);
  };
  ownFits.forEach((partFit, spelling) => {
    if (partFit) filesWith.each(spelling, fitName);
  });
  for (const [hash, keyword] of byHash) eachNamed(hash, (at) => fitName(at, keyword));
}

function fit(part: Spelling, words: readonly Keyword[], same: Keyword | undefined): Fit | undefined {
  if (!same && !words.some((word) => likeness(word, part))) return undefined;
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

function markFolders(withFiles: Uint8Array, { folderOf }: BlockPaths, present: Uint8Array): void {
  for (let at = 0; at < folderOf.length; at++) if (present[at] === 1) withFiles[folderOf[at] ?? 0] = 1;
}

/** Each folder is judged on top of its parent. */
function folderFits(
  { scratch, sources: { names } }: Corpus,
  fits: Fits,
  words: readonly Keyword[],
  withFiles: Uint8Array,
) {
  const { parents, nameOf } = names;
  const nameFits = keywordFitsOf(names, fits);
  const total = words.reduce((sum, { weight }) => sum + weight, 0);
  const shares = scratch.array(Float32Array, parents.length);
  const strays = scratch.array(Int32Array, parents.length);
  // For each keyword, its best fit with the folder or one above it.
  const bestFits = new Array<number[]>(parents.length).fill(words.map(() => 0));
  for (let id = 1; id < parents.length; id++) {
    const parent = parents[id] ?? 0;
    const above = bestFits[parent] ?? [];
    const own = nameFits[nameOf[id] ?? 0];
    const best = (bestFits[id] = own ? larger(above, own) : above);
    strays[id] = Math.min(MOST_STRAYS, (strays[parent] ?? 0) + (own ? 0 : (withFiles[id] ?? 0)));
    shares[id] = own ? weightOf(words, best) / total : (shares[parent] ?? 0);
  }
  return { shares, strays };
}

/** For each name of a folder, its best fit with each keyword. Undefined if none of its words fits. */
function keywordFitsOf({ folderNames }: Names, fits: Fits): (number[] | undefined)[] {
  return folderNames.map((parts) => {
    let best: number[] | undefined;
    for (const part of parts) {
      const byKeyword = fits[part]?.byKeyword;
      if (byKeyword) best = best ? larger(best, byKeyword) : byKeyword;
    }
    return best;
  });
}

function larger(a: number[], b: number[]): number[] {
  return a.map((value, i) => Math.max(value, b[i] ?? 0));
}

function weightOf(words: readonly Keyword[], fits: number[]): number {
  return words.reduce((sum, { weight }, i) => sum + weight * (fits[i] ?? 0), 0);
}
