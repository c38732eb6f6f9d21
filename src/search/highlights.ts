import { merged, type OffsetRange } from '../contract/offset-ranges.ts';
import { keywordsOf } from './keywords.ts';
import { phraseFinder } from './phrases.ts';
import type { Query } from './query.ts';
import { detached, isInWord, partsOf, stemOf } from './words.ts';

/** Gives the ranges of the query's words in a text. */
type Marker = (text: string) => OffsetRange[];

/** A word, followed by its parts. */
type Stemmed = { stem: string; start: number; end: number }[];

const CACHED_WORDS = 10_000;
/** The last three letters of a word so far are a number of three times this many bits. */
const LETTER_BITS = 5;
const ENDINGS = 1 << (3 * LETTER_BITS);
/** By ASCII code, a letter's number in either case. All digits have one more, and anything else has 0. */
const LETTERS = new Uint8Array(128).map((_, code) => {
  const digit = parseInt(String.fromCharCode(code), 36);
  return digit >= 10 ? digit - 9 : digit >= 0 ? 27 : 0;
});

const markers = new WeakMap<Query, Marker>();
/** Hits share most of their words, from one query to the next too. */
const stemmedWords = new Map<string, Stemmed>();

/** Where the query's words and phrases are in `text`: sorted, apart, and with `end` exclusive. */
export function highlights(query: Query, text: string): OffsetRange[] {
  const marker = markers.get(query) ?? markerFor(query);
  markers.set(query, marker);
  const phrases = query.phrases.flatMap((phrase) => (phrase.negated ? [] : phraseFinder(phrase.text)(text)));
  return merged(marker(text).concat(phrases));
}

function markerFor(query: Query): Marker {
  const stems = new Set(keywordsOf(query.text).map(({ stem }) => stem));
  const isStart = startsOf(stems);
  return (text) => {
    const ranges: OffsetRange[] = [];
    for (let at = 0, start = 0, ending = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const letter = code < LETTERS.length ? (LETTERS[code] ?? 0) : 0;
      if (letter > 0) {
        ending = ((ending << LETTER_BITS) | letter) & (ENDINGS - 1);
        if (isStart[ending] === 0) continue;
      } else if (!isInWord(code)) {
        start = at + 1;
        ending = 0;
        continue;
      } else if (code < LETTERS.length) continue;

      while (at + 1 < text.length && isInWord(text.charCodeAt(at + 1))) at++;
      for (const piece of stemmed(text.slice(start, at + 1)))
        if (stems.has(piece.stem)) ranges.push([start + piece.start, start + piece.end]);
    }
    return ranges;
  };
}

/**
 * 1 for each ending that finishes the start of a stem. Stemming is slow, and it keeps the start of a word, so an ASCII
 * word without one is passed over.
 */
function startsOf(stems: Iterable<string>): Uint8Array {
  const isStart = new Uint8Array(ENDINGS);
  for (const stem of stems) {
    const length = Math.max(1, Math.min(3, stem.length - 1));
    let start = 0;
    for (let at = 0; at < length; at++) start = (start << LETTER_BITS) | (LETTERS[stem.charCodeAt(at)] ?? 0);
    for (let ending = start; ending < ENDINGS; ending += 1 << (length * LETTER_BITS)) isStart[ending] = 1;
  }
  return isStart;
}

function stemmed(word: string): Stemmed {
  let pieces = stemmedWords.get(word);
  if (!pieces) {
    if (stemmedWords.size > CACHED_WORDS) stemmedWords.clear();
    const parts = partsOf(word).filter(({ text }) => text !== word);
    pieces = [{ text: word, start: 0 }, ...parts].map(({ text, start }) => ({
      stem: stemOf(text),
      start,
      end: start + text.length,
    }));
    stemmedWords.set(detached(word), pieces);
  }
  return pieces;
}
