import assert from 'node:assert/strict';
import fc from 'fast-check';
import { declaredFacts } from '../../src/linking/index.ts';
import { analysed, stored } from '../support/linking.ts';
import { project } from './link.ts';

const factsOf = (file) => stored(declaredFacts(file));

const LANGUAGES = {
  'a.ts': {
    file: (gap: string, body: string[]) => `${gap}import { B } from './b';
export class A extends B {
  constructor(private b: B) { ${body.join(';\n')} }
  run = (x) => { ${body.join(';\n')} };
}
export let state = new A();
export const api = { get(x) { ${body.join(';\n')} } };
export default function (x) { ${body.join(';\n')} }`,
    statements: [
      'this.c = new B()',
      'state = x',
      `require('./c').go(1)`,
      'return 1',
      'class L { m() {} }',
      'const o = { p() {} }',
      'exports.late = x',
      'function inner() {}',
      'const B = 1',
    ],
  },
  'a.py': {
    file: (gap: string, body: string[]) => `${gap}from b import B
class A(B):
    def __init__(self, x):
        ${['pass', ...body].join('\n        ')}
def run(x):
    ${['pass', ...body].join('\n    ')}
`,
    statements: [
      'self.c = B()',
      'from c import go',
      'import d',
      'return 1',
      'class L: pass',
      'def inner(): pass',
      'B = 1',
      'run(1)',
    ],
  },
};

describe('facts', () => {
  for (const [path, { file, statements }] of Object.entries(LANGUAGES)) {
    it(`of ${path} change with neither bodies nor positions`, async () => {
      const expected = factsOf(await analysed(path, file('', [])));
      assert.match(JSON.stringify(expected), /run/);
      const unchanged = fc.asyncProperty(
        fc.nat(3),
        fc.array(fc.constantFrom(...statements)),
        async (lines, body) => {
          assert.deepEqual(factsOf(await analysed(path, file('\n'.repeat(lines), body))), expected);
        },
      );
      await fc.assert(unchanged, { seed: 1, numRuns: 60 });
    });
  }

  it('give the same links in whatever order files are linked', async () => {
    const texts = {
      'a.ts': `export * from './b'; import { c } from './c'; export function a() { c(); }`,
      'b.ts': `export * from './c'; import { a } from './c'; export function b() { a(); }`,
      'c.ts': `export * from './a'; import { b } from './a'; export function c() { b(); }`,
    };
    const paths = Object.keys(texts);
    const forwards = paths.map(await project(texts).then((link) => (path: string) => link(path)));
    const backwards = paths
      .toReversed()
      .map(await project(texts).then((link) => (path: string) => link(path)));
    assert.deepEqual(backwards.toReversed(), forwards);
    const links = forwards.flatMap(({ chunks }) =>
      chunks.flatMap(({ Relations }) => Relations?.CallLinks ?? []),
    );
    assert.deepEqual(
      links.map(({ Path }) => Path),
      ['c.ts', 'a.ts', 'b.ts'],
    );
  });
});
