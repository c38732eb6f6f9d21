// How often a file that a task needs is quoted within a token budget: npx tsx bench/context.ts DIR QUERIES.json
// QUERIES.json is a list of { "query": "…", "relevant": ["path", …] }. Run `npm run build` first.
import { readFileSync } from 'node:fs';
import { CHARACTERS_PER_TOKEN } from '../src/contract/limits.ts';
import { openProject } from '../src/engine/index.ts';
import { gatherContext } from '../src/tools/index.ts';

const BUDGETS = [2000, 8000];
const [root, file] = process.argv.slice(2);
if (!file) throw new Error('Usage: npx tsx bench/context.ts DIR QUERIES.json');
const tasks = JSON.parse(readFileSync(file, 'utf8'));

const project = await openProject(root, {}, { onWarning: console.warn });
await project.index();
const rows = BUDGETS.map((tokens) => ({
  tokens,
  context: 0,
  search: 0,
  contextFiles: 0,
  searchFiles: 0,
  linked: 0,
}));
for (const { query, relevant } of tasks) {
  const wanted = new Set(relevant.map((entry) => entry.path ?? entry));
  const { results } = await project.search({ query, top_k: 200 });
  for (const row of rows) {
    const { excerpts } = await gatherContext(project, { task: query, max_tokens: row.tokens });
    for (const [way, quoted] of Object.entries({ context: excerpts, search: within(results, row.tokens) })) {
      row[way] += Number(quoted.some(({ path }) => wanted.has(path)));
      row[`${way}Files`] += new Set(quoted.map(({ path }) => path)).size;
    }
    row.linked += excerpts.filter(({ linked_from }) => linked_from).length;
  }
}
await project.close();

const share = (count) => `${((100 * count) / tasks.length).toFixed(1)}%`;
const mean = (sum) => (sum / tasks.length).toFixed(1);
console.log(`${tasks.length} tasks`);
for (const { tokens, context, search, contextFiles, searchFiles, linked } of rows) {
  console.log(
    `${tokens} tokens: context ${share(context)} (${mean(contextFiles)} files, ${mean(linked)} linked excerpts), ` +
      `search ${share(search)} (${mean(searchFiles)} files)`,
  );
}

/** Whole hits in order, each under its place, up to the one in which the budget ends. That one counts too. */
function within(results, tokens) {
  let room = tokens * CHARACTERS_PER_TOKEN;
  return results.filter(({ path, start_line, end_line, content }) => {
    const begun = room > 0;
    room -= `${path}:${start_line}-${end_line}\n${content}\n`.length;
    return begun;
  });
}
