import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Scratch } from '../../src/search/scratch.ts';

describe("a query's scratch", () => {
  it('passes over arrays of any length as plain loops do, whatever the query before left', () => {
    const item = fc.record({ value: fc.nat(9), admitted: fc.boolean() });
    const property = fc.property(
      fc.array(item, { maxLength: 40, size: 'max' }),
      fc.nat(9),
      (items, lowest) => {
        new Scratch([]).array(Float32Array, 1000).fill(99);
        const scratch = new Scratch([]);
        const values = scratch.copyOf(Float32Array.from(items, ({ value }) => value));
        const flags = scratch.copyOf(Uint8Array.from(items, ({ admitted }) => Number(admitted)));
        const places = [...items.keys()].filter((at) => flags[at] && values[at] > 0);

        assert.deepEqual(
          [...scratch.placesAtLeast(values, flags, lowest)],
          places.filter((at) => values[at] >= lowest),
        );
        assert.equal(
          scratch.run('largest', values, items.length, flags),
          Math.max(0, ...places.map((at) => values[at])),
        );
        assert.equal(
          scratch.run('countAbove', values, items.length, lowest),
          values.filter((value) => value > lowest).length,
        );
        const sums = scratch.array(Float32Array, items.length);
        scratch.run('addScaled', sums, items.length, values, 2);
        assert.deepEqual(
          [...sums],
          items.map(({ value }) => 2 * value),
        );
      },
    );
    fc.assert(property);
  });

  it('keeps its earlier arrays when its memory grows', () => {
    const scratch = new Scratch([]);
    const early = scratch.array(Float32Array, 3);
    scratch.array(Uint8Array, 2 * early.buffer.byteLength);
    scratch.run('addScaled', early, 3, new Float32Array([1, 2, 3]), 1);
    assert.deepEqual([...early], [1, 2, 3]);
  });

  it('never takes the unchanging arrays of an earlier query for its own', () => {
    const [a, b, c] = [[1], [2, 2, 2, 2, 2], [3, 3]].map((values) => new Float32Array(values));
    for (const arrays of [[a, b, c], [a, c], [a], [a, b, c], [c, b], [], [c, b]]) {
      const scratch = new Scratch(arrays);
      scratch.array(Float32Array, 100).fill(99);
      assert.deepEqual(
        arrays.map((array) => scratch.run('largest', array, array.length, scratch.flags(array.length))),
        arrays.map((array) => array[0]),
      );
    }
  });
});
