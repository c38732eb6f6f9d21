import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RELEASE } from '../../src/contract/versions.ts';
import { folder, PROJECT } from '../support/folders.ts';

/** A copy of the command line that has never run. */
function install(files = {}) {
  const root = folder(files);
  for (const name of ['cli.js', 'commands.js', 'package.json'])
    cpSync(join(PROJECT, 'dist', name), join(root, name));
  const compiled = join(root, 'compiled');
  const run = (...args) => {
    const { status, stdout } = spawnSync(process.execPath, [join(root, 'cli.js'), ...args]);
    return [status, stdout.toString().trim()];
  };
  return { run, compiled, caches: () => readdirSync(compiled).map((name) => join(compiled, name)) };
}

describe('the cache of compiled code', () => {
  it('is written by the first run, and used as it is by the next', () => {
    const { run, caches } = install();
    assert.deepEqual(run('--version'), [0, RELEASE]);
    const before = caches().map((file) => statSync(file).ino);
    assert.equal(before.length, 1);
    assert.deepEqual(run('--version'), [0, RELEASE]);
    assert.deepEqual(
      caches().map((file) => statSync(file).ino),
      before,
    );
  });

  it('is replaced where V8 refuses it', () => {
    const { run, caches } = install();
    run('--version');
    writeFileSync(caches()[0], 'no code');
    assert.deepEqual(run('--version'), [0, RELEASE]);
    assert.ok(readFileSync(caches()[0]).length > 10_000);
  });

  it('is not written for a command that does not exist', () => {
    const { run, compiled } = install();
    assert.equal(run('serch')[0], 2);
    assert.equal(existsSync(compiled), false);
  });

  it('is done without where it cannot be written', () => {
    const { run } = install({ compiled: 'a file in the way' });
    assert.deepEqual(run('--version'), [0, RELEASE]);
  });
});
