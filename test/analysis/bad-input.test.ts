import assert from 'node:assert/strict';
import { analyzeAsText } from '../../src/analysis/index.ts';
import { MAX_PARSED_CHARACTERS } from '../../src/analysis/outline.ts';
import { check, lines } from './check.ts';
import { assertSound } from './invariants.ts';

const DEPTH = 20_000;
const nested = (open, close, inner = '') => open.repeat(DEPTH) + inner + close.repeat(DEPTH);

const ORDINARY = {
  cs: 'class next {}',
  ts: 'function next() {}',
  py: 'def next(): pass',
  json: '{ "next": 1 }',
  yaml: 'next: 1',
  md: '# next',
  html: '<h1>next</h1>',
  razor: '@code { void next() {} }',
  sql: 'create table next (id int);',
};

describe('bad input', () => {
  const deep = {
    'A.cs': nested('class A {\n', '}\n'),
    'B.cs': `class B { int F() => ${nested('(', ')', '1')}; }`,
    'a.ts': `const a = ${nested('{ a:\n', '}', '1')};`,
    'a.py': `a = ${nested('f(', ')')}`,
    'a.json': nested('{"a":\n', '}', '1'),
    'a.yaml': lines(1000, (n) => `${' '.repeat(n % 400)}a:`),
    'a.md': nested('> - ', '', 'a'),
    'a.html': nested('<div>a\n', '</div>'),
    'a.razor': nested('@{\n', ''),
    'a.sql': nested('begin\n', 'end;\n'),
  };
  for (const [name, text] of Object.entries(deep)) {
    it(`chunks ${name} nested very deeply, and parses the next file as usual`, async () => {
      const next = async () => (await check(name, ORDINARY[name.split('.')[1]])).names;
      await check(name, text);
      assert.deepEqual(await next(), ['next']);
    });
  }

  it('keeps the declarations of a file whose references are too deep to read', async () => {
    assert.deepEqual((await check('a.ts', `function pay() { return ${nested('[', ']')}; }`)).names, ['pay']);
  });

  it('finds the declarations around a syntax error', async () => {
    const { names } = await check('A.cs', 'class A {\n  void First() { if ( }\n  void Second() { }\n}');
    assert.deepEqual(names, ['A', 'First', 'Second']);
  });

  it('chunks a file past the parsing limit by lines, under its own language', async () => {
    const line = 'function pay(cart) { return cart.total; }\n';
    const { container, names, chunks } = await check(
      'a.js',
      line.repeat(MAX_PARSED_CHARACTERS / line.length + 1),
    );
    assert.deepEqual([container.LanguageId, names], ['javascript', []]);
    assert.ok(chunks.length > 100);
  });

  it('keeps the limits across a vast stretch of blank lines', async () => {
    const { chunks } = await check('a.txt', `first${'\n'.repeat(100_000)}last`);
    assert.deepEqual(
      chunks.map(({ text }) => text),
      ['first', 'last'],
    );
  });

  it('chunks any file as text on request', () => {
    const analysis = analyzeAsText({ path: 'A.cs', text: 'class A { }' });
    assertSound('class A { }', analysis);
    assert.deepEqual([analysis.container.LanguageId, analysis.declarations], ['csharp', []]);
  });

  it('frees every tree, those of a repaired parse included', async () => {
    const { Parser, Tree } = await import('web-tree-sitter');
    const { parse } = Parser.prototype;
    const { delete: free } = Tree.prototype;
    const counts = { made: 0, freed: 0 };
    Parser.prototype.parse = function (...args) {
      counts.made++;
      return parse.apply(this, args);
    };
    Tree.prototype.delete = function () {
      counts.freed++;
      free.call(this);
    };
    try {
      await check('A.cs', 'class A : B\n#if X\n, C\n#endif\n{ }');
    } finally {
      Parser.prototype.parse = parse;
      Tree.prototype.delete = free;
    }
    assert.deepEqual(counts, { made: 2, freed: 2 });
  });
});
