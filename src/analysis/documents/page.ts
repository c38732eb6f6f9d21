import type { Block } from '../segments/embed.ts';
import { readMarkup } from '../segments/markup.ts';
import { hasWords, type Range } from '../source.ts';

export interface Paragraph extends Range {
  /** As a reader sees it: no tags, entities decoded, and white space collapsed outside `pre`. */
  text: string;
  /** Present for a heading. */
  level?: number;
}

export interface Anchor {
  /** The offset of the element. */
  at: number;
  id: string;
}

export interface Page {
  /** It is a page to be read, and not a fragment of a template. */
  isDocument: boolean;
  paragraphs: Paragraph[];
  anchors: Anchor[];
  blocks: Block[];
}

const INLINE = new Set(
  'a abbr b bdi cite code del dfn em font i img ins kbd mark q s samp small span strong sub sup time tt u var wbr'.split(
    ' ',
  ),
);
const SPACED = new Set(['br', 'td', 'th']);

export function readPage(html: string): Page {
  const paragraphs: Paragraph[] = [];
  const anchors: Anchor[] = [];
  let isDocument = /^\s*<!doctype html/i.test(html);
  let current: Paragraph | undefined;
  let preformatted = 0;

  function endParagraph(): void {
    if (current && hasWords(current.text)) {
      const text = preformatted > 0 ? current.text : current.text.replace(/\s+/g, ' ');
      // Documentation generators end each heading with a sign that links to it.
      paragraphs.push({ ...current, text: text.trim().replace(/ ?[¶§]$/, '') });
    }
    current = undefined;
  }

  function passTag(tag: string): void {
    if (SPACED.has(tag) && current) current.text += ' ';
    else if (!INLINE.has(tag)) endParagraph();
  }

  const blocks = readMarkup(html, {
    open(tag, { id, name }, start) {
      passTag(tag);
      const anchor = id ?? (tag === 'a' ? name : undefined);
      if (anchor) anchors.push({ at: start, id: anchor });
      if (tag === 'html' || tag === 'body') isDocument = true;
      if (tag === 'pre') preformatted++;
      if (/^h[1-6]$/.test(tag)) current = { start, end: start, text: '', level: Number(tag.slice(1)) };
    },
    text(text, start, end) {
      const words = text.trimStart();
      if (words === '' && !current) return;
      current ??= { start: start + text.length - words.length, end, text: '' };
      current.text += text;
      if (words !== '') current.end = end - (text.length - text.trimEnd().length);
    },
    close(tag) {
      passTag(tag);
      if (tag === 'pre') preformatted--;
    },
  });
  endParagraph();
  return { isDocument, paragraphs, anchors, blocks };
}
