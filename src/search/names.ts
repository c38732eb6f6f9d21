import { memo } from '../model/collections.ts';
import type { FileTable } from './blocks/pack.ts';
import { Buckets } from './buckets.ts';
import { type Spelling, spellingsOf } from './spellings.ts';

/** A block's paths, with words and folders as places in the lists of `Names`. */
export interface BlockPaths {
  /** For each of the table's `spellings`, its word, and the files that have it in their names. */
  words: number[];
  filesWith: Buckets;
  /** Visits the files whose whole name has this hash. */
  eachNamed: (hash: number, visit: (file: number) => void) => void;
  folderOf: Int32Array;
}

/** A map of every name would be large, so files are listed by these bits of its hash. */
const NAME_BITS = 1023;

/** Paths repeat a few words many times over, so each word and folder is listed once, and judged once by a query. */
export class Names {
  readonly words: Spelling[] = [];
  /** The words of each distinct name of a folder. */
  readonly folderNames: number[][] = [[]];
  /** For each folder, its parent, which comes before it, and its place in `folderNames`. The first is the root. */
  readonly parents = [0];
  readonly nameOf = [0];
  private readonly wordPlaces = new Map<string, number>();
  private readonly namePlaces = new Map<string, number>();
  private readonly folderPlaces = new Map([['', 0]]);
  private readonly blocks = new WeakMap<FileTable, BlockPaths>();

  of(table: FileTable): BlockPaths {
    return memo(this.blocks, table, () => {
      const { spellings, nameParts, nameEnds, nameHashes } = table;
      const folders = table.folders.map((path) => this.folder(path));
      const fileOfPart = new Int32Array(nameParts.length);
      for (let file = 0, part = 0; file < nameEnds.length; file++)
        for (; part < (nameEnds[file] ?? 0); part++) fileOfPart[part] = file;
      const byName = new Buckets(
        NAME_BITS + 1,
        nameHashes.map((hash) => hash & NAME_BITS),
      );
      return {
        words: spellings.map((spelling) => this.word(spelling)),
        filesWith: new Buckets(spellings.length, nameParts, fileOfPart),
        eachNamed: (hash, visit) =>
          byName.each(hash & NAME_BITS, (file) => {
            if (nameHashes[file] === hash) visit(file);
          }),
        folderOf: new Int32Array(table.folderOf.map((at) => folders[at] ?? 0)),
      };
    });
  }

  private folder(path: string): number {
    return memo(this.folderPlaces, path, () => {
      const slash = path.lastIndexOf('/');
      this.parents.push(this.folder(path.slice(0, Math.max(slash, 0))));
      return this.nameOf.push(this.folderName(path.slice(slash + 1))) - 1;
    });
  }

  private folderName(name: string): number {
    return memo(
      this.namePlaces,
      name,
      () => this.folderNames.push(spellingsOf(name).map((part) => this.word(part))) - 1,
    );
  }

  private word(spelling: Spelling): number {
    return memo(this.wordPlaces, spelling.folded, () => this.words.push(spelling) - 1);
  }
}
