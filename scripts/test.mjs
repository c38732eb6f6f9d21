// Runs groups of tests: `node scripts/test.mjs GROUP... [MOCHA FLAGS]`. A failing group does not stop the next.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';

const ENGINE_FOLDERS = 'cli|embedding|engine|faults|http|mcp|qdrant|tools';
/**
 * These start the built programs or their workers. A test anywhere else is a unit test.
 * The patterns must not overlap: Mocha runs a file once for each that matches it.
 */
const ENGINE = [`test/@(${ENGINE_FOLDERS})/**/*.test.ts`, `test/!(${ENGINE_FOLDERS})/**/*commands.test.ts`];
const EDITOR = 'test/editor/**/*.test.ts';

const PARALLEL = ['--parallel', '--jobs', String(Math.max(2, availableParallelism()))];
const without = (...patterns) => patterns.flatMap((pattern) => ['--ignore', pattern]);

const GROUPS = {
  unit: [...PARALLEL, 'test', ...without(...ENGINE, EDITOR)],
  engine: [...PARALLEL, ...ENGINE, ...without(EDITOR)],
  // One process, so that the tests can share one editor.
  editor: [EDITOR],
};

const mocha = createRequire(import.meta.url).resolve('mocha/bin/mocha.js');
const words = process.argv.slice(2);
const flags = words.filter((word) => !Object.hasOwn(GROUPS, word));
for (const group of words.filter((word) => Object.hasOwn(GROUPS, word))) {
  const { status } = spawnSync(process.execPath, [mocha, ...GROUPS[group], ...flags], { stdio: 'inherit' });
  if (status !== 0) {
    console.error(`The ${group} tests failed.`);
    process.exitCode = 1;
  }
}
