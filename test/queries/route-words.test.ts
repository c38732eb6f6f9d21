import assert from 'node:assert/strict';
import fc from 'fast-check';
import { FIT, fitsOf, wordsOfPath, wordsOfRoute } from '../../src/model/route-matching.ts';
import { parseTemplate } from '../../src/model/route-templates.ts';

const SEGMENTS = ['api', 'Books', 'books', 'b%6Foks', '{id}', '{id?}', '{}', '{*rest}', 'v{n}', 'v1'];

describe('the words by which routes are found', () => {
  it('leave out a prefix that every route has', () => {
    assert.deepEqual(wordsOfRoute(parseTemplate('api/Books/{id}')), ['books', '{id}']);
  });

  it('never hide a route that has a segment in common with a path that it serves', () => {
    const segments = fc
      .array(fc.constantFrom(...SEGMENTS), { maxLength: 4 })
      .map((list) => parseTemplate(list.join('/')));
    let served = 0;
    const property = fc.property(segments, segments, fc.nat(3), fc.nat(3), (template, path, a, b) => {
      if (!fitsOf(template.slice(a), path.slice(b))?.includes(FIT.same)) return;
      served++;
      assert.ok(wordsOfRoute(template).some((word) => wordsOfPath(path).includes(word)));
    });
    fc.assert(property, { numRuns: 20_000 });
    assert.ok(served > 50);
  });
});
