import type { SearchableChunk } from '../contract/searchable.ts';
import type { Query } from './query.ts';
import { hashIn, hashOf } from './terms.ts';
import { partsOf, stemOf, wordsOf } from './words.ts';

/** Tests a chunk against all of the query's phrases. Its text is read only if its terms leave the answer open. */
export function phraseTest({ phrases }: Query): (chunk: SearchableChunk, read: () => string) => boolean {
  const tests = phrases.map(({ text, negated }) => ({
    mayHold: termTest(text),
    pattern: phrasePattern(text),
    negated,
  }));
  return (chunk, read) =>
    tests.every(
      ({ mayHold, pattern, negated }) => (mayHold(chunk.terms) && read().search(pattern) >= 0) !== negated,
    );
}

/** Matches a phrase in any case, and across any white space where it has some. */
export function phrasePattern(phrase: string): RegExp {
  return new RegExp(phrase.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/\s+/g, '\\s+'), 'gi');
}

/** Each word must be there whole, or in parts, as `GetDevice` is in `GetDeviceAsync`. */
function termTest(phrase: string): (terms: Uint32Array) => boolean {
  const words = wordsOf(phrase).map((word) => ({
    whole: hashOf(stemOf(word)),
    parts: partsOf(word).map(({ text }) => hashOf(stemOf(text))),
  }));
  return (terms) => {
    const has = (hash: number) => terms.some((term) => hashIn(term) === hash);
    return words.every(({ whole, parts }) => parts.every(has) || has(whole));
  };
}
