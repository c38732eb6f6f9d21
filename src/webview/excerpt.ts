import type { SearchResult } from '../contract/api/search.ts';
import { syntaxOf, type Stretch } from './syntax.ts';

const LINES_SHOWN = 3;
const CHARACTERS_SHOWN = 160;
/** How much of a line may come before its first match, so that the match shows in a narrow sidebar. */
const LEAD_CHARACTERS = 24;
/** Colouring starts this many lines early, to know whether a line lies in a comment or a string. */
const CONTEXT_LINES = 12;
const COMMENT_OR_ATTRIBUTE = /^(?:\/\/|\/?\*|#|--|\[|@)/;

export interface Piece {
  text: string;
  syntax: string | undefined;
  matched: boolean;
}

export interface ExcerptLine {
  /** The line in the file. Absent where the chunk describes code instead of quoting it. */
  line: number | undefined;
  /** Its start was cut off. */
  cut: boolean;
  pieces: Piece[];
}

type Excerpted = Pick<
  SearchResult,
  'content' | 'highlights' | 'language' | 'symbol' | 'start_line' | 'structured'
>;

interface Line extends Stretch {
  index: number;
  text: string;
  matches: Stretch[];
}

/** The few lines of a hit that best show why it matched, or else its declaration. */
export function excerptOf(hit: Excerpted): ExcerptLine[] {
  const content = (hit.content ?? '').replace(/\n$/, '');
  const lines = linesOf(content, hit.highlights ?? []);
  const chosen = choose(lines, content, hit.symbol);
  const isVerbatim = !hit.structured;
  return chosen.map((line) => {
    const start = visibleStart(line);
    const end = Math.min(line.end, start + CHARACTERS_SHOWN);
    const from = lines[Math.max(line.index - CONTEXT_LINES, 0)]?.start ?? 0;
    const syntax = isVerbatim ? syntaxOf(content, { start: from, end: line.end }, hit.language) : [];
    return {
      line: isVerbatim ? hit.start_line + line.index : undefined,
      cut: start > line.end - line.text.length,
      pieces: piecesOf(content, { start, end }, syntax, line.matches),
    };
  });
}

function linesOf(content: string, highlights: [number, number][]): Line[] {
  let start = 0;
  let next = 0;
  return content.split('\n').map((whole, index) => {
    const line: Line = { index, start, end: start + whole.length, text: whole.trimStart(), matches: [] };
    for (let range = highlights[next]; range && range[0] <= line.end; range = highlights[++next]) {
      line.matches.push({ start: range[0], end: range[1] });
    }
    start = line.end + 1;
    return line;
  });
}

/** Takes the line that shows the most words not shown yet, until none adds any. */
function choose(lines: Line[], content: string, symbol: string | undefined): Line[] {
  const worded = lines.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const declaration = worded.find(
    ({ text }) => symbol && text.includes(symbol) && !COMMENT_OR_ATTRIBUTE.test(text),
  );
  const matching = worded.filter(({ matches }) => matches.length > 0);
  if (matching.length === 0) return worded.slice(declaration ? worded.indexOf(declaration) : 0).slice(0, 2);

  const wordsOf = (line: Line) =>
    line.matches.map(({ start, end }) => content.slice(start, end).toLowerCase());
  const shown = new Set<string>();
  const gain = (line: Line) => new Set(wordsOf(line).filter((word) => !shown.has(word))).size;
  const chosen: Line[] = [];
  while (chosen.length < LINES_SHOWN) {
    const first = declaration && gain(declaration) > 0 ? declaration : undefined;
    const best = matching.reduce((a, b) => (gain(b) > (a ? gain(a) : 0) ? b : a), first);
    if (!best) break;
    chosen.push(best);
    for (const word of wordsOf(best)) shown.add(word);
  }
  return chosen.sort((a, b) => a.index - b.index);
}

/** Skips the indentation, and whole words until the first match is near. */
function visibleStart({ text, end, matches: [match] }: Line): number {
  const start = end - text.length;
  const excess = (match?.start ?? start) - start - LEAD_CHARACTERS;
  if (!match || excess <= 0) return start;
  const boundary = text.slice(excess - 1, match.start - start).search(/[^\p{L}\p{N}_\p{Cs}][\p{L}_]/u);
  return boundary < 0 ? match.start : start + excess + boundary;
}

function piecesOf(
  content: string,
  shown: Stretch,
  syntax: (Stretch & { name: string })[],
  matches: Stretch[],
): Piece[] {
  const inside = [...syntax, ...matches]
    .flatMap(({ start, end }) => [start, end])
    .filter((at) => shown.start < at && at < shown.end);
  const starts = [...new Set([shown.start, ...inside])].sort((a, b) => a - b);
  return starts.map((at, index) => {
    const covers = ({ start, end }: Stretch) => start <= at && at < end;
    return {
      text: content.slice(at, starts[index + 1] ?? shown.end),
      syntax: syntax.findLast(covers)?.name,
      matched: matches.some(covers),
    };
  });
}
