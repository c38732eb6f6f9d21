import { MAX_DOC_CHARACTERS } from '../outline.ts';
import { truncate, type Source } from '../source.ts';
import type { Rules } from './rules.ts';

export type CommentSyntax = Pick<Rules, 'lineComments' | 'blockComments' | 'xmlDocs'>;

/**
 * Where the comments directly above a line begin, looking no higher than the line after `floor`.
 * They are read from the text, since grammars disagree on which node a comment belongs to.
 */
export function commentsAbove(
  source: Source,
  line: number,
  floor: number,
  syntax: CommentSyntax,
): number | undefined {
  let top = detachedBlock(source, line, floor, syntax) ?? line;
  while (top - 1 > floor) {
    const first = firstLineOfComment(source, top - 1, floor, syntax);
    if (first === undefined) break;
    top = first;
  }
  return top === line ? undefined : source.endOf(top) - source.line(top).trimStart().length;
}

/** Some styles leave one blank line after a block comment. One at the top of a file is about the file. */
function detachedBlock(
  source: Source,
  line: number,
  floor: number,
  { blockComments }: CommentSyntax,
): number | undefined {
  if (line - 2 <= floor || source.line(line - 1).trim() !== '') return undefined;
  const first = firstLineOfComment(source, line - 2, floor, { blockComments });
  return first === 1 ? undefined : first;
}

function firstLineOfComment(
  source: Source,
  last: number,
  floor: number,
  syntax: CommentSyntax,
): number | undefined {
  const text = source.line(last).trim();
  const block = syntax.blockComments?.find(([, close]) => text.endsWith(close));
  if (block) {
    const [open, close] = block;
    for (let line = last; line > floor; line--) {
      const candidate = source.line(line).trim();
      if (line < last && candidate.endsWith(close)) break;
      if (candidate.startsWith(open)) return line;
      if (line === last && candidate.includes(open)) break;
    }
  }
  return syntax.lineComments?.some((mark) => text.startsWith(mark)) && !text.startsWith('#!')
    ? last
    : undefined;
}

const MARKERS = /^(?:\/\*+!?|\*+\/?|\/\/+!?|#+|--+(?: ?\|)?|\{-\|?)/;
const RULER = /^\s*[-=*_#~/]{4,}\s*$/;
const QUOTES = /^(?:[rRuU]|~[sS])?(?:"""|'''|"|')|(?:"""|'''|"|')$/g;

/** The prose of a comment, on one line. */
export function docOfComment(comment: string, { xmlDocs }: CommentSyntax): string {
  const prose = comment
    .slice(0, 4 * MAX_DOC_CHARACTERS)
    .split('\n')
    .map((line) =>
      line
        .trim()
        .replace(MARKERS, '')
        .replace(/\*\/$|-\}$/, '')
        .replace(RULER, ''),
    )
    .join(' ');
  return oneLine(xmlDocs ? withoutXml(prose) : withoutJavadoc(prose), MAX_DOC_CHARACTERS);
}

export function docOfString(literal: string): string {
  return oneLine(literal.slice(0, 4 * MAX_DOC_CHARACTERS).replace(QUOTES, ''), MAX_DOC_CHARACTERS);
}

function withoutXml(xml: string): string {
  return (/<summary>(.*?)<\/summary>/.exec(xml)?.[1] ?? xml)
    .replace(/<(?:see|seealso|paramref|typeparamref) \w+="([^"]*)"\s*\/>/g, '$1')
    .replace(/<\/?[a-z][^<>]*>/g, '')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');
}

function withoutJavadoc(prose: string): string {
  return prose.replace(/\{@(?:code|link|linkplain|literal) #?([^{}]*)\}|<\/?p>/g, '$1');
}

export function oneLine(text: string, length: number): string {
  return truncate(
    text
      .slice(0, 4 * length)
      .replace(/\s{2,}|[^\S ]/g, ' ')
      .trim(),
    length,
  );
}
