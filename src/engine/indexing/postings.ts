import { setImmediate as breathe } from 'node:timers/promises';
import type { BlockRow } from '../../store/sqlite/blocks.ts';
import type { IndexWriter } from '../../store/sqlite/index-writer.ts';
import type { Run } from './run.ts';

/** Readers invert fewer chunks than this themselves, so that most saves write no postings. */
const UNPOSTED_CHUNKS = 200;
/** A block is made again once it has under this share of its files. */
const FULLNESS = 0.6;
/** Counting files is slow in a large index, so it waits until the revisions since the last block reach this share. */
const CHANGES_BEFORE_COUNTING = 0.01;

/** A stored block, or the files that are in none yet. */
interface Stretch {
  row?: BlockRow;
  after: number;
  last: number;
  /** About how many of its chunks are not gone. */
  size: number;
  isDue: boolean;
}

/** Brings the stored postings up to the keywords, if they are far enough behind. The caller holds the write lock. */
export async function storePostings({ index, signal }: Pick<Run, 'index' | 'signal'>): Promise<void> {
  if (!isBehind(index)) return;
  const { blocksKept, packBetween } = await import('../chunks/blocks.ts');
  for (;;) {
    const stretches = stretchesOf(index);
    const due = stretches.findIndex(({ isDue }) => isDue);
    const { last, size } = stretches[due] ?? {};
    if (last === undefined || size === undefined) return;
    const sizes = stretches.slice(0, due).map((stretch) => stretch.size);
    const merged = stretches.slice(blocksKept(sizes, size), due + 1);
    index.database.write(() => {
      for (const { row } of merged) if (row) index.blocks.remove(row.id);
      // Only the files that are in no block may wait for the next turn, since blocks must leave no gap.
      const end = merged.findLast(({ row }) => row)?.last ?? 0;
      let after = merged[0]?.after ?? 0;
      for (let block; (block = packBetween(index, after, last));) {
        index.blocks.put((after = block.revisions.at(-1) ?? last), block);
        if (after >= end) break;
      }
    });
    await breathe(undefined, { signal });
  }
}

function isBehind(index: IndexWriter): boolean {
  const rows = index.blocks.list();
  const last = rows.at(-1)?.lastRevision ?? 0;
  if (index.blocks.countChunksBetween(last, index.revision) >= UNPOSTED_CHUNKS) return true;
  const posted = rows.reduce((sum, { fileCount }) => sum + fileCount, 0);
  return index.revision - last >= posted * CHANGES_BEFORE_COUNTING && index.countFiles() < posted * FULLNESS;
}

function stretchesOf({ blocks, revision }: IndexWriter): Stretch[] {
  const rows = blocks.list();
  const stored = rows.map((row, i): Stretch => {
    const after = rows[i - 1]?.lastRevision ?? 0;
    const share = blocks.countFilesBetween(after, row.lastRevision) / row.fileCount;
    return { row, after, last: row.lastRevision, size: row.chunkCount * share, isDue: share < FULLNESS };
  });
  const after = rows.at(-1)?.lastRevision ?? 0;
  const size = blocks.countChunksBetween(after, revision);
  return [...stored, { after, last: revision, size, isDue: size >= UNPOSTED_CHUNKS }];
}
