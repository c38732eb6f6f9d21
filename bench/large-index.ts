// Measures reading on a folder that is already indexed, with stand-in vectors for all its chunks. Build first.
//   npx tsx bench/large-index.ts DIR CHECKOUT --symbol NAME [--queries 200] [--rounds 3] [--saves 120]
// The queries are the commit subjects of CHECKOUT. The vectors stay in DIR's cache, so a second run is quicker.
// `--saves` replays CHECKOUT's latest changes to C# files in DIR, which must have those files at their own paths.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { BUNDLING } from '../scripts/build/programs.mjs';
import { assetPath } from '../src/assets.ts';
import { noteSound } from '../src/engine/recovery/audit.ts';
import { folderSite } from '../src/engine/site.ts';
import { Storage } from '../src/engine/storage.ts';
import { fillVectors, standInModel } from './large-index/stand-ins.ts';
import { recentSaves, undo } from './speed/commits.ts';
import { recentSubjects } from './speed/corpus.ts';
import { quantile, spread } from './speed/figures.ts';
import { CLI, run } from './speed/indexing.ts';
import { bundledEngine } from './speed/live.ts';
import { SaveTimer } from './speed/saves.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    symbol: { type: 'string' },
    queries: { type: 'string', default: '200' },
    saves: { type: 'string', default: '0' },
    rounds: { type: 'string', default: '3' },
  },
});
if (positionals.length !== 2 || !values.symbol)
  throw new Error('Usage: npx tsx bench/large-index.ts DIR CHECKOUT --symbol NAME');
const root = resolve(positionals[0]);
const count = Number(values.queries);
const subjects = recentSubjects(positionals[1]);
const embedder = standInModel(subjects);

// An index of an earlier build is brought up to date first, so that no figure includes that.
run([CLI, 'index', '--root', root]);
const { targets, formerEmbedder } = await withStores(async ({ index, vectors }) => {
  console.log(`${index.countChunks()} chunks in ${index.countFiles()} files`);
  await fillVectors({ index, vectors }, embedder);
  const formerEmbedder = index.notes.text('embedder');
  index.notes.set('embedder', embedder);
  return { targets: symbolsInUse(index, count), formerEmbedder };
});

const engine = assetPath('bench-engine.js');
try {
  const cold = Array.from({ length: Number(values.rounds) }, () =>
    run([CLI, 'search', values.symbol, '--root', root]),
  );
  const [seconds, cpu, peak] = ['seconds', 'cpu', 'peak'].map((field) =>
    quantile(
      cold.map((round) => round[field]),
      0.5,
    ),
  );
  console.log(
    `cold search ${values.symbol}: ${seconds.toFixed(2)} s, ${cpu.toFixed(2)} s of CPU, peak ${peak.toFixed(0)} MB`,
  );

  await build({
    ...BUNDLING,
    entryPoints: [join(import.meta.dirname, '../src/engine/index.ts')],
    outfile: engine,
  });
  const job = { engine, root, queries: subjects.slice(0, count), warmUp: subjects.slice(-30), targets };
  const answering = run([join(import.meta.dirname, 'large-index/answering.mjs'), JSON.stringify(job)]);
  const { timings, resident } = JSON.parse(answering.stdout);
  for (const [name, { clock, processor }] of Object.entries(timings))
    console.log(`${name}: ${spread(clock)}; CPU ${spread(processor)}`);
  console.log(
    `resident while answering: at most ${resident.toFixed(0)} MB; with start-up, ${answering.peak.toFixed(0)} MB`,
  );
  if (Number(values.saves) > 0)
    await measureSaves(recentSaves(positionals[1], '**/*.cs', Number(values.saves)));
} finally {
  rmSync(engine, { force: true });
  await withStores(({ index, vectors }) => {
    for (const { notes } of [index, vectors]) notes.set('embedder', formerEmbedder);
  });
}

/** Copies keep the names of their extension methods, so a change to one would link its users in every copy again. */
async function measureSaves(all) {
  const extending = all.filter(({ before, after }) => /\(\s*this \w/.test(`${before} ${after}`));
  const saves = all.filter(({ path }) => !extending.some((save) => save.path === path));
  console.log(`${all.length - saves.length} saves were of files with extension methods, and are left out`);
  undo(root, saves);
  const timer = new SaveTimer();
  const { openProject } = await bundledEngine();
  const project = await openProject(root, {}, { onProgress: timer.onProgress });
  project.watch();
  await project.index();
  for (const query of subjects.slice(-30)) await project.search({ query });
  await timer.replay(project, saves);
  await project.close();
}

/** Writes as Kindex would, so that the next command has no reason to audit the databases. */
async function withStores(work) {
  const site = folderSite(root);
  const storage = Storage.forWriting(site);
  const result = await work(storage.current());
  storage.checkpoint();
  noteSound(site);
  storage.close();
  return result;
}

/** Drawn evenly from the symbols that something mentions. */
function symbolsInUse({ database, graph }, count) {
  const { last } = database.get('SELECT max(rowid) AS last FROM symbols');
  const sql = `SELECT id FROM symbols WHERE rowid >= ? AND name != ''
    AND EXISTS (SELECT 1 FROM edges WHERE target = symbols.id) ORDER BY rowid LIMIT 1`;
  return Array.from({ length: count }, (_, i) => database.get(sql, Math.floor((i * last) / count)))
    .flatMap((row) => (row ? graph.symbol(row.id) : []))
    .map(({ path, line }) => `${path}:${line}`);
}
