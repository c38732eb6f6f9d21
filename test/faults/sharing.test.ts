import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { withLock } from '../../src/store/sqlite/lock.ts';
import { CLI, kindexJson, start } from '../support/cli.ts';
import { folder, write } from '../support/folders.ts';
import { localIndex, projects, until } from '../support/projects.ts';
import { assertClean, INDEX, indexedPets, indexOnce, PETS, TINY } from './support/checkouts.ts';

const CHOICES = ['--embedder', TINY, '--store', 'pets'];

describe('processes that share a folder', () => {
  const open = projects();
  const isSettled = (root, name) =>
    localIndex(root).some(({ FilePath, ContentHash }) => FilePath.endsWith(name) && ContentHash);

  it('index each file once when four start together', async () => {
    const root = folder(PETS);
    const runs = await Promise.all([1, 2, 3, 4].map(() => kindexJson(root, ['index', ...CHOICES])));
    const total = (field) => runs.reduce((sum, run) => sum + run[field], 0);
    assert.deepEqual([total('indexed'), runs.flatMap(({ warnings }) => warnings)], [3, []]);
    assert.equal(total('embedded'), (await indexOnce(folder(PETS), { embedder: TINY })).embedded);
    await assertClean(root);
  });

  it('wait their turn, and say so', async () => {
    const root = await indexedPets();
    write(root, { 'new.md': 'More.' });
    const phases = [];
    const project = await open(root, { embedder: TINY }, { onProgress: ({ phase }) => phases.push(phase) });
    const options = { onWait: assert.fail, signal: new AbortController().signal };
    let run;
    await withLock(join(root, INDEX, 'write.lock'), options, async () => {
      run = project.index();
      await until(() => phases.includes('waiting'));
      assert.equal((await project.files()).length, 3);
    });
    assert.equal((await run).indexed, 1);
  });

  it('all see each save: two watchers, an agent and the command line, though the watchers are killed', async () => {
    const root = await indexedPets();
    const watchers = [1, 2].map(() => start(['index', '--watch', '--root', root]));
    const agent = new Client({ name: 'test', version: '1' });
    try {
      const args = [CLI, 'mcp', '--root', root];
      await agent.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }));
      await until(() => watchers.every(({ output }) => output.stderr.includes('Watching')));
      for (const [turn, word] of ['parrot', 'ferret', 'gecko'].entries()) {
        write(root, { [`${word}.md`]: `A cat met a ${word}.` });
        watchers[turn - 1]?.child.kill('SIGKILL');
        if (turn < 2) await until(() => isSettled(root, `${word}.md`));
        const ask = () => agent.callTool({ name: 'search', arguments: { query: word } });
        const [{ results }] = await Promise.all([
          kindexJson(root, ['search', word]),
          kindexJson(root, ['index']),
          until(async () => JSON.stringify(await ask()).includes(`${word}.md`)),
        ]);
        assert.equal(results[0].path, `${word}.md`);
      }
    } finally {
      for (const { child } of watchers) child.kill('SIGKILL');
      await agent.close();
    }
    for (const { ended } of watchers) assert.doesNotMatch((await ended).stderr, /warning|error|locked/i);
    await indexOnce(root);
    await assertClean(root);
  });
});
