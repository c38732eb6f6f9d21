import { Block } from '../../search/index.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';
import { blocksKept, packBetween } from '../chunks/blocks.ts';

export interface LiveBlock {
  /** Absent from a block that is only in memory. */
  id?: number;
  block: Block;
  /** The revision that each file has in the block. */
  revisions: number[];
  /** The places of the files that no longer have it. */
  gone: number[];
}

/** With more changed files than this, it is quicker to count what each block still has. */
const MOST_LOOKED_UP = 1000;

/** An index's stored blocks, followed by blocks in memory for the files that those have yet to take in. */
export class LiveBlocks {
  all: LiveBlock[] = [];
  private seen = { id: '', revision: 0, stored: '' };

  /** `open` gives the index whenever a query reads more of a stored block. */
  constructor(private readonly open: () => IndexReader) {}

  /** The caller holds a snapshot of the index. */
  catchUp(index: IndexReader): void {
    const { id, revision } = index;
    const rows = index.blocks.list();
    const stored = rows.map((row) => row.id).join();
    if (this.seen.id === id && this.seen.revision === revision && this.seen.stored === stored) return;

    const known = this.seen.id === id ? this.all : [];
    const blocks = rows.map((row) => known.find((live) => live.id === row.id) ?? this.load(index, row.id));
    if (this.seen.stored === stored) blocks.push(...known.filter((live) => live.id === undefined));
    const changed =
      known.length > 0 ? index.pathsChangedSince(this.seen.revision, MOST_LOOKED_UP) : undefined;
    for (const live of blocks) {
      if (changed && known.includes(live)) noteChanged(changed, live);
      else noteGone(index, live);
    }
    this.all = [
      ...blocks.slice(0, rows.length),
      ...inMemory(index, rows.at(-1)?.lastRevision ?? 0, blocks.slice(rows.length)),
    ];
    this.seen = { id, revision, stored };
  }

  private load(index: IndexReader, id: number): LiveBlock {
    const head = index.blocks.head(id);
    const block = new Block(head, {
      page: (hash) => this.open().blocks.page(id, hash),
      extra: (name) => this.open().blocks.extra(id, name),
    });
    return { id, block, revisions: head.revisions, gone: [] };
  }
}

/** The paths changed after the block was made, so none of them is current in it. */
function noteChanged(paths: string[], live: LiveBlock): void {
  const places = paths.flatMap((path) => live.block.placeOf(path) ?? []);
  if (places.length > 0) live.gone = [...new Set([...live.gone, ...places])];
}

/** A revision is never given again, so files only ever leave a block, and an equal count means the same files. */
function noteGone({ blocks }: IndexReader, live: LiveBlock): void {
  const { revisions, gone } = live;
  const range = [(revisions[0] ?? 0) - 1, revisions.at(-1) ?? 0] as const;
  if (blocks.countFilesBetween(...range) === revisions.length - gone.length) return;
  const present = new Set(blocks.revisionsBetween(...range));
  live.gone = [...revisions.keys()].filter((at) => !present.has(revisions[at] ?? 0));
}

/** The blocks of the files above the revision `stored`, given those that were made of them before. */
function inMemory(index: IndexReader, stored: number, before: LiveBlock[]): LiveBlock[] {
  const lastOf = (blocks: LiveBlock[]) => blocks.at(-1)?.revisions.at(-1) ?? stored;
  const sizes = before.map(({ block, gone }) => block.shapes.length * (1 - gone.length / block.fileCount));
  const added = index.blocks.countChunksBetween(lastOf(before), index.revision);
  const blocks = before
    .slice(0, blocksKept(sizes, added))
    .filter(({ block, gone }) => gone.length < block.fileCount);
  for (let packed; (packed = packBetween(index, lastOf(blocks), index.revision));)
    blocks.push({ block: Block.inMemory(packed), revisions: packed.revisions, gone: [] });
  return blocks;
}
