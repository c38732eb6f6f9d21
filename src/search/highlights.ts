import { keywordsOf } from './keywords.ts';
import { phrasePattern } from './phrases.ts';
import type { Query } from './query.ts';
import { partsOf, stemOf, WORDS } from './words.ts';

type Range = [start: number, end: number];

/** Where the query's words and phrases are in `text`: sorted, apart, and with `end` exclusive. */
export function highlights(query: Query, text: string): Range[] {
  const stems = new Set(keywordsOf(query.text).map(({ stem }) => stem));
  const rangesByWord = new Map<string, Range[]>();
  const ranges: Range[] = [];
  for (const { 0: word, index } of text.matchAll(WORDS)) {
    const inWord = rangesByWord.get(word) ?? rangesIn(word, stems);
    rangesByWord.set(word, inWord);
    for (const [start, end] of inWord) ranges.push([index + start, index + end]);
  }
  for (const phrase of query.phrases.filter(({ negated }) => !negated)) {
    for (const match of text.matchAll(phrasePattern(phrase.text))) {
      ranges.push([match.index, match.index + match[0].length]);
    }
  }
  return merged(ranges);
}

function rangesIn(word: string, stems: Set<string>): Range[] {
  if (stems.has(stemOf(word))) return [[0, word.length]];
  return partsOf(word)
    .filter(({ text }) => stems.has(stemOf(text)))
    .map(({ text, start }) => [start, start + text.length]);
}

function merged(ranges: Range[]): Range[] {
  const result: Range[] = [];
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}
