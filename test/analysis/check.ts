import { analyze } from '../../src/analysis/index.ts';
import { effectiveOf, textOf } from '../../src/contract/analysis.ts';
import { assertSound } from './invariants.ts';

/** Analyses a text, checks the invariants, and gives each chunk with its parts looked up. */
export async function check(path, text, language?) {
  const analysis = await analyze({ path, text, language });
  assertSound(text, analysis);
  const chunks = analysis.chunks.map((chunk) => ({
    ...chunk,
    exact: chunk.text === undefined,
    text: textOf(chunk, text),
    declaration: analysis.declarations[chunk.declaration],
    segment: analysis.segments[chunk.segment]?.segment,
    effective: effectiveOf(chunk, analysis),
  }));
  return { ...analysis, chunks, names: analysis.declarations.map(({ name }) => name) };
}

export const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
