import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { validate } from 'uuid';
import { canonicalPath, chunkId, docId, pointIds } from '../../src/contract/ids.ts';

describe('ids', () => {
  it('gives the published DocId for a repository and path', () => {
    const path = canonicalPath('co.core', 'src/LagoVista.Core/Models/EntityBase.cs');
    assert.equal(docId('https://github.com/lagovista/core', path), '168FA7C3C8CD5DFBBC81A03C5705DCF3');
  });

  it('composes accents, as macOS does not', () => {
    assert.equal(canonicalPath('Shop', 'Cafe\u0301.cs'), '/shop/caf\u00e9.cs');
  });

  it('gives another ChunkId for another store, file, segment, range or span', () => {
    const place = { start: 0, end: 9, spanIndex: 0 };
    const ids = [
      chunkId('default', 'A', place),
      chunkId('other', 'A', place),
      chunkId('default', 'B', place),
      ...[{ segmentId: 's' }, { start: 1 }, { end: 8 }, { spanIndex: 1 }].map((change) =>
        chunkId('default', 'A', { ...place, ...change }),
      ),
    ];
    assert.equal(new Set(ids).size, 7);
  });

  it('gives each part and connection its own UUID', () => {
    const generation = randomUUID();
    const ids = ['one', 'two'].flatMap((connection) => [1, 2].map(pointIds(generation, connection)));
    assert.equal(new Set(ids.filter(validate)).size, 4);
  });
});
