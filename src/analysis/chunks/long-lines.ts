import { LIMITS } from '../../contract/limits.ts';
import { truncate } from '../source.ts';

// Only ASCII makes a run: Chinese or Thai prose has no spaces, and is not a blob.
const RUN = /[!-~]+|\s+/g;

const SENTENCE_ENDS = ['. ', '。', '! ', '? ', '！', '？', '; ', ', ', '，', ' '];
const MIN_SENTENCE = 80;

/** What a chunk holds of a line: the start of a line of code, or prose with its unbroken runs cut short. */
export function shorten(line: string, prose: boolean): string {
  if (line.length <= LIMITS.lineCharacters) return line;
  if (prose) return line.replace(RUN, (run) => run.slice(0, LIMITS.lineCharacters));
  const kept = truncate(line, LIMITS.lineCharacters);
  return kept.trim() === '' ? truncate(line.trimStart(), LIMITS.lineCharacters) : kept;
}

/** Parts of a long paragraph, which joined are the paragraph. A break never falls inside a run. */
export function sentencesOf(line: string): string[] {
  if (line.length <= LIMITS.lineCharacters) return [line];
  const sentences: string[] = [];
  let start = 0;
  while (start < line.length) {
    const end = sentenceEnd(line, start, start === 0 ? line.length - line.trimStart().length : start);
    sentences.push(line.slice(start, end));
    start = end;
  }
  return sentences;
}

function sentenceEnd(line: string, start: number, firstWord: number): number {
  const window = truncate(
    line.slice(firstWord, firstWord + LIMITS.lineCharacters + 1),
    LIMITS.lineCharacters,
  );
  for (const mark of SENTENCE_ENDS) {
    const at = window.indexOf(mark, MIN_SENTENCE);
    if (at >= 0) return firstWord + at + mark.length;
  }
  const restOfRun = /[!-~]*/y;
  restOfRun.lastIndex = Math.max(start + 1, firstWord + window.length);
  return restOfRun.test(line) ? restOfRun.lastIndex : line.length;
}
