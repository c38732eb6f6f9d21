import assert from 'node:assert/strict';
import { folder } from '../support/folders.ts';
import { projects } from '../support/projects.ts';

describe("a hit's source", () => {
  const open = projects();
  const controller = (body: string) =>
    `public class DockController : ControllerBase\n{\n  // Docks.\n  [HttpGet("api/docks")]\n  public void List()\n  {\n${body}\n  }\n}\n`;
  const firstHit = async (files, query) => (await (await open(folder(files))).search({ query })).results[0];

  it('is the text of its lines, however the file was saved, and names the declaration', async () => {
    const text = controller('    Moor();');
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      const { start_line, end_line, source, symbol_line } = await firstHit(
        { 'Dock.cs': saved },
        'GET /api/docks',
      );
      assert.equal(
        source.text,
        text
          .split('\n')
          .slice(start_line - 1, end_line)
          .join('\n'),
      );
      assert.deepEqual([symbol_line, source.end_line], [5, 8]);
    }
  });

  it('is cut at a line where it is longer than any chunk', async () => {
    const { start_line, end_line, source } = await firstHit(
      { 'Dock.cs': controller('    Moor(1234567890);\n'.repeat(2000)) },
      'GET /api/docks',
    );
    assert.ok(source.end_line < end_line && source.text.endsWith('Moor(1234567890);'));
    assert.equal(source.text.split('\n').length, source.end_line - start_line + 1);
  });

  it('has the labels of its own chunk among the many of a long file', async () => {
    const action = (_, n) => `  [HttpGet("berth${n}")]\n  public void Berth${n}() { Moor("rope${n}"); }\n`;
    const text = `public class DockController : ControllerBase\n{\n${Array.from({ length: 150 }, action).join('')}}\n`;
    const project = await open(folder({ 'Dock.cs': text }));
    const payloads = await project.payloads('Dock.cs');
    const { results } = await project.search({ query: 'moor rope', top_k: 100 });
    assert.ok(new Set(results.filter(({ structured }) => !structured).map(({ title }) => title)).size > 1);
    for (const { id, title, symbol, flavor } of results) {
      const { Title, Symbol, ChunkFlavor } = payloads.find(({ ChunkId }) => ChunkId === id);
      assert.deepEqual([title, symbol, flavor], [Title, Symbol, ChunkFlavor]);
    }
  });

  it("is a page's markup, and is absent where the content is the source", async () => {
    const paragraph = '<p>A <b>tug</b>\nboat</p>';
    const page = await firstHit({ 'a.html': `<html><body>\n${paragraph}\n</body></html>` }, 'tug');
    assert.deepEqual([page.content, page.source.text], ['A tug boat', paragraph]);
    assert.equal((await firstHit({ 'a.py': 'tug = 1\n' }, 'tug')).source, undefined);
  });
});
