import { definitionHash, hashOf } from './terms.ts';
import { partsOf, stemOf, wordsOf } from './words.ts';

export interface Keyword {
  /** As the user wrote it. */
  text: string;
  stem: string;
  hash: number;
  /** `part`: a word, or a part of an identifier. `compound`: several parts as one identifier. `definition`: a declared name. */
  kind: 'part' | 'compound' | 'definition';
  weight: number;
}

const MOST_KEYWORDS = 250;

const STOP_WORDS = new Set(
  (
    'a an and are as at be by can do does for from how i if in into is it its of on or that the their ' +
    'this to via what when where which who why with'
  ).split(' '),
);

/** The terms to look for. Stop words count only in a query that has nothing else. */
export function keywordsOf(text: string): Keyword[] {
  const words = wordsOf(text);
  const telling = words.filter((word) => !STOP_WORDS.has(word.toLowerCase()));
  const keywords = new Map<number, Keyword>();
  const add = (text: string, kind: Keyword['kind'], weight: number) => {
    const stem = stemOf(text);
    const hash = kind === 'definition' ? definitionHash(text) : hashOf(stem);
    if (stem && weight > (keywords.get(hash)?.weight ?? 0))
      keywords.set(hash, { text, stem, hash, kind, weight });
  };
  for (const word of telling.length > 0 ? telling : words) {
    const parts = partsOf(word);
    for (const part of parts) add(part.text, 'part', 1);
    if (parts.length > 1) add(word, 'compound', 1);
    add(word, 'definition', parts.length > 1 || words.length === 1 ? 1 : 0.25);
  }
  return [...keywords.values()].slice(0, MOST_KEYWORDS);
}
