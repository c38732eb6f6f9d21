import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { glob } from 'tinyglobby';

/** Puts each language's rules, its parser and the tree-sitter runtime in dist/grammars/. */
export default async function copyGrammars() {
  await mkdir('dist/grammars', { recursive: true });
  await copyFile('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/grammars/runtime.wasm');
  await copyFile('grammars/NOTICE.md', 'dist/grammars/NOTICE.md');
  for (const path of await glob('grammars/*.json')) {
    const name = basename(path, '.json');
    const { wasm, ...rules } = await readRules(name);
    await copyFile(`node_modules/${wasm}`, `dist/grammars/${name}.wasm`);
    await writeFile(`dist/grammars/${name}.json`, JSON.stringify(rules));
  }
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
