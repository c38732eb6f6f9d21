import { hashOf } from './terms.ts';
import { fold, lettersOf, partsOf, stemOf, wordsOf } from './words.ts';

/** A word in the forms that a query is compared with. */
export interface Spelling {
  /** Numbers the spellings from 0, so that a query can keep its verdicts in an array. */
  id: number;
  folded: string;
  stem: string;
  hash: number;
  letters: number;
}

/** The name of a file or folder. */
export interface Name {
  whole: Spelling;
  parts: Spelling[];
}

export interface Folder {
  name: Name;
  /** Only the root has none. */
  parent: Folder | undefined;
}

/** Paths repeat a few words many times over, so each word and folder is taken apart once and shared. */
export class Names {
  private readonly spellings = new Map<string, Spelling>();
  private readonly folders = new Map<string, Folder>();

  get spellingCount(): number {
    return this.spellings.size;
  }

  name(text: string): Name {
    const parts = wordsOf(text).flatMap(partsOf);
    return { whole: this.spelling(text), parts: parts.map((part) => this.spelling(part.text)) };
  }

  folder(path: string): Folder {
    let folder = this.folders.get(path);
    if (!folder) {
      const slash = path.lastIndexOf('/');
      const parent = path ? this.folder(path.slice(0, Math.max(slash, 0))) : undefined;
      folder = { name: this.name(path.slice(slash + 1)), parent };
      this.folders.set(path, folder);
    }
    return folder;
  }

  private spelling(text: string): Spelling {
    let spelling = this.spellings.get(text);
    if (!spelling) {
      const stem = stemOf(text);
      const folded = fold(text);
      spelling = {
        id: this.spellings.size,
        folded,
        stem,
        hash: hashOf(stem),
        letters: lettersOf(folded + stem),
      };
      this.spellings.set(text, spelling);
    }
    return spelling;
  }
}
