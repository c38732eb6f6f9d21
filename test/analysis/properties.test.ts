import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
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
