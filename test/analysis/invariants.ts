import assert from 'node:assert/strict';
import { textOf } from '../../src/contract/analysis.ts';
import { estimateTokens, LIMITS } from '../../src/contract/limits.ts';

/** What holds of every analysis, whatever the text. */
export function assertSound(text, { chunks, declarations, segments }) {
  const lines = text.split('\n');
  const starts = [0];
  for (const line of lines) starts.push(starts.at(-1) + line.length + 1);

  function assertSpan({ start, end, startLine, endLine }) {
    assert.ok(start >= 0 && start < end && end <= text.length, `range ${start} to ${end}`);
    assert.ok(starts[startLine - 1] <= start && start < starts[startLine], `start line ${startLine}`);
    assert.ok(starts[endLine - 1] < end && end <= starts[endLine], `end line ${endLine}`);
  }

  const held = new Set();
  for (const [index, chunk] of chunks.entries()) {
    const content = textOf(chunk, text);
    assertSpan(chunk);
    assert.ok(chunk.start >= (chunks[index - 1]?.start ?? 0), 'chunks are in order');
    assert.ok(
      content.trim() !== '' && estimateTokens(content) <= LIMITS.chunkTokens,
      `size ${content.length}`,
    );
    assert.ok(chunk.symbols.length <= LIMITS.symbolsPerChunk, 'symbol limit');
    if ('declaration' in chunk) assert.ok(declarations[chunk.declaration], 'declaration exists');
    if ('segment' in chunk) {
      const { Start, End } = segments[chunk.segment].segment;
      assert.ok(Start <= chunk.start && chunk.end <= End, 'a chunk lies in its segment');
    }
    for (let line = chunk.startLine; line <= chunk.endLine; line++) {
      if (content.includes(lines[line - 1].slice(0, 500).trim().slice(0, 40))) held.add(line);
    }
  }
  for (const [index, line] of lines.entries()) {
    if (/[\p{L}\p{N}]/u.test(line)) assert.ok(held.has(index + 1), `line ${index + 1} is in no chunk`);
  }
  for (const [index, declaration] of declarations.entries()) {
    assertSpan(declaration);
    assert.ok(declaration.name !== '' && (declaration.parent ?? -1) < index, 'named, and after its parent');
  }
}
