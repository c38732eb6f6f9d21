import { stemmer } from 'stemmer';

/** Runs that may hold a word. It is coarse so as to be fast; `partsOf` drops the punctuation that it lets in. */
const WORDS = /[\w\u00aa-\u1fff\u2c00-\u2dff\u3005-\uffff]+/g;
const IN_WORD = new RegExp(WORDS.source);
const ASCII_IN_WORD = Array.from({ length: 128 }, (_, code) => IN_WORD.test(String.fromCharCode(code)));

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ーｰ`;
const ASCII_PARTS = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const UNICODE_PARTS = new RegExp(
  String.raw`([${UNSPACED}]+)|(?:\p{Lu}\p{M}*)+(?![\p{Ll}\p{M}])|\p{Lu}?[\p{Ll}\p{M}]+|(?:(?![${UNSPACED}])[\p{Lo}\p{Lm}\p{Lt}\p{M}])+|\p{N}+`,
  'gu',
);
/** Anything longer is data, such as base64. It is found whole, but its parts would only be noise. */
const LONGEST_NAME = 120;
const CACHED_STEMS = 20_000;

const knownStems = new Map<string, string>();

export interface WordPart {
  text: string;
  /** Its offset in the word. */
  start: number;
}

/** `parseHTTPUrl2` gives parse, HTTP, Url and 2. A script without spaces gives each character and each pair. */
export function partsOf(word: string): WordPart[] {
  if (/^\w+$/.test(word)) {
    if (word.length > LONGEST_NAME) return [{ text: word, start: 0 }];
    let end = 0;
    return (word.match(ASCII_PARTS) ?? []).map((text) => {
      const start = word.indexOf(text, end);
      end = start + text.length;
      return { text, start };
    });
  }
  return [...word.matchAll(UNICODE_PARTS)].flatMap((match) =>
    match[1] ? charactersAndPairs(match[1], match.index) : [{ text: match[0], start: match.index }],
  );
}

function charactersAndPairs(run: string, offset: number): WordPart[] {
  return [...run.matchAll(/(.)(?=(.?))/gu)].flatMap(({ 1: first = '', 2: second, index }) => {
    const start = offset + index;
    return [{ text: first, start }, ...(second ? [{ text: first + second, start }] : [])];
  });
}

/** One spelling for every case, accent and naming style: `Café_Menu` and `cafeMenu` both give `cafemenu`. */
export function fold(name: string): string {
  if (/^[A-Za-z\d]*$/.test(name)) return name.toLowerCase();
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]/gu, '');
}

/** The form in which a word or part is indexed. */
export function stemOf(word: string): string {
  let stem = knownStems.get(word);
  if (stem === undefined) {
    if (knownStems.size > CACHED_STEMS) knownStems.clear();
    const key = detached(word);
    knownStems.set(key, (stem = stemAfresh(key)));
  }
  return stem;
}

function stemAfresh(word: string): string {
  const folded = fold(word);
  return folded.length <= LONGEST_NAME && /^[a-z]+$/.test(folded) ? stemmer(folded) : folded;
}

/** V8 keeps a whole text alive for a slice of it, so a cache's key must be a copy. */
export function detached(word: string): string {
  return ` ${word}`.slice(1);
}

/** The stems of a word's parts, then the stem of the whole word if it has several. */
export function stemsOf(word: string): string[] {
  const parts = partsOf(word).map(({ text }) => stemOf(text));
  return parts.length > 1 ? [...parts, stemAfresh(word)] : parts;
}

export function wordsOf(text: string): string[] {
  return text.match(WORDS) ?? [];
}

/** Whether a character code is one of those that the words of `wordsOf` are made of. */
export function isInWord(code: number): boolean {
  return code < ASCII_IN_WORD.length ? ASCII_IN_WORD[code] === true : IN_WORD.test(String.fromCharCode(code));
}

/** `Inner`, of `Outer.Inner` or `Outer::Inner`. */
export function lastName(name: string): string {
  return name.slice(Math.max(name.lastIndexOf('.'), name.lastIndexOf(':')) + 1);
}

/** One bit for each letter in a folded text. A text can hold another only if it has all of that one's bits. */
export function lettersOf(folded: string): number {
  let bits = 0;
  for (let i = 0; i < folded.length; i++) bits |= 1 << (folded.charCodeAt(i) % 30);
  return bits;
}
