import type { Query } from './query.ts';

/** Matches a phrase in any case, and across any white space where it has some. */
export function phrasePattern(phrase: string): RegExp {
  return new RegExp(phrase.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/\s+/g, '\\s+'), 'gi');
}

/** Tests a chunk's text against all of the query's phrases. */
export function phraseTest({ phrases }: Query): (text: string) => boolean {
  const patterns = phrases.map(({ text, negated }) => ({ pattern: phrasePattern(text), negated }));
  return (text) => patterns.every(({ pattern, negated }) => text.search(pattern) >= 0 !== negated);
}
