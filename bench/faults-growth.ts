// Memory and disk of a watching project over many saves, each followed by a search, and branch switches.
//   node --expose-gc --import tsx bench/faults-growth.ts [SAVES]
import { readdirSync } from 'node:fs';
import { openProject } from '../src/engine/index.ts';
import { bytesOnDisk } from '../test/faults/support/checkouts.ts';
import { twoBranches } from '../test/faults/support/growth.ts';
import { pathsFound, until } from '../test/support/projects.ts';

const SAVES = Number(process.argv[2] ?? 1000);
const SAVES_A_SWITCH = 20;
const SAVES_A_ROW = SAVES / 10;

const { root, save, switchBranch } = twoBranches();
const project = await openProject(root, {}, { onWarning: console.warn });
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
await project.index();
project.watch();

console.log('saves\tresident MB\theap MB\tindex.db\tvectors.db\twith logs\topen files');
for (let number = 1; number <= SAVES; number++) {
  const { path, word } = save(number);
  await until(async () => (await pathsFound(project, word)).includes(path));
  if (number % SAVES_A_SWITCH === 0) switchBranch();
  if (number % SAVES_A_ROW !== 0) continue;
  await project.index();
  globalThis.gc();
  const { rss, heapUsed } = process.memoryUsage();
  const disk = ['index.db', 'vectors.db'].map((file) => bytesOnDisk(root, (name) => name === file));
  const sizes = [rss, heapUsed, ...disk, bytesOnDisk(root)].map(megabytes);
  console.log([number, ...sizes, readdirSync('/dev/fd').length].join('\t'));
}
await project.close();
