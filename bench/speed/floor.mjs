// The floor: one thread that only reads and parses the files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { Language, Parser } from 'web-tree-sitter';

const [root, pattern] = process.argv.slice(2);
const grammar = join(import.meta.dirname, '../../dist/grammars', `${process.env.GRAMMAR ?? 'csharp'}.wasm`);

await Parser.init();
const parser = new Parser().setLanguage(await Language.load(grammar));
for (const file of globSync(pattern, { cwd: root, absolute: true })) {
  parser.parse(readFileSync(file, 'utf8')).delete();
}
