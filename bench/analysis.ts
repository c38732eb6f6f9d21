// Times the analysis of a folder's files against parsing alone, and counts the chunks that an edit changes.
//   npx tsx bench/analysis.ts DIR [GLOB]
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { analyze } from '../src/analysis/index.ts';
import { grammarFor } from '../src/analysis/syntax/grammar.ts';
import { textOf } from '../src/contract/analysis.ts';
import { languageOf } from '../src/contract/languages.ts';
import { normalizeText } from '../src/contract/text.ts';

const ROUNDS = 3;
const EDITED_FILES = 1000;

const [folder, pattern = '**/*.cs'] = process.argv.slice(2);
const files = globSync(pattern, { cwd: folder, absolute: true })
  .sort()
  .map((path) => ({ path, text: normalizeText(readFileSync(path, 'utf8')) }));

async function parseOnly({ path, text }) {
  (await grammarFor(languageOf(path))).parser.parse(text).delete();
}

async function cpuSeconds(work, file) {
  const before = process.cpuUsage();
  await work(file);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

console.log(
  `${files.length} files, ${(files.reduce((sum, { text }) => sum + text.length, 0) / 1e6).toFixed(1)} MB`,
);
for (let round = 1; round <= ROUNDS; round++) {
  let [parsing, analysing] = [0, 0];
  // Alternating by file lets a busy machine slow both alike.
  for (const file of files) {
    parsing += await cpuSeconds(parseOnly, file);
    analysing += await cpuSeconds(analyze, file);
  }
  console.log(`round ${round}: parse ${parsing.toFixed(2)} s, analyse ${analysing.toFixed(2)} s of CPU`);
}

const textsOf = async (file) => (await analyze(file)).chunks.map((chunk) => textOf(chunk, file.text));
const counts = { edits: 0, local: 0 };
for (const [index, file] of files.slice(0, EDITED_FILES).entries()) {
  const words = [...file.text.matchAll(/\b[A-Z][a-z]{2,}[A-Z]\w+/g)];
  const before = new Set(await textsOf(file));
  for (let edit = 1; edit <= 3 && words.length > 0; edit++) {
    const at = words[((index + edit) * 7919) % words.length].index;
    const after = await textsOf({ ...file, text: `${file.text.slice(0, at)}Edited${file.text.slice(at)}` });
    counts.edits++;
    if (after.filter((text) => !before.has(text)).length <= 2) counts.local++;
  }
}
console.log(`${counts.local} of ${counts.edits} edits to one name changed at most two chunks`);
