import assert from 'node:assert/strict';
import { packLinks, unpackLazily } from '../../src/store/sqlite/links.ts';

describe('stored links', () => {
  const classification = { subKind: 'Other', detected: 'Other', evidence: [] };
  const labels = [{ Title: 'two\nlines' }, {}, { Title: 'é]}' }];

  for (const count of [0, 1, 3]) {
    const links = { classification, file: { Title: 'a\nb' }, chunks: labels.slice(0, count), structured: [] };

    it(`are plain JSON, with ${count} chunks`, () => assert.deepEqual(JSON.parse(packLinks(links)), links));

    it(`give the labels of each of ${count} chunks, also where they were stored on one line`, () => {
      for (const text of [packLinks(links), JSON.stringify(links)]) {
        const lazy = unpackLazily(Buffer.from(text));
        assert.deepEqual({ ...lazy.links, chunks: links.chunks }, links);
        assert.deepEqual(
          [0, 1, 2, 3].map(lazy.labelsOf),
          [0, 1, 2, 3].map((at) => links.chunks[at]),
        );
      }
    });
  }
});
