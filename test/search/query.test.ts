import assert from 'node:assert/strict';
import fc from 'fast-check';
import { KindexError } from '../../src/contract/errors.ts';
import { admitsFile, parseQuery } from '../../src/search/index.ts';

describe('parseQuery', () => {
  it('takes filters and phrases out of the text', () => {
    assert.deepEqual(
      parseQuery('save kind:manager lang:cs -path:test/ repo:Acme "not found" -"to do" device'),
      {
        text: 'save not found device',
        phrases: [
          { text: 'not found', negated: false },
          { text: 'to do', negated: true },
        ],
        conditions: [
          { field: 'path', values: ['test/'], negated: true },
          { field: 'kind', values: ['Manager'], negated: false },
          { field: 'lang', values: ['csharp'], negated: false },
          { field: 'repo', values: ['acme'], negated: false },
        ],
        isCode: false,
      },
    );
  });

  it('gathers the values of one filter as alternatives', () => {
    const [{ values }] = parseQuery('KIND:model,service kind:manager x').conditions;
    assert.deepEqual(values, ['Model', 'Service', 'Manager']);
  });

  it('reads a quoted value, and curly quotation marks', () => {
    const query = parseQuery('path:"My Docs/a,b" “two words”');
    assert.deepEqual(query.conditions[0].values, ['my docs/a,b']);
    assert.equal(query.phrases[0].text, 'two words');
  });

  for (const text of [
    'path::join',
    'https://host/a',
    'log("a b")',
    'a -b --force',
    'constructor:x',
    '"half typed',
  ]) {
    it(`leaves ${text} as words`, () => {
      assert.deepEqual(parseQuery(text), { text, phrases: [], conditions: [], isCode: false });
    });
  }

  it('ignores a filter that has no value yet', () => {
    assert.deepEqual(parseQuery('save kind:'), parseQuery('save'));
  });

  it('finds no operators in several lines of code', () => {
    const code = 'const a = {\n kind:unknown, b: "c" }';
    assert.deepEqual(parseQuery(code), { text: code, phrases: [], conditions: [], isCode: true });
  });

  it('names an unknown SubKind or language', () => {
    assert.throws(() => parseQuery('kind:boss'), { kind: 'usage', message: /"boss".*Manager/ });
    assert.throws(() => parseQuery('x', { languages: ['klingon'] }), { kind: 'usage', message: /klingon/ });
  });

  it('fails only with a usage error', () => {
    const piece = fc.constantFrom(
      '"',
      '-',
      ' ',
      ':',
      ',',
      '*',
      '\\',
      '(',
      'path:',
      'kind:',
      'repo:',
      'a',
      '\ud83d',
    );
    const property = fc.property(fc.string({ unit: piece, maxLength: 20 }), (typed) => {
      try {
        return typeof parseQuery(typed).text === 'string';
      } catch (error) {
        return error instanceof KindexError && error.kind === 'usage';
      }
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});

describe('path filters', () => {
  const admits = (typed, path, filter?) =>
    admitsFile(parseQuery(typed, filter).conditions, { path, repoUrl: '', subKind: 'Other', chunks: [] });

  for (const [typed, inside, outside] of [
    [
      'path:test/',
      ['test/a.cs', 'src/Test/a.cs', 'App.Test/a.cs', 'UnitTest/a.cs'],
      ['latest/a.cs', 'test.cs'],
    ],
    ['path:manager', ['DeviceManager.cs', 'Managers/a.cs', 'DBManager.cs'], ['a.cs']],
    ['path:./src', ['src/a.cs'], ['lib/src/a.cs']],
    ['path:src\\api', ['src/api/a.cs'], ['src/a.cs']],
    ['path:*.cs', ['a/b.cs'], ['a/b.css', 'a/b.csproj']],
    ['path:src/**/*.ts', ['src/a.ts', 'src/a/b.ts'], ['lib/a.ts']],
    ['path:src/*', ['src/a.ts'], ['lib/a.ts']],
    ['path:cafe\u0301', ['café/a.cs'], ['cafe/a.cs']],
  ]) {
    it(typed, () => {
      assert.deepEqual(
        [...inside, ...outside].filter((path) => admits(typed, path)),
        inside,
      );
      assert.deepEqual(
        [...inside, ...outside].filter((path) => admits(`-${typed}`, path)),
        outside,
      );
    });
  }

  it("takes the request's prefix from the root", () => {
    const paths = ['src/a.cs', 'lib/src/a.cs'];
    for (const path_prefix of ['src', './src/', '/src', 'src\\']) {
      assert.deepEqual(
        paths.filter((path) => admits('x', path, { path_prefix })),
        ['src/a.cs'],
      );
    }
  });
});
