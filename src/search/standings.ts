/**
 * The place, from 1, of each of a few chunks among all the admitted ones, by one figure alone. Equal figures share
 * a place, and a chunk without a positive one has none. It counts in one pass, since sorting all would be slow.
 */
export function standings(
  values: Float32Array,
  admitted: Uint8Array,
  chunks: number[],
): (number | undefined)[] {
  const marks = chunks
    .map((chunk) => values[chunk] ?? 0)
    .filter((value) => value > 0)
    .sort((a, b) => a - b);
  // `beating[n]` counts the chunks that beat exactly the `n` lowest marks.
  const beating = new Uint32Array(marks.length + 1);
  const lowest = marks[0] ?? Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i] ?? 0;
    if (!(value > lowest && admitted[i])) continue;
    const beaten = countBelow(marks, value);
    beating[beaten] = (beating[beaten] ?? 0) + 1;
  }
  return chunks.map((chunk) => {
    const mark = marks.lastIndexOf(values[chunk] ?? 0);
    return mark < 0 ? undefined : beating.subarray(mark + 1).reduce((place, count) => place + count, 1);
  });
}

function countBelow(sorted: number[], value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
