import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';

const DECLARED_TYPE = /\b(?:class|interface|record|struct|enum) ([A-Z]\w+)/g;
const COMMITS = 300;

/**
 * Copies the files `times` over. Each further copy renames its types, so that it has links and vectors of its own.
 * Several copies each get the project files too, without which they would count as one service.
 */
export function copyCorpus(checkout, pattern, times) {
  const root = mkdtempSync(join(tmpdir(), 'kindex-bench-'));
  const paths = globSync(pattern, { cwd: checkout });
  const texts = paths.map((path) => readFileSync(join(checkout, path), 'utf8'));
  const types = new Set(texts.flatMap((text) => [...text.matchAll(DECLARED_TYPE)].map((match) => match[1])));
  const projects = times > 1 ? globSync('**/*.csproj', { cwd: checkout }) : [];
  for (let copy = 0; copy < times; copy++) {
    const rename = (name) => (copy > 0 && types.has(name) ? `${name}Copy${copy}` : name);
    const write = (path, text) => {
      const file = join(root, copy > 0 ? `copy${copy}` : '', path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    };
    paths.forEach((path, at) => write(path, texts[at].replace(/\b[A-Z]\w+/g, rename)));
    for (const path of projects) write(path, readFileSync(join(checkout, path)));
  }
  console.log(`${paths.length * times} files, ${((texts.join('').length * times) / 1e6).toFixed(1)} MB`);
  return root;
}

/** The subjects of recent commits, to use as queries. */
export function recentSubjects(checkout) {
  const log = execFileSync('git', ['-C', checkout, 'log', '--no-merges', `-${COMMITS}`, '--format=%s'], {
    encoding: 'utf8',
  });
  // A quote or a colon would be read as query syntax.
  return log
    .split('\n')
    .filter(Boolean)
    .map((subject) => subject.replace(/[":]/g, ' '));
}
