// Holds the call links of a TypeScript project against the compiler's.
//   npx tsx bench/call-links.ts ROOT [FOLDER]
// A link is a calling file, the last name of a symbol, and the file that declares it.
import { execFileSync } from 'node:child_process';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ts from 'typescript';
import { assetPath } from '../src/assets.ts';
import type { Payload } from '../src/contract/payload.ts';

const root = resolve(process.argv[2] ?? '.');
const folder = process.argv[3] ?? '';

const kindex = (...args: string[]) =>
  execFileSync(process.execPath, [assetPath('cli.js'), ...args, '--root', root], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
const pathOf = (node: ts.Node) => relative(root, node.getSourceFile().fileName).replaceAll(sep, '/');

kindex('index', '--embedder', 'none');
const payloads = kindex('export')
  .trim()
  .split('\n')
  .map((line): Payload => JSON.parse(line))
  .filter(({ RelativePath }) => RelativePath.startsWith(folder) && /\.tsx?$/.test(RelativePath));
const links = new Set(
  payloads.flatMap(({ RelativePath, Meta }) =>
    (Meta.Relations?.CallLinks ?? []).map(
      ({ Symbol, Path }) => `${RelativePath} ${Symbol.split('.').at(-1)} ${Path}`,
    ),
  ),
);

const files = [...new Set(payloads.map(({ RelativePath }) => join(root, RelativePath)))];
const program = ts.createProgram(files, compilerOptions());
const checker = program.getTypeChecker();
/** Each declaration that a call can be said to reach, through aliases too. */
const right = new Set<string>();
/** The first declaration of each callee that is in the project and is not local to a function. */
const expected = new Set<string>();
for (const file of files) visit(program.getSourceFile(file)!);

const confirmed = [...links].filter((link) => right.has(link)).length;
const found = [...expected].filter((link) => links.has(link)).length;
console.log(
  `The compiler confirms ${confirmed} of ${links.size} links. Kindex finds ${found} of its ${expected.size}.`,
);

function compilerOptions(): ts.CompilerOptions {
  const path = ts.findConfigFile(join(root, folder), ts.sys.fileExists);
  const own =
    path &&
    ts.parseJsonConfigFileContent(ts.readConfigFile(path, ts.sys.readFile).config, ts.sys, dirname(path))
      .options;
  return {
    ...own,
    allowJs: true,
    types: [],
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
}

function visit(node: ts.Node): void {
  ts.forEachChild(node, visit);
  const callee = calleeOf(node);
  if (!callee) return;
  const named = checker.getSymbolAtLocation(callee);
  const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
  const linkTo = (target: ts.Declaration) =>
    `${pathOf(node)} ${ts.getNameOfDeclaration(target)?.getText() ?? 'default'} ${pathOf(target)}`;
  const declarations = symbol?.declarations ?? [];
  for (const target of [...declarations, ...(checker.getTypeAtLocation(callee).symbol?.declarations ?? [])])
    right.add(linkTo(target));
  const [first] = declarations;
  if (first && !/^\.\.|node_modules/.test(pathOf(first)) && !ts.findAncestor(first.parent, ts.isFunctionLike))
    expected.add(linkTo(first));
}

function calleeOf(node: ts.Node): ts.Node | undefined {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return node.expression;
  if (ts.isTaggedTemplateExpression(node)) return node.tag;
  return ts.isJsxOpeningLikeElement(node) ? node.tagName : undefined;
}
