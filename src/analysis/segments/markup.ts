import { Parser, type Handler } from 'htmlparser2';
import type { Block } from './embed.ts';

/** Markup nested deeper than this is not read further, since the parser's cost grows with the depth. */
const MAX_DEPTH = 500;

export interface MarkupReader {
  open(tag: string, attributes: Record<string, string>, start: number): void;
  text(text: string, start: number, end: number): void;
  close(tag: string): void;
}

/** Finds the scripts and styles of a page, and shows the rest to `reader`. An unclosed one is left as text. */
export function readMarkup(markup: string, reader?: MarkupReader): Block[] {
  const blocks: Block[] = [];
  let block: Block | undefined;
  let depth = 0;
  const handler: Partial<Handler> = {
    onopentag(tag, attributes) {
      if (++depth > MAX_DEPTH) parser.pause();
      if (tag === 'script' || tag === 'style') block = blockOf(tag, attributes, parser.endIndex + 1);
      else reader?.open(tag, attributes, parser.startIndex);
    },
    ontext(text) {
      if (!block) reader?.text(text, parser.startIndex, parser.endIndex + 1);
    },
    onclosetag(tag, implied) {
      depth--;
      if (!block) reader?.close(tag);
      else if (!implied) blocks.push({ ...block, end: parser.startIndex });
      block = undefined;
    },
  };
  const parser = new Parser(handler, { recognizeSelfClosing: true });
  parser.end(markup);
  return blocks;
}

function blockOf(tag: 'script' | 'style', { lang, type }: Record<string, string>, start: number): Block {
  if (tag === 'style')
    return { type: 'Style', hint: lang === 'postcss' ? 'css' : (lang ?? 'css'), start, end: start };
  return { type: 'Script', hint: lang ?? scriptLanguage(type?.toLowerCase() ?? ''), start, end: start };
}

function scriptLanguage(type: string): string {
  if (type === '' || type === 'module') return 'javascript';
  if (type === 'importmap' || type.endsWith('json')) return 'json';
  return type === 'text/babel' ? 'jsx' : type.slice(type.indexOf('/') + 1);
}
