import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { glob } from 'tinyglobby';

/** They build other projects' parsers, under licences of their own. */
const PACKAGES = ['@vscode/tree-sitter-wasm', '@cursorless/tree-sitter-wasms'];

/** Puts each language's rules, its parser and the tree-sitter runtime in dist/grammars/. */
export default async function copyGrammars() {
  await mkdir('dist/grammars', { recursive: true });
  await copyFile('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/grammars/runtime.wasm');
  await writeNotice();
  for (const path of await glob('grammars/*.json')) {
    const name = basename(path, '.json');
    const { wasm, ...rules } = await readRules(name);
    await copyFile(`node_modules/${wasm}`, `dist/grammars/${name}.wasm`);
    await writeFile(`dist/grammars/${name}.json`, JSON.stringify(rules));
  }
}

async function writeNotice() {
  await copyFile('grammars/LICENSE-Apache-2.0.txt', 'dist/grammars/LICENSE-Apache-2.0.txt');
  const licences = await Promise.all(
    PACKAGES.map(async (name) => `## ${name}\n\n${await readFile(`node_modules/${name}/LICENSE`, 'utf8')}`),
  );
  await writeFile(
    'dist/grammars/NOTICE.md',
    [await readFile('grammars/NOTICE.md', 'utf8'), ...licences].join('\n'),
  );
}

/** A language's rules over those that it extends. Lists are joined, its own entries first. */
async function readRules(name) {
  const { extends: baseName, ...own } = JSON.parse(await readFile(`grammars/${name}.json`, 'utf8'));
  const rules = baseName ? await readRules(baseName) : {};
  for (const [key, value] of Object.entries(own)) {
    rules[key] = Array.isArray(value) ? [...value, ...(rules[key] ?? [])] : value;
  }
  return rules;
}
