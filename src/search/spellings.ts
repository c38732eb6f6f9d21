import { hashOf } from './terms.ts';
import { fold, lettersOf, partsOf, stemOf, wordsOf } from './words.ts';

/** A word of a path, in the forms that a query is compared with. */
export interface Spelling {
  folded: string;
  stem: string;
  hash: number;
  letters: number;
}

export function spellingOf(text: string): Spelling {
  const stem = stemOf(text);
  const folded = fold(text);
  return { folded, stem, hash: hashOf(stem), letters: lettersOf(folded + stem) };
}

/** One for each part of the name of a file or folder. */
export function spellingsOf(name: string): Spelling[] {
  return wordsOf(name)
    .flatMap(partsOf)
    .map(({ text }) => spellingOf(text));
}
