import type { ChunkContent } from '../contract/searchable.ts';

/** What the model reads of a chunk. The name leads, since a later part of a long declaration does not hold it. */
export function embeddingText(content: ChunkContent): string {
  return content.symbol ? `${content.symbol}\n${content.text}` : content.text;
}
