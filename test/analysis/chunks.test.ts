import assert from 'node:assert/strict';
import { check, lines } from './check.ts';

const statements = (count) =>
  lines(count, (n) => `        total += Price(items[${n}], "line ${n}");${n % 6 === 5 ? '\n' : ''}`);

describe('chunks', () => {
  it('splits a long method at blank lines, into numbered overflow parts of that method alone', async () => {
    const { chunks } = await check(
      'A.cs',
      `class A\n{\n    void Long()\n    {\n${statements(200)}\n    }\n    void Next() { }\n}`,
    );
    const parts = chunks.filter(({ declaration }) => declaration.name === 'Long');
    assert.ok(parts.length > 3);
    assert.deepEqual(
      parts.map(({ overflow }) => overflow),
      parts.map((_, index) => index || undefined),
    );
    assert.deepEqual(parts.map(({ symbols }) => symbols).flat(), ['Long']);
    for (const { text } of parts.slice(1)) assert.equal(Number(/\d+/.exec(text)[0]) % 6, 0);
    assert.equal(chunks.at(-1).text, '    void Next() { }');
  });

  it('keeps the signature in the first part, however long the comment above it', async () => {
    const comment = lines(80, (n) => `// Remark number ${n} about the function below.`);
    const { chunks } = await check('a.ts', `${comment}\nfunction pay() {\n${statements(60)}\n}`);
    assert.match(chunks[0].text, /^\/\/ Remark number 0.*function pay\(\)/s);
  });

  it('never parts a property from its comment', async () => {
    const properties = lines(
      150,
      (n) => `    /// <summary>Number ${n}.</summary>\n    [Required]\n    public int P${n} { get; set; }`,
    );
    const { chunks } = await check('A.cs', `class A\n{\n${properties}\n}`);
    assert.ok(chunks.length > 3);
    for (const { text } of chunks.slice(1)) assert.match(text, /^ {4}\/\/\/ <summary>/);
    assert.equal(chunks.flatMap(({ symbols }) => symbols).length, 151);
  });

  it('lists at most 100 symbols', async () => {
    const { chunks } = await check('A.cs', `enum A { ${lines(150, (n) => `V${n},`)} }`);
    assert.deepEqual(
      chunks.map(({ symbols }) => symbols.length),
      [100],
    );
  });

  it('finds a method whose signature differs between the branches of an #if', async () => {
    const text =
      'class A\n{\n#if NEW\n  void Run(Span<int> x)\n#else\n  void Run(int[] x)\n#endif\n  { }\n  void Stop() { }\n}\n#region\n#endregion';
    assert.deepEqual((await check('A.cs', text)).names, ['A', 'Run', 'Stop']);
  });

  it('gives no chunk for a file without words', async () => {
    for (const text of ['', '\n\n', '{}\n']) assert.deepEqual((await check('a.json', text)).chunks, []);
  });

  describe('long lines', () => {
    it('parses all of a line of code, and keeps 500 characters of it', async () => {
      const line = `[Note("${'word '.repeat(200)}")] class Late { }`;
      const [chunk] = (await check('A.cs', line)).chunks;
      assert.deepEqual([chunk.text, chunk.exact, chunk.symbols], [line.slice(0, 500), false, ['Late']]);
    });

    it('does not cut a character in half', async () => {
      const [{ text }] = (await check('a.js', `//a${'😀'.repeat(400)}`)).chunks;
      assert.ok(text.isWellFormed());
    });

    it('splits a long paragraph between sentences, and loses none of it', async () => {
      const paragraph = lines(2000, (n) => `Sentence ${n} is about carts. `)
        .replaceAll('\n', '')
        .trim();
      const { chunks } = await check('a.md', paragraph);
      assert.equal(chunks.map(({ text }) => text).join(''), paragraph);
      assert.ok(chunks.every(({ text, exact }) => exact && text.startsWith('Sentence')));
    });

    it('keeps all of a paragraph that is written without spaces', async () => {
      const paragraph = '购物车里有商品'.repeat(6000);
      assert.equal((await check('a.txt', paragraph)).chunks.map(({ text }) => text).join(''), paragraph);
    });

    it('cuts only the unbroken run in prose', async () => {
      const { chunks } = await check('a.md', `Before ${'A'.repeat(90_000)} after.`);
      assert.deepEqual(
        chunks.map(({ text }) => text),
        [`Before ${'A'.repeat(500)} after.`],
      );
    });
  });
});
