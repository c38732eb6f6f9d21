import assert from 'node:assert/strict';
import { join } from 'node:path';
import { LARGE_RUN_FILES } from '../../src/engine/indexing/run.ts';
import { Database } from '../../src/store/sqlite/database.ts';
import { folder } from '../support/folders.ts';
import { projects } from '../support/projects.ts';

/** Files of which each calls the next. */
const steps = (length) =>
  Object.fromEntries(
    Array.from({ length }, (_, at) => [
      `Step${at}.cs`,
      `class Step${at} { public static void Run() => Step${at + 1}.Run(); }`,
    ]),
  );

function indexesOf(root) {
  const database = new Database(join(root, '.nuvos/index/index.db'));
  const rows = database.all("SELECT name, sql FROM sqlite_schema WHERE type = 'index' ORDER BY name");
  database.close();
  return rows;
}

describe('a run that links in threads', () => {
  const open = projects();

  it("leaves the graph's indexes for last, and the next run builds them if it is stopped", async () => {
    const small = folder(steps(1));
    await (await open(small)).index();

    const root = folder(steps(LARGE_RUN_FILES));
    let closing;
    const stopped = await open(
      root,
      {},
      { onProgress: ({ done }) => done === LARGE_RUN_FILES && (closing ??= stopped.close()) },
    );
    await assert.rejects(stopped.index());
    await closing;
    assert.ok(indexesOf(root).length < indexesOf(small).length);

    const project = await open(root);
    assert.deepEqual((await project.index()).warnings, []);
    assert.deepEqual(indexesOf(root), indexesOf(small));
    const { callers } = await project.callers('Step7.Run');
    assert.deepEqual(
      callers.map(({ path }) => path),
      ['Step6.cs'],
    );
  });

  it('goes on in new threads when one dies, and loses no link', async () => {
    const count = 2 * LARGE_RUN_FILES;
    let [isRead, hasDied, startedSince] = [false, false, 0];
    const killFirstToAnswer = (worker) => {
      if (hasDied) startedSince++;
      else if (isRead) worker.once('message', () => (hasDied ||= Boolean(worker.terminate())));
    };
    const onProgress = ({ phase, done }) => (isRead ||= phase === 'reading' && done === count);
    const project = await open(folder(steps(count)), {}, { onProgress });
    process.on('worker', killFirstToAnswer);
    const { warnings } = await project.index().finally(() => process.off('worker', killFirstToAnswer));

    assert.deepEqual(warnings, []);
    assert.ok(startedSince > 0);
    for (let at = 1; at < count; at++) {
      const { callers } = await project.callers(`Step${at}.Run`);
      assert.deepEqual(
        callers.map(({ path }) => path),
        [`Step${at - 1}.cs`],
      );
    }
  });
});
