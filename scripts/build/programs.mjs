import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { glob } from 'tinyglobby';

/** Large libraries that few commands need. Each is a file of its own, which all programs share. */
const APART = [
  '@fastify/swagger',
  '@huggingface/tokenizers',
  '@qdrant/js-client-rest',
  '@secretlint/secretlint-rule-preset-recommend',
  'fastify',
  'ml-matrix',
  'onnxruntime-web',
  'undici',
  'unpdf',
  'web-tree-sitter',
];

const nameOf = (library) => `library-${library.match(/\w+/g).join('-')}`;

const librariesApart = {
  name: 'libraries-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: new RegExp(`^(?:${APART.join('|')})$`) }, ({ path, kind }) =>
      kind === 'entry-point' ? undefined : { path: `./${nameOf(path)}.js`, external: true },
    ),
};

/** CommonJS, since only a script can be started from V8's cache of its compiled code. */
const COMMON_JS = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  banner: { js: "'use strict';const __url = require('node:url').pathToFileURL(__filename).href;" },
  define: {
    'import.meta.dirname': '__dirname',
    'import.meta.url': '__url',
  },
  plugins: [librariesApart],
  metafile: true,
  logLevel: 'warning',
};

/** Code behind `import()` is in the bundle, but does not run until it is needed. */
export const BUNDLING = { ...COMMON_JS, supported: { 'dynamic-import': false } };

/** Bundles the command line, each worker, and the libraries that they share. */
export default async function buildPrograms() {
  const workers = await glob('src/**/*-worker.ts');
  await writeFile('dist/package.json', '{ "type": "commonjs" }\n');
  const bundles = await Promise.all([
    build({
      ...COMMON_JS,
      entryPoints: APART.map((path) => ({ in: path, out: nameOf(path) })),
      outdir: 'dist',
    }),
    build({ ...BUNDLING, entryPoints: workers, entryNames: '[name]', outdir: 'dist' }),
    buildCommandLine(),
  ]);
  return bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

async function buildCommandLine() {
  const outfile = 'dist/commands.js';
  const commands = await build({
    ...BUNDLING,
    entryPoints: ['src/cli/main.ts'],
    outfile,
    // A function, for start.ts to call. Every command reads all of it, so it is kept short.
    banner: { js: `(function (require, __filename, __dirname) {${BUNDLING.banner.js}` },
    footer: { js: '})' },
    minifyWhitespace: true,
    legalComments: 'none',
    lineLimit: 120,
  });
  const hash = createHash('sha256').update(await readFile(outfile));
  await build({
    ...BUNDLING,
    entryPoints: ['src/cli/start.ts'],
    outfile: 'dist/cli.js',
    define: { ...BUNDLING.define, COMMANDS_HASH: JSON.stringify(hash.digest('hex').slice(0, 12)) },
  });
  return commands;
}
