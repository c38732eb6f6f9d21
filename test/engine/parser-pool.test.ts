import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { ParserPool } from '../../src/engine/indexing/parser-pool.ts';

const job = (path) => ({ path, reading: { kind: 'text', text: 'class Cart {}', hash: '' } });
const fixture = (name) => join(import.meta.dirname, 'fixtures', name);

describe('the parser pool', () => {
  let pool;
  afterEach(() => pool.close());

  for (const [path, warning] of [
    ['Crash.cs', /plain text, since its parser failed \(memory access/],
    ['Hang.cs', /plain text, since its parser did not finish in 8 s/],
  ]) {
    it(`chunks ${path} as text, and parses the files behind it`, async () => {
      pool = new ParserPool(fixture('faulty-worker.mjs'), 8000);
      const [bad, good] = await Promise.all([pool.prepare(job(path)), pool.prepare(job('Good.cs'))]);
      assert.match(bad.warning, warning);
      assert.deepEqual([bad.keywords.count, JSON.parse(bad.analysis).declarations], [1, []]);
      assert.equal(JSON.parse(good.analysis).declarations[0].name, 'Cart');
    });
  }

  it('blames no file for the time that the machine slept', async () => {
    pool = new ParserPool(undefined, 4000);
    await pool.prepare(job('First.cs'));
    await nextTurn();
    const prepared = pool.prepare(job('Good.cs'));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4100);
    assert.equal((await prepared).warning, undefined);
  });

  it('blames no file when the worker cannot start', async () => {
    pool = new ParserPool(fixture('absent.mjs'));
    await assert.rejects(pool.prepare(job('Good.cs')), /parser could not start/);
  });
});
