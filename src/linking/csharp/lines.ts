import type { AnalysedFile } from '../../contract/links.ts';

const lineStarts = new WeakMap<AnalysedFile, number[]>();

/** The line of an offset, counting from 1. */
export function lineAt(file: AnalysedFile, offset: number): number {
  const starts = lineStarts.get(file) ?? [
    0,
    ...Array.from(file.text.matchAll(/\n/g), ({ index }) => index + 1),
  ];
  lineStarts.set(file, starts);
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
