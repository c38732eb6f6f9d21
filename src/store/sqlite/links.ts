// A file's links are stored as JSON in which each source chunk's labels have a line of their own. Those are most of
// the text, and a search needs only the labels of its hits.
import type { ChunkLabels, FileLinks } from '../../contract/links.ts';

export interface LazyLinks {
  /** Its `chunks` may be empty. */
  links: FileLinks;
  labelsOf: (chunk: number) => ChunkLabels | undefined;
  bytes: number;
}

const LINE_BREAK = '\n'.charCodeAt(0);
const END = ']}';

export function packLinks({ chunks, ...rest }: FileLinks): string {
  const start = JSON.stringify({ ...rest, chunks: [] }).slice(0, -END.length);
  return `${start}${chunks.map((labels) => `\n${JSON.stringify(labels)}\n`).join()}${END}`;
}

/** Links on one line, as earlier releases stored them, are parsed whole. */
export function unpackLazily(stored: Uint8Array): LazyLinks {
  const text = Buffer.from(stored.buffer, stored.byteOffset, stored.length);
  const nextLine = (at: number) => text.indexOf(LINE_BREAK, at) + 1;
  const first = nextLine(0);
  const links = JSON.parse(first > 0 ? text.toString('utf8', 0, first) + END : text.toString()) as FileLinks;
  const labelsOf = (chunk: number) => {
    if (first === 0) return links.chunks[chunk];
    let start = first;
    for (let line = 0; start > 0 && line < 2 * chunk; line++) start = nextLine(start);
    return start > 0 ? (JSON.parse(text.toString('utf8', start, nextLine(start))) as ChunkLabels) : undefined;
  };
  return { links, labelsOf, bytes: text.length };
}
