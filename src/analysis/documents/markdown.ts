import MarkdownIt from 'markdown-it';
import type { Draft } from '../draft.ts';
import { draftContainer, type Block } from '../segments/embed.ts';
import { hasWords, type Source } from '../source.ts';
import { sectionsOf, type Heading } from './headings.ts';

// Only the block structure is needed, and inline parsing is most of the cost.
const markdown = new MarkdownIt('commonmark').disable(['inline', 'text_join']);

const FRONT_MATTER = /^(---|\+\+\+)\n(?=[\w#"[])([^]{0,20000}?\n)\1(?=\n|$)/;
const MAX_TITLE_CHARACTERS = 1000;

/** Sections by heading, with each fence and the front matter as a segment. */
export function draftMarkdown(path: string, source: Source): Promise<Draft> {
  const headings: Heading[] = [];
  const blocks: Block[] = [];

  const [front = '', mark = '', settings = ''] = FRONT_MATTER.exec(source.text) ?? [];
  if (front) {
    const start = mark.length + 1;
    blocks.push({
      type: 'FrontMatter',
      hint: mark === '---' ? 'yaml' : 'toml',
      start,
      end: start + settings.length,
    });
  }

  const tokens = markdown.parse(front.replace(/[^\n]/g, '') + source.text.slice(front.length), {});
  let quotes = 0;
  for (const [index, { type, map, tag, info, content }] of tokens.entries()) {
    if (type === 'blockquote_open') quotes++;
    else if (type === 'blockquote_close') quotes--;
    // In a quotation, each line of a fence starts with a mark that is not code.
    if (!map || quotes > 0) continue;
    const [firstLine, lastLine] = [map[0] + 1, map[1]];
    if (type === 'heading_open') {
      const title = plainTitle(tokens[index + 1]?.content ?? '');
      if (hasWords(title))
        headings.push({ title, level: Number(tag.slice(1)), start: source.startOf(firstLine) });
    } else if (type === 'fence' && isClosed(content, lastLine - firstLine)) {
      blocks.push(fenceOf(source, info, source.startOf(firstLine + 1), source.startOf(lastLine)));
    }
  }
  return draftContainer(source, { path, prose: true, entries: sectionsOf(source, headings), blocks });
}

/** A closed fence has one more line after its opening than its content has. */
function isClosed(content: string, linesAfterOpening: number): boolean {
  return content.endsWith('\n') && content.split('\n').length === linesAfterOpening;
}

function fenceOf(source: Source, info: string, start: number, end: number): Block {
  const hint = /[\w#+]+/.exec(info)?.[0] ?? '';
  const needsTag = hint.toLowerCase() === 'php' && !source.text.slice(start, end).includes('<?');
  return { type: 'Fence', hint, start, end, frame: needsTag ? { before: '<?php ', after: '' } : undefined };
}

function plainTitle(title: string): string {
  return title
    .slice(0, MAX_TITLE_CHARACTERS)
    .replace(/!\[[^[\]]*\](?:\([^()]*\)|\[[^[\]]*\])/g, '')
    .replace(/\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])/g, '$1')
    .replace(/<\/?(?:a|img|span|br|sup|code)\b[^<>]*>|\{#[^{}]*\}|`|\*\*/g, '');
}
