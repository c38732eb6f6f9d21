// Packs what the build made into VSIXs: node scripts/package.mjs [FILE] [--target PLATFORM]... [--all]
// Without a target it makes the one for this machine, and unless a FILE is named the universal one too.
import { cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { createVSIX } from '@vscode/vsce';
import { hostTarget, nativeFiles, TARGETS } from './targets.mjs';

const UNIVERSAL = 'universal';
const SHIPPED = ['dist', 'media', 'package.json', 'LICENSE', '.vscodeignore'];
/** The native build, and the code that V8 compiled here. */
const OF_THIS_MACHINE = /node_modules[\\/]onnxruntime-|dist[\\/]compiled$/;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    target: { type: 'string', multiple: true },
    all: { type: 'boolean' },
  },
});
const known = [UNIVERSAL, ...TARGETS];
const [file] = positionals;
const own = TARGETS.includes(hostTarget()) ? hostTarget() : UNIVERSAL;
const targets = flags.all ? known : (flags.target ?? [...new Set(file ? [own] : [own, UNIVERSAL])]);
const unknown = targets.find((target) => !known.includes(target));
if (unknown) fail(`There is no target "${unknown}". Use one of: ${known.join(', ')}.`);
if (file && targets.length > 1) fail('A FILE can be given for one target only.');

const root = dirname(import.meta.dirname);
const { name, version } = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));
for (const target of targets) {
  const usualName = [name, ...(target === UNIVERSAL ? [] : [target]), `${version}.vsix`].join('-');
  await pack(target, resolve(file ?? usualName));
}

/** Works on a copy, in which the native build of this machine gives way to that of the target. */
async function pack(target, packagePath) {
  const stage = await mkdtemp(join(tmpdir(), 'kindex-vsix-'));
  const copy = (from, to, filter) => cp(join(root, from), join(stage, to), { recursive: true, filter });
  try {
    for (const path of SHIPPED) await copy(path, path, (source) => !OF_THIS_MACHINE.test(source));
    // The README's links and pictures need a repository address, so the extension has a page of its own.
    await copy('media/marketplace.md', 'README.md');
    for (const path of nativeFiles(target)) await copy(path, join('dist', path));
    await createVSIX({
      cwd: stage,
      packagePath,
      target: target === UNIVERSAL ? undefined : target,
      // Everything is bundled, apart from the native libraries in dist/node_modules.
      dependencies: false,
      allowMissingRepository: true,
    });
  } finally {
    await rm(stage, { recursive: true });
  }
}

function fail(message) {
  console.error(message);
  process.exit(2);
}
