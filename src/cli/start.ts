#!/usr/bin/env node
// Runs `main.ts`. A quarter of a short command would go on compiling it, so V8's compiled code is kept beside the
// bundle, where it is no easier to alter than the bundle is. Node 22's `enableCompileCache` could replace this file.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { assetPath } from '../assets.ts';

/** Set by the build, since V8 tells one source from another only by its length. */
declare const COMMANDS_HASH: string;

const bundle = assetPath('commands.js');
/** V8 compiles only the functions that run, so each command has a cache of its own. */
const command = /^[a-z]{1,20}$/.exec(process.argv[2] ?? '')?.[0] ?? 'options';
const cache = assetPath(`compiled/${command}-${COMMANDS_HASH}-${process.arch}-${process.versions.v8}`);

const cachedData = ifPossible(() => readFileSync(cache));
const script = new Script(readFileSync(bundle, 'utf8'), { filename: bundle, cachedData });
if (!cachedData || script.cachedDataRejected)
  process.once('exit', (code) => code === 0 && ifPossible(storeCache));
(script.runInThisContext() as (...scope: unknown[]) => void)(createRequire(bundle), bundle, dirname(bundle));

/** V8 does not check a cache for damage, so one has its name only once it is whole on disk. */
function storeCache(): void {
  const draft = `${cache}.${process.pid}`;
  mkdirSync(dirname(cache), { recursive: true });
  writeFileSync(draft, script.createCachedData(), { flush: true });
  renameSync(draft, cache);
}

/** The cache is missing at first, and an installation may be read-only. */
function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
