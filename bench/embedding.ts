// Times a model on the C# of a checkout, in CPU seconds: npx tsx bench/embedding.ts DIR [EMBEDDER] [TEXTS]
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { loadEmbedder } from '../src/embedding/index.ts';

const TEXT_CHARACTERS = 1000;
const [root, name = 'default', most = 'Infinity'] = process.argv.slice(2);
if (!root) throw new Error('Usage: npx tsx bench/embedding.ts DIR [EMBEDDER] [TEXTS]');

const texts = globSync('**/*.cs', { cwd: root, absolute: true })
  .sort()
  .flatMap((path) => readFileSync(path, 'utf8').match(new RegExp(`[^]{1,${TEXT_CHARACTERS}}`, 'g')) ?? [])
  .slice(0, Number(most));

// An empty folder, so that the first load is a new user's.
const models = { folder: mkdtempSync(join(tmpdir(), 'kindex-bench-')) };
try {
  await (await timed('first load, with the download', () => loadEmbedder(name, { models }))).close();
  const embedder = await timed('later load', () => loadEmbedder(name, { models, immediate: true }));
  await timed('one query', () => embedder.embedQuery('where is the password checked'));
  await timed(`${texts.length} texts, ${texts.join('').length} characters`, async () => {
    for (let start = 0; start < texts.length; start += embedder.batchSize) {
      await embedder.embedDocuments(texts.slice(start, start + embedder.batchSize));
    }
  });
  await embedder.close();
} finally {
  rmSync(models.folder, { recursive: true });
}

async function timed<Result>(step: string, work: () => Promise<Result>): Promise<Result> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  console.log(`${((user + system) / 1e6).toFixed(3).padStart(8)} s  ${step}`);
  return result;
}
