import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { assetPath } from '../../src/assets.ts';
import { BUNDLING } from '../../scripts/build/programs.mjs';
import { type Save, undo } from './commits.ts';
import { spread, timed } from './figures.ts';
import { SaveTimer } from './saves.ts';

const PAUSE_MS = 50;

/** Times a watching engine, driven as the editor drives it. */
export async function measureLive(root, embedder, saves: Save[], queries) {
  undo(root, saves);
  const timer = new SaveTimer();
  const { openProject } = await bundledEngine();
  const project = await openProject(root, { embedder }, { onProgress: timer.onProgress });
  const search = (query) => project.search({ query, top_k: 10 }, { hurry: true });
  await project.index();
  project.watch();
  for (const query of queries.slice(0, 30)) await search(query);
  await sleep(2000);

  const warm = [];
  for (const query of queries) warm.push(await timed(() => search(query)));
  console.log(`warm query: ${spread(warm)}`);

  await timer.replay(project, saves);

  let indexing = true;
  const run = project.index({ force: true }).finally(() => (indexing = false));
  const busy = [];
  while (indexing) {
    busy.push(await timed(() => search(queries[busy.length % queries.length])));
    await sleep(PAUSE_MS);
  }
  await run;
  console.log(`query while indexing: ${spread(busy)}`);
  await project.close();
}

/** Run from source, the engine would be slowed by what the TypeScript loader adds to each function. */
export async function bundledEngine() {
  const outfile = assetPath('bench-engine.js');
  await build({
    ...BUNDLING,
    entryPoints: [join(import.meta.dirname, '../../src/engine/index.ts')],
    outfile,
  });
  return import(pathToFileURL(outfile).href).finally(() => rmSync(outfile));
}
