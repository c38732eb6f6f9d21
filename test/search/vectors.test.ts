import assert from 'node:assert/strict';
import fc from 'fast-check';
import { cosine, quantize, VectorMatrix } from '../../src/search/vectors.ts';

const seeded = { seed: 7, numRuns: 60 };
const bytes = (length) => fc.int8Array({ minLength: length, maxLength: length });

describe('VectorMatrix', () => {
  it('scans exactly as plain arithmetic does, at any width and after any changes', () => {
    const cases = fc.constantFrom(1, 15, 16, 17, 256, 385).chain((dimensions) => {
      const change = fc.tuple(fc.constantFrom('a', 'b', 'c', 'd', '__proto__'), fc.option(bytes(dimensions)));
      return fc.tuple(bytes(dimensions), fc.array(change, { minLength: 10, maxLength: 30 }));
    });
    const property = fc.property(cases, ([query, changes]) => {
      const matrix = new VectorMatrix(query.length);
      const expected = new Map();
      for (const [key, vector] of changes) {
        for (const store of [matrix, expected]) {
          if (vector) store.set(key, vector);
          else store.delete(key);
        }
        const cosines = matrix.scan(query);
        assert.equal(cosines.length, expected.size);
        for (const [key, vector] of expected) assert.equal(cosines[matrix.rowOf(key)], cosine(query, vector));
      }
    });
    fc.assert(property, seeded);
  });

  it('stays within 0.005 of the cosine of the unquantised vectors, as its memory grows', () => {
    const components = fc.sample(fc.noBias(fc.integer({ min: -1e6, max: 1e6 })), { seed: 7, numRuns: 1256 });
    const vectors = Array.from({ length: 1000 }, (_, i) => Float32Array.from(components.slice(i, i + 256)));
    const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
    const matrix = new VectorMatrix(256);
    vectors.forEach((vector, i) => matrix.set(String(i), quantize(vector)));

    const [query] = vectors;
    const cosines = matrix.scan(quantize(query));
    vectors.forEach((vector, i) => {
      const exact = dot(query, vector) / Math.sqrt(dot(query, query) * dot(vector, vector));
      assert.ok(Math.abs(cosines[matrix.rowOf(String(i))] - exact) < 0.005);
    });
  });

  it('finds nothing like a vector of zeros', () => {
    const matrix = new VectorMatrix(2);
    matrix.set('empty', quantize(new Float32Array(2)));
    assert.deepEqual([...matrix.scan(Int8Array.of(1, 2))], [0]);
  });

  it('refuses a vector of another width, and stays as it was', () => {
    const matrix = new VectorMatrix(2);
    assert.throws(() => matrix.set('a', Int8Array.of(1, 2, 3)), /2 dimensions, not 3/);
    assert.equal(matrix.size, 0);
  });
});
