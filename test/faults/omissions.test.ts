import assert from 'node:assert/strict';
import { folder } from '../support/folders.ts';
import { exported, projects } from '../support/projects.ts';

describe('code that other chunkers drop', () => {
  const open = projects();

  it('is found: short documented properties, both branches of #if, and an attributed primary constructor', async () => {
    const numbers = Array.from({ length: 300 }, (_, n) => n);
    const text = [
      'public class Shelf([FromKeyedServices("main")] IStock stock) {',
      ...numbers.map((n) => `    /// <summary>Slot ${n}.</summary>\n    public int P${n} { get; set; }`),
      '#if DEBUG\n    void Trace() {}\n#else\n    void Quiet() {}\n#endif\n}',
    ].join('\n');
    const project = await open(folder({ 'Shelf.cs': text }));
    await project.index();
    const payloads = await exported(project);
    const stored = payloads.map(({ Text }) => Text).join('\n');
    const symbols = payloads.flatMap(({ Symbols }) => Symbols ?? []);
    assert.deepEqual(
      text.split('\n').filter((line) => /\w/.test(line) && !stored.includes(line.trim())),
      [],
    );
    assert.deepEqual(
      ['Shelf', 'Trace', 'Quiet', 'P0', 'P299'].filter((name) => !symbols.includes(name)),
      [],
    );
  });
});
