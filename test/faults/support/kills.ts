import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { SUB_KINDS } from '../../../src/contract/sub-kinds.ts';
import { kindex, start } from '../../support/cli.ts';
import { sample, write } from '../../support/folders.ts';
import { assertClean, INDEX, using } from './checkouts.ts';

const OVERRIDDEN = ['src/Lending.Core/Managers/LoanManager.cs', 'src/Lending.Core/Models/Book.cs'];
const QUERIES = ['late fee', 'LoanManager', 'GET api/loans/overdue'];

/**
 * Changes the sample, kills a command at a seeded moment, runs again, and compares with a clean run, until
 * `kills` commands have died. Returns how many of each kind did.
 */
export async function killAtRandom({ kills, seed, qdrantUrl = undefined }) {
  const root = sample();
  const local = { embedder: 'default', store: `kills-${randomUUID()}` };
  const flags = ['--root', root, '--store', local.store, ...(qdrantUrl ? ['--qdrant', qdrantUrl] : [])];
  const originals = new Map(
    globSync('**/*.{cs,ts,md}', { cwd: root }).map((path) => [path, read(root, path)]),
  );
  const rounds = fc.sample(
    roundOf([...originals.keys()].filter((path) => !OVERRIDDEN.includes(path)).sort()),
    {
      seed,
      numRuns: kills * 10,
      unbiased: true,
    },
  );

  await timed(['index', ...flags]);
  await timed(['subkind', OVERRIDDEN[0], 'Service', ...flags]);
  const startUp = await timed(['--version']);
  const lasts = {};
  const whole = await timed(['index', '--force', ...flags]);
  const killed = {};

  for (const [number, { kind, moment, changes, subKind }] of rounds.entries()) {
    for (const { path, change } of changes) {
      const text = originals.get(path);
      write(root, { [path]: { remove: null, restore: text, edit: `// Round ${number}\n${text}` }[change] });
    }
    if (kind === 'first run') write(root, { [INDEX]: null });
    const before = overridesOf(root);
    const command = {
      'first run': ['index'],
      update: ['index'],
      rebuild: ['index', '--force'],
      search: ['search', 'loan'],
      override: ['subkind', OVERRIDDEN[1], subKind],
    }[kind];

    const began = performance.now();
    const { child, ended } = start([...command, ...flags]);
    const timer = setTimeout(
      () => child.kill('SIGKILL'),
      startUp + moment * ((lasts[kind] ?? whole) - startUp),
    );
    const { code, stderr } = await ended;
    clearTimeout(timer);
    assert.ok(code === null || code === 0, stderr);
    // The window follows how long the command takes, so that its last steps are reached too.
    lasts[kind] = code === 0 ? performance.now() - began : (lasts[kind] ?? whole) * 1.05;
    if (code === null) killed[kind] = (killed[kind] ?? 0) + 1;

    await using(root, { ...local, team: { qdrantUrl } }, async (project, warnings) => {
      await project.index();
      assert.deepEqual([warnings, (await project.validate()).problems], [[], []], `round ${number}, ${kind}`);
    });
    const after = overridesOf(root);
    const applied = kind === 'override' && (code === 0 || after[OVERRIDDEN[1]] === subKind);
    assert.deepEqual(after, applied ? { ...before, [OVERRIDDEN[1]]: subKind } : before);
    await assertClean(root, local, QUERIES);
    if (Object.values(killed).reduce((sum, count) => sum + count, 0) === kills) return killed;
  }
  assert.fail('Too few commands lived long enough to be killed.');
}

function roundOf(paths) {
  const change = fc.record({
    path: fc.constantFrom(...paths),
    change: fc.constantFrom('edit', 'edit', 'restore', 'remove'),
  });
  return fc.record({
    kind: fc.constantFrom('first run', 'update', 'rebuild', 'search', 'override'),
    moment: fc.nat(1000).map((thousandths) => thousandths / 1000),
    changes: fc.array(change, { minLength: 1, maxLength: 6 }),
    subKind: fc.constantFrom(...SUB_KINDS),
  });
}

async function timed(args) {
  const began = performance.now();
  const { code, stderr } = await kindex(args);
  assert.equal(code, 0, stderr);
  return performance.now() - began;
}

const read = (root, path) => readFileSync(join(root, path), 'utf8');
const overridesOf = (root) => JSON.parse(read(root, '.nuvos/overrides.json')).overrides;
