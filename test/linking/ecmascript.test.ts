import assert from 'node:assert/strict';
import { callsIn, importsIn, typesIn } from './link.ts';

const CART = `
export class Cart {
  add(sku: string): Cart { return this; }
  get owner(): Owner { return new Owner(); }
}
export class Owner { greet() {} }
export async function load(id: number): Promise<Cart | null> { return null; }
export default function total() {}
`;

describe('call links in TypeScript and JavaScript', () => {
  const cases: [string, string, string[]][] = [
    ['a named import, renamed', `import { load as get } from './cart'; get(1);`, ['load']],
    ['a default import', `import sum from './cart.js'; sum();`, ['total']],
    ['a namespace import', `import * as shop from './cart.ts'; shop.load(1);`, ['load']],
    ['require', `const { load } = require('./cart'); load(1);`, ['load']],
    [
      'a dynamic import',
      `async function f() { const { load } = await import('./cart'); load(1); }`,
      ['load'],
    ],
    [
      'a local variable',
      `import { Cart } from './cart'; function f() { const c = new Cart(); c.add(''); }`,
      ['Cart', 'Cart.add'],
    ],
    [
      'a typed parameter',
      `import type { Cart } from './cart'; function f(c: Cart | undefined) { c?.add(''); }`,
      ['Cart.add'],
    ],
    [
      'a declared result',
      `import { load } from './cart'; async function f() { (await load(1))!.owner.greet(); }`,
      ['Owner.greet', 'load'],
    ],
    [
      'a constructor parameter',
      `import { Cart } from './cart'; class A { constructor(private c: Cart) {} f() { this.c.add(''); } }`,
      ['Cart.add'],
    ],
    [
      'inject()',
      `import { Cart } from './cart'; class A { c = inject(Cart); f = () => this.c.add(''); }`,
      ['Cart.add'],
    ],
    [
      'a base class',
      `import { Cart } from './cart'; class A extends Cart { f() { this.add(''); } }`,
      ['Cart.add'],
    ],
    [
      'super',
      `import { Cart } from './cart'; class A extends Cart { add() { return super.add(''); } }`,
      ['Cart.add'],
    ],
    [
      'no parameter that hides an import',
      `import { load } from './cart'; function f({ load }) { load(1); }`,
      [],
    ],
    [
      'no inner function that hides an import',
      `import { load } from './cart'; function f() { load(1); function load() {} }`,
      [],
    ],
    [
      'no variable that holds two things',
      `import { Cart } from './cart'; function f(x, c: any) { let d = x; d = c as Cart; d.add(''); }`,
      [],
    ],
    ['no array of a class', `import { Cart } from './cart'; function f(c: Cart[]) { c.add(''); }`, []],
    ['no name that is not imported', `load(1); constructor(); __proto__.add();`, []],
    ['no package of the same name', `import { load } from 'cart'; load(1);`, []],
  ];
  for (const [what, code, symbols] of cases) {
    it(`follows ${what}`, async () => {
      const links = await callsIn({ 'main.ts': code, 'cart.ts': CART });
      assert.deepEqual(links.toSorted(), symbols.map((symbol) => `${symbol} cart.ts`).toSorted());
    });
  }

  it('looks through barrels, and stops at a name that two of their modules export', async () => {
    const links = await callsIn({
      'main.ts': `import { one, both, second, deep } from './lib'; one(); both(); second(); deep.two();`,
      'lib/index.ts': `export * from './a'; export * from './b'; export * from '.'; export { two as second } from './b'; export * as deep from './b';`,
      'lib/a.ts': `export const one = () => {}; export function both() {}`,
      'lib/b.ts': `export function two() {} export function both() {}`,
    });
    assert.deepEqual(links, ['one lib/a.ts', 'two lib/b.ts']);
  });

  it('finds the members of a constant object and of an object type', async () => {
    const links = await callsIn({
      'main.ts': `import { paths, type Hooks } from './a'; function f(hooks: Hooks) { paths.home.href(); hooks.done(); }`,
      'a.ts': `export const paths = { home: { href: () => '/' } } as const; export type Hooks = { done: () => void };`,
    });
    assert.deepEqual(links, ['paths.home.href a.ts', 'Hooks.done a.ts']);
  });

  it('reads CommonJS exports', async () => {
    const links = await callsIn({
      'main.js': `const make = require('./'); const util = require('./util'); make(); util.trim(); require('./more').pad();`,
      'index.js': `module.exports = require('./app');`,
      'app.js': `exports = module.exports = createApp; function createApp() {}`,
      'util.js': `function trim() {} module.exports = { trim };`,
      'more.js': `exports.pad = function () {};`,
    });
    assert.deepEqual(links, ['createApp app.js', 'trim util.js', 'pad more.js']);
  });

  it('survives cycles of aliases and of base classes', async () => {
    const links = await callsIn({
      'main.ts': `import { x, B } from './b'; export const y = x; export class A extends B { f() { this.g(); } }`,
      'b.ts': `import { y, A } from './main'; export const x = y; export class B extends A {}`,
    });
    assert.deepEqual(links, []);
  });

  it('links a JSX element to its component, and the two scripts of a Vue file to each other', async () => {
    assert.deepEqual(
      await callsIn({
        'page.tsx': `import { Button } from './button'; const Page = () => <p><Button /></p>;`,
        'button.tsx': `export const Button = memo(() => <b />);`,
      }),
      ['Button button.tsx'],
    );
    const vue = `<script lang="ts">\nfunction shared() {}\n</script>\n<script setup lang="ts">\nshared();\n</script>\n`;
    assert.deepEqual(await callsIn({ 'A.vue': vue }), ['shared A.vue']);
  });

  it('keeps the fences of a document apart', async () => {
    const text = '# A\n\n```ts\nfunction one() {}\n```\n\n```ts\nfunction two() {}\none(); two();\n```\n';
    assert.deepEqual(await callsIn({ 'a.md': text }), ['two a.md']);
  });
});

