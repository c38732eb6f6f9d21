// What large input costs "kindex index": below the limits at two sizes, and past them under a cap. Build first.
//   npx tsx bench/faults-sizes.ts [PART OF A CASE'S NAME]
import { start } from '../test/support/cli.ts';
import { folder, write } from '../test/support/folders.ts';

const CAP = { heapMegabytes: 128, seconds: 60 };
const REPORT =
  "import{isMainThread as m}from'node:worker_threads';" +
  "m&&process.on('exit',()=>console.error('USAGE'+JSON.stringify(process.resourceUsage())))";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const lines = (count, make) => times(count, make).join('\n');
const files = (count, make) => Object.fromEntries(times(count, make));

/** Each is run at 1 and at 10. */
const BELOW = {
  'one C# class': (k) => ({
    'A.cs': `class A {\n${lines(1500 * k, (n) => `  public int Add${n}(int a) { return Add${n + 1}(a); }`)}\n}`,
  }),
  'one controller': (k) => ({
    'A.cs': `class AController : ControllerBase {\n${lines(500 * k, (n) => `  [HttpGet("a/${n}")] public int Get${n}() => 1;`)}\n}`,
  }),
  'a chain of base classes': (k) => files(100 * k, (n) => [`C${n}.cs`, `class C${n} : C${n + 1} {}`]),
  'one TypeScript module': (k) => ({
    'a.ts': lines(1500 * k, (n) => `export function add${n}(a: number) { return add${n + 1}(a); }`),
  }),
  JSON: (k) => ({
    'a.json': JSON.stringify(
      files(3000 * k, (n) => [`key${n}`, { id: n }]),
      undefined,
      1,
    ),
  }),
  Markdown: (k) => ({ 'a.md': lines(3000 * k, (n) => `## Part ${n}\n\nSome words about part ${n}.\n`) }),
  fences: (k) => ({ 'a.md': lines(1000 * k, (n) => `\`\`\`ts\nconst a${n} = 1;\n\`\`\`\n`) }),
  'one line': (k) => ({ 'a.txt': 'some words '.repeat(50_000 * k) }),
  'tiny files': (k) => files(1000 * k, (n) => [`d${n % 50}/f${n}.ts`, `export const a${n} = 1;`]),
  'tiny C# files': (k) => files(1000 * k, (n) => [`F${n}.cs`, `namespace N; class F${n} : IThing {}`]),
  'ignore patterns': (k) => ({
    '.gitignore': lines(1900 * k, (n) => `*.x${n}`),
    ...files(300, (n) => [`f${n}.txt`, 'word']),
  }),
};

const PAST = {
  'a file of 200 MB': () => ({ 'a.cs': Buffer.alloc(200e6, 'class A {}\n') }),
  'settings of 50 MB': () => ({ '.nuvos/kindex.json': Buffer.alloc(50e6, ' ') }),
  'settings nested a million deep': () => ({ '.nuvos/kindex.json': '['.repeat(1e6) }),
  'settings with 4 MB of errors': () => ({ '.nuvos/kindex.json': '}'.repeat(4e6) }),
  'settings with a million wrong patterns': () => ({
    '.nuvos/kindex.json': `{"exclude":[${'1,'.repeat(1e6)}]}`,
  }),
  '500,000 ignore patterns': () => ({ '.gitignore': lines(500_000, String) }),
  'a pattern with 30 "**/"': () => ({ '.gitignore': `${'**/a/'.repeat(30)}b`, [`${'a/'.repeat(60)}c`]: '' }),
  'folders 400 deep': () => ({ [`${'a/'.repeat(400)}b.txt`]: 'word' }),
};

const wanted = (cases) => Object.entries(cases).filter(([name]) => name.includes(process.argv[2] ?? ''));
const { seconds: floor } = await cost({ 'a.cs': 'class A {}' });
console.log(`CPU seconds, less the ${floor.toFixed(2)} that one small file takes`);
for (const [name, make] of wanted(BELOW)) {
  const [small, large] = [await cost(make(1)), await cost(make(10))];
  const [from, to] = [small.seconds - floor, large.seconds - floor];
  console.log(
    `${name}: ${from.toFixed(2)} to ${to.toFixed(2)} s, ${(to / from).toFixed(1)} times, ${large.megabytes} MB`,
  );
}
for (const [name, make] of wanted(PAST)) {
  const { seconds, megabytes, said } = await cost(make(), true);
  console.log(`${name}: ${seconds.toFixed(2)} s in all, ${megabytes} MB: ${said.slice(0, 110)}`);
}

async function cost(contents, capped = false) {
  const root = folder(contents);
  const cap = capped ? `--max-old-space-size=${CAP.heapMegabytes}` : '';
  const env = { NODE_OPTIONS: `${cap} --import=data:text/javascript,${encodeURIComponent(REPORT)}` };
  const { child, ended } = start(['index', '--root', root, '--embedder', 'none'], { env });
  const timer = capped ? setTimeout(() => child.kill('SIGKILL'), CAP.seconds * 1000) : undefined;
  const { stdout, stderr } = await ended;
  clearTimeout(timer);
  write(root, { '': null });
  const [message, usage = '{}'] = stderr.split('USAGE');
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(usage);
  const said = (stdout + message).trim().split('\n')[0];
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: Math.round(maxRSS / 1024), said };
}
