import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import fc from 'fast-check';
import { grammarFor } from '../../src/analysis/syntax/grammar.ts';
import { withTree } from '../../src/analysis/syntax/parse.ts';
import { check, lines } from './check.ts';

const SEED = 20;
const FIXTURES = join(import.meta.dirname, 'fixtures/languages');
const fixtures = readdirSync(FIXTURES)
  .filter((name) => !name.endsWith('.chunks'))
  .map((name) => ({ name, text: readFileSync(join(FIXTURES, name), 'utf8') }));

const noise = fc.oneof(
  fc.constantFrom(
    '',
    '\n',
    '{',
    '}',
    '"',
    '/*',
    '*/',
    '```',
    '<script>',
    '</h1>',
    '#if A\n',
    '\0',
    '😀',
    '\u2028',
  ),
  fc.string({ unit: 'grapheme', maxLength: 12 }).map((text) => text.replaceAll('\r', '')),
  fc
    .tuple(fc.constantFrom('x', ' ', '\n', 'ab ', '字', 'line\n'), fc.nat(3000))
    .map(([unit, n]) => unit.repeat(n)),
);
const damage = fc.array(fc.record({ at: fc.nat(), removed: fc.nat(40), added: noise }), { maxLength: 5 });

function apply(text, { at, removed, added }) {
  const start = at % (text.length + 1);
  return text.slice(0, start) + added + text.slice(start + removed);
}

describe('properties of any analysis', () => {
  for (const { name, text } of [...fixtures, { name: 'notes.txt', text: fixtures[0].text }]) {
    it(`keeps every line and every limit when ${name} is damaged`, async () => {
      const property = fc.asyncProperty(damage, async (edits) => {
        await check(name, edits.reduce(apply, text));
      });
      await fc.assert(property, { seed: SEED, numRuns: Number(process.env.RUNS ?? 25) });
    });

    it(`keeps every line of other languages in a file named ${name}`, async () => {
      await check(name, fixtures.map((fixture) => fixture.text).join(''));
    });
  }

  it('gives an edit of a long C# file, parsed from its earlier tree, the tree of a whole parse', async () => {
    const grammar = await grammarFor({ Ext: '.cs', LanguageId: 'csharp' });
    const described = (root) =>
      root.descendantsOfType(['identifier', 'block']).map((node) => [node.startIndex, node.endPosition]);
    const shape = (root) => [root.toString(), described(root)];
    const take = mock.method(grammar.recent, 'take');
    const method = (n) => `  /// é😀\n  int M${n}(int a) { return F<A, B>(a) < ${n} ? a : $"{a}".Length; }`;
    const long = `class A {\n${lines(250, method)}\n}\n`;
    const added = fc.oneof(noise, fc.constantFrom('a', ' ', '// c\n', 'int x;', '(a)'));
    const property = fc.property(fc.record({ at: fc.nat(), removed: fc.nat(2), added }), (edit) => {
      withTree(grammar, long, () => undefined);
      const edited = apply(long, edit);
      assert.deepEqual(
        withTree(grammar, edited, shape),
        withTree({ ...grammar, recent: undefined }, edited, shape),
      );
    });
    fc.assert(property, { seed: SEED, numRuns: 40 });
    assert.ok(take.mock.calls.filter(({ result }) => result).length >= 40);
    take.mock.restore();
  });

  const words = fc.sample(fc.lorem({ maxCount: 12 }), { seed: SEED, numRuns: 400 });
  const samples = {
    'notes.txt': lines(400, (n) => `${words[n]} and ${n}`),
    'notes.md': lines(400, (n) =>
      n % 150 === 0 ? `# Part ${n}` : `${words[n]} and ${n}${n % 4 ? '' : '\n'}`,
    ),
    'a.py': lines(400, (n) => (n % 150 === 0 ? `def f${n}():` : `    say("${words[n]}", ${n})`)),
    'A.cs': `class A {\n${lines(400, (n) => (n % 90 === 0 ? `  void M${n}() { }` : `  string P${n} => "${words[n]}";`))}\n}`,
  };
  for (const [name, text] of Object.entries(samples)) {
    // The exception is an edit that changes the rank of a line at which a long stretch was cut.
    it(`changes at most two chunks for 99 in 100 edits of one line of ${name}`, async () => {
      const before = new Set((await check(name, text)).chunks.map((chunk) => chunk.text));
      assert.ok(before.size > 8);
      const original = text.split('\n');
      const wide = [];
      for (let line = 0; line < original.length; line += 2) {
        const edited = original.with(line, original[line].replace(/("\S*)?$/, ' edited$1')).join('\n');
        const fresh = (await check(name, edited)).chunks.filter((chunk) => !before.has(chunk.text));
        if (fresh.length > 2) wide.push(line + 1);
      }
      assert.ok(wide.length <= original.length / 2 / 100, `lines ${wide}`);
    });

    it(`moves no distant boundary when a line is added at the top of ${name}`, async () => {
      const before = new Set((await check(name, text)).chunks.map((chunk) => chunk.text));
      const { chunks } = await check(name, text.replace('\n', '\n    int added;\n'));
      assert.equal(chunks.filter((chunk) => !before.has(chunk.text)).length, 1);
    });
  }
});