describe('imports in TypeScript', () => {
  it('follows tsconfig aliases and workspace packages', async () => {
    const imports = await importsIn({
      'apps/web/src/main.ts': `import a, { b } from '@/lib/a';\nimport '@acme/ui';\nimport '@acme/ui/icons';\nimport 'twin';\nimport 'react';`,
      'apps/web/tsconfig.json': `{ /* shared */ "extends": "../../tsconfig.base", }`,
      'tsconfig.base.json': `{ "compilerOptions": { "paths": { "@/*": ["./apps/web/src/*"] } } }`,
      'apps/web/src/lib/a.ts': 'export {};',
      'ui/package.json': `{ "name": "@acme/ui", "exports": { ".": { "import": "./dist/main.mjs" }, "./*": "./dist/parts/*.js" } }`,
      'ui/src/main.tsx': 'export {};',
      'ui/src/parts/icons.ts': 'export {};',
      'one/package.json': `{ "name": "twin" }`,
      'one/index.js': 'x',
      'two/package.json': `{ "name": "twin" }`,
      'two/index.js': 'x',
      'broken/package.json': '['.repeat(100_000),
    });
    assert.deepEqual(imports, [
      { Module: '@/lib/a', Names: ['a', 'b'], Path: 'apps/web/src/lib/a.ts' },
      { Module: '@acme/ui', Path: 'ui/src/main.tsx' },
      { Module: '@acme/ui/icons', Path: 'ui/src/parts/icons.ts' },
      { Module: 'twin' },
      { Module: 'react' },
    ]);
  });
});

describe('types in TypeScript and JavaScript', () => {
  it('keeps declared and inferred types apart, with parameters as maps', async () => {
    const main = `import { load } from './cart';
export async function find(id, label: string, limit = 10, note) {
  if (label) return load(id);
  return false;
}
find(1, '', 2, 'soon');`;
    assert.deepEqual(await typesIn({ 'main.ts': main, 'cart.ts': CART }, 'find'), {
      Declared: { Params: { label: [{ Type: 'string', Source: 'Annotation' }] } },
      Inferred: {
        Params: {
          id: [{ Type: 'number', Source: 'Callee' }],
          limit: [{ Type: 'number', Source: 'Default' }],
          note: [{ Type: 'string', Source: 'Caller' }],
        },
        Returns: [
          { Type: 'Promise<Cart | null>', Source: 'Callee' },
          { Type: 'Promise<boolean>', Source: 'Return' },
        ],
      },
    });
  });

  it('reads JSDoc, and takes any name for a parameter', async () => {
    const code = `/**\n * @param {string} __proto__ a name\n * @param {number} __proto__.size\n * @returns {Row[]}\n */\nexport function f(__proto__) { return []; }`;
    assert.equal(
      JSON.stringify(await typesIn({ 'a.js': code }, 'f')),
      '{"Declared":{"Params":{"__proto__":[{"Type":"string","Source":"Doc"}]},"Returns":[{"Type":"Row[]","Source":"Doc"}]}}',
    );
  });
});
