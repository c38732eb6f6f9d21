import assert from 'node:assert/strict';
import { parse } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { put, type Save } from './commits.ts';
import { spread } from './figures.ts';

const PAUSE_MS = 200;

/** Replays saves on a watching project. Pass its `onProgress` when you open that project. */
export class SaveTimer {
  private onStored: (() => void) | undefined;

  readonly onProgress = ({ phase, done, total }) => {
    if (phase === 'reading' && done === total) this.onStored?.();
  };

  async replay(project, saves: Save[]) {
    const results = [];
    for (const save of saves) {
      await sleep(PAUSE_MS);
      const result = await this.time(project, save);
      if (result) results.push(result);
    }
    print(results);
    console.log(
      `${saves.length - results.length} saves were of files that are not indexed, and are not counted`,
    );
    const { indexed, deleted } = await project.index();
    assert.deepEqual([indexed, deleted], [0, 0], 'the saves left nothing for a sweep');
  }

  /** From the write until the file's keywords are stored, and until a search, which waits for links, has answered. */
  private async time(project, { path, kind, after }: Save) {
    const elapsed = stopwatch();
    let stored;
    this.onStored = () => (stored ??= elapsed());
    put(project.root, path, after);
    project.hint([path]);
    const hits = await project.search({ query: parse(path).name, top_k: 1, filter: { path_prefix: path } });
    const answered = elapsed();
    assert.equal(hits.metadata.unread_files ?? 0, 0, `${path} was not read`);
    if (!after) assert.deepEqual(hits.results, []);
    // A file that is left out, such as a generated one, costs next to nothing and would flatter the figures.
    if (after && hits.results.length === 0) return undefined;
    return { path, kind, stored: stored ?? answered, answered };
  }
}

function stopwatch() {
  const [started, usage] = [performance.now(), process.cpuUsage()];
  return () => {
    const { user, system } = process.cpuUsage(usage);
    return { wall: performance.now() - started, cpu: (user + system) / 1000 };
  };
}

function print(results) {
  const line = (name, times) => {
    const [wall, cpu] = ['wall', 'cpu'].map((field) => spread(times.map((time) => time[field])));
    console.log(`${name}: ${wall}; CPU ${cpu}`);
  };
  line(
    'save to keywords stored',
    results.map(({ stored }) => stored),
  );
  for (const name of ['all', 'edit', 'new file', 'deletion']) {
    const times = results.filter(({ kind }) => [kind, 'all'].includes(name)).map(({ answered }) => answered);
    if (times.length > 0) line(`save to searchable, ${name}`, times);
  }
  for (const { path, answered } of results.toSorted((a, b) => b.answered.cpu - a.answered.cpu).slice(0, 5))
    console.log(`  ${answered.cpu.toFixed(0)} ms of CPU: ${path}`);
}
