// Measures indexing, saves, queries and idling on a copy of a checkout's files. Build first.
//   npx tsx bench/speed.ts DIR [--glob '**/*.cs'] [--times 10] [--rounds 5] [--only index,live,idle]
import { rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { copyCorpus, recentHistory } from './speed/corpus.ts';
import { measureIdling } from './speed/idling.ts';
import { measureIndexing } from './speed/indexing.ts';
import { measureLive } from './speed/live.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    glob: { type: 'string', default: '**/*.cs' },
    times: { type: 'string', default: '1' },
    rounds: { type: 'string', default: '5' },
    only: { type: 'string', default: 'index,live,idle' },
  },
});
const [checkout] = positionals;
const { root, paths } = copyCorpus(checkout, values.glob, Number(values.times));
const { edited, subjects } = recentHistory(checkout, paths);

try {
  if (values.only.includes('index')) measureIndexing(root, values.glob, Number(values.rounds));
  if (values.only.includes('live')) await measureLive(root, edited, subjects);
  if (values.only.includes('idle')) await measureIdling(root, subjects);
} finally {
  rmSync(root, { recursive: true, force: true });
}
