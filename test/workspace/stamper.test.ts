import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Stamper } from '../../src/workspace/stamper.ts';
import { stampIn } from '../../src/workspace/stamps.ts';
import { folder } from '../support/folders.ts';
import { until } from '../support/projects.ts';

describe('stamping a large tree', () => {
  const PATHS = ['a.md', 'docs/é.md', 'docs/c d.md', 'gone.md', 'docs', 'e.md', 'docs/f.md'];

  it('gives each document its own stamp, whichever thread made it', async () => {
    const files = PATHS.filter((path) => path.endsWith('.md') && path !== 'gone.md');
    const root = folder(Object.fromEntries(files.map((path) => [path, path])));
    await until(() => files.every((path) => stampIn(root, path) !== ''));
    const expected = PATHS.map((path) => stampIn(root, path));
    assert.deepEqual([expected[3], expected[4]], ['', '']);

    // The second thread gets ever more time, from none until it has done some of the work.
    let pause = 0;
    await until(async () => {
      const documents = Array.from({ length: 3500 }, (_, n) => ({
        path: PATHS[n % PATHS.length],
        stamp: '?',
      }));
      const stamper = new Stamper(root, documents, 1000);
      stamper.offer();
      await sleep(pause);
      pause = 2 * pause + 20;
      const helped = stamper.finish();
      stamper.close();
      documents.forEach(({ stamp }, n) => assert.equal(stamp, expected[n % PATHS.length]));
      return helped > 0;
    });
  });
});
