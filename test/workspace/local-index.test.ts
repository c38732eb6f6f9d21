import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { LocalIndexFile } from '../../src/workspace/local-index.ts';
import { folder } from '../support/folders.ts';

// Names that sort otherwise in UTF-8, and ones that look like the file's own punctuation.
const NAMES = ['a', 'b', 'b', 'c,', '\n  {', '\n  }', '"DocId": "0"', 'é', '\uff21', '😀'];

const recordOf = (id: number, SubKind: string) => ({
  FilePath: NAMES[id],
  DocId: String(id),
  ActiveContentHash: 'hash',
  SubKind,
  LastIndexedUtc: 'time',
});

describe('local-index.json', () => {
  const textIn = (root) => readFileSync(join(root, 'local-index.json'), 'utf8');

  it('is the indented JSON of its records in order, however many they are', () => {
    const root = folder();
    for (const count of [0, 1, 2500]) {
      const records = Array.from({ length: count }, (_, n) => ({
        ...recordOf(0, 'Other'),
        FilePath: `${1e4 + n}`,
      }));
      new LocalIndexFile(root).write(records.toReversed());
      assert.equal(textIn(root), `${JSON.stringify(records, undefined, 2)}\n`);
    }
  });

  it('is the same after a patch as when it is written whole', () => {
    const [patched, whole] = [folder(), folder()];
    const ids = fc.shuffledSubarray([...NAMES.keys()]);
    const property = fc.property(ids, ids, ids, (before, changed, removed) => {
      const kept = before.filter((id) => !changed.includes(id) && !removed.includes(id));
      const newRecords = changed.map((id) => recordOf(id, 'Repository'));
      new LocalIndexFile(whole).write([...kept.map((id) => recordOf(id, 'Other')), ...newRecords]);

      const file = new LocalIndexFile(patched);
      file.write(before.map((id) => recordOf(id, 'Other')));
      assert.ok(file.patch(newRecords, removed.map(String), kept.length + changed.length - before.length));
      assert.equal(textIn(patched), textIn(whole));
    });
    const examples: [number[], number[], number[]][] = [
      [[], [1], []],
      [[1], [], [1]],
      [[], [], [1]],
    ];
    fc.assert(property, { numRuns: 150, examples });
  });

  it('is left alone by a patch that does not add up', () => {
    const root = folder();
    const file = new LocalIndexFile(root);
    file.write([recordOf(0, 'Other')]);
    const before = textIn(root);
    assert.equal(file.patch([recordOf(1, 'Other')], [], 0), false);
    assert.equal(textIn(root), before);
  });
});
