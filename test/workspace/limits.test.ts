import assert from 'node:assert/strict';
import { FolderSource } from '../../src/workspace/folder-source.ts';
import { folder } from '../support/folders.ts';

const list = (files) => new FolderSource(folder(files)).list({});
const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n));
const deep = (depth) => `${'a/'.repeat(depth)}c.txt`;

describe('limits on what a project may hold', () => {
  const PATTERNS = [
    [[`${'**/a/'.repeat(12)}b`], /has more than 3 "\*\*\/" in the pattern/],
    [[`${'***/a/'.repeat(4)}b`], /has more than 3 "\*\*\/" in the pattern/],
    [lines(101, (n) => `**/a/**/b${n}`), /patterns with several "\*\*\/" past 100/],
  ];
  for (const [patterns, message] of PATTERNS) {
    it(`refuses ${patterns.length} of ${patterns[0].slice(0, 20)} wherever patterns are read`, async () => {
      const files = { [deep(60)]: '' };
      await assert.rejects(list({ ...files, '.gitignore': patterns.join('\n') }), message);
      for (const settings of [
        { include: patterns },
        { exclude: patterns },
        { describe: [{ files: patterns }] },
      ]) {
        await assert.rejects(list({ ...files, '.nuvos/kindex.json': JSON.stringify(settings) }), message);
      }
    });
  }

  it('matches the dearest patterns that it allows, at the greatest depth', async () => {
    const patterns = [...lines(99, (n) => `**/a/**/a/**/b${n}`), `${'*a'.repeat(200)}*b`];
    const { documents } = await list({
      '.gitignore': patterns.join('\n'),
      [deep(64)]: '',
      ['a'.repeat(200)]: '',
    });
    assert.equal(documents.length, 3);
  });

  it('leaves out a folder whose ignore file is past a limit, since it may hide secrets', async () => {
    const { documents, excluded } = await list({
      'a.txt': '',
      'large/.gitignore': '#'.repeat(5 << 20),
      'long/.gitignore': 'a'.repeat(50_000),
      'many/.gitignore': lines(20_001, String).join('\n'),
    });
    assert.deepEqual(
      documents.map(({ path }) => path),
      ['a.txt'],
    );
    assert.deepEqual(excluded, [
      { path: 'large/', reason: 'large/.gitignore is larger than the limit of 4 MB.' },
      { path: 'long/', reason: 'long/.gitignore has a pattern of more than 1024 characters.' },
      { path: 'many/', reason: 'many/.gitignore takes the patterns in force past 20,000.' },
    ]);
  });

  it('leaves out folders that are nested too deeply', async () => {
    assert.deepEqual((await list({ [deep(65)]: '' })).excluded, [
      { path: 'a/'.repeat(65), reason: 'more than 64 folders deep' },
    ]);
  });

  for (const [text, message] of [
    ['['.repeat(1e6), /kindex\.json is nested more than 32 deep/],
    [' '.repeat(5 << 20), /kindex\.json is larger than the limit of 4 MB/],
    ['{ "exclude": ["a"],\n"exclude": [] }', /has "exclude" a second time on line 2/],
    [JSON.stringify({ exclude: lines(900, Number) }), /^[^]{0,600}; and 895 more$/],
  ]) {
    it(`refuses settings that match ${message.source}`, () =>
      assert.rejects(list({ '.nuvos/kindex.json': text }), { message }));
  }
});
