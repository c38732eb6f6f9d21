import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { kindex } from '../support/cli.ts';
import { folder, write } from '../support/folders.ts';
import { projects, until } from '../support/projects.ts';
import { indexedPets, TINY } from './support/checkouts.ts';

const notes = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`n${n}.md`, `The parcel number${n} has arrived.`]),
  );

describe('a long run', () => {
  const open = projects();
  let service, texts, gate, remote;

  // `gate` sees each batch of chunks first, and may hold it back or answer with a status.
  beforeEach(async () => {
    texts = [];
    service = createServer(async (request, response) => {
      const input = [(await json(request)).input].flat();
      const chunks = input.filter((text) => /parcel|Purr|noon/.test(text));
      const status = (chunks.length > 0 && (await gate())) || 200;
      if (status === 200) texts.push(...chunks);
      const data = input.map((text, index) => ({ index, embedding: [1, text.length, 3] }));
      const body = status === 200 ? { data } : { error: { message: 'The key was revoked.' } };
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    });
    await once(service.listen(0, '127.0.0.1'), 'listening');
    remote = { embedder: 'openai:test', models: { url: `http://127.0.0.1:${service.address().port}/v1` } };
  });
  afterEach(() => service.close());

  it('leaves search on the old model until the vectors of a wider one are whole', async () => {
    const root = await indexedPets();
    let release;
    gate = () => new Promise((resolve) => (release = resolve));
    const run = (await open(root, remote)).index();
    await until(() => release);
    const searcher = await open(root, { ...remote, embedder: undefined });
    const { total, metadata } = await searcher.search({ query: 'cat' });
    assert.deepEqual([total > 0, metadata.keyword_only], [true, false]);
    gate = () => undefined;
    release();
    assert.ok((await run).embedded > 0);
    assert.equal((await (await open(root, { embedder: TINY })).index()).embedded, 0);
  });

  it('keeps what a service embedded before it failed, shows the cause, and goes on from there', async () => {
    const project = await open(folder(notes(600)), remote);
    gate = () => (texts.length > 0 ? 401 : undefined);
    await assert.rejects(project.index(), /401|key/);
    const { vectors, active } = await project.status();
    assert.match(vectors.problem, /401|key/);
    assert.equal(active.length, 600);
    const sent = texts.length;
    gate = () => undefined;
    assert.ok((await project.index()).embedded < 600, `none of ${sent} was kept`);
    assert.deepEqual((await project.status()).active, []);
  });

  it('counts forwards in each phase, within its total, and ends idle', async () => {
    const seen = [];
    await (
      await open(folder(notes(300)), { embedder: TINY }, { onProgress: (step) => seen.push(step) })
    ).index();
    for (const phase of ['reading', 'linking', 'embedding']) {
      const steps = seen.filter((step) => step.phase === phase);
      assert.ok(steps.length > 0, phase);
      steps.forEach(({ done, total }, at) => {
        assert.ok(
          total === 300 && done <= total && done >= (steps[at - 1]?.done ?? 0),
          JSON.stringify(steps),
        );
      });
    }
    assert.equal(seen.at(-1).phase, 'idle');
  });

  it('goes back to showing a slow model once a save has been read', async () => {
    const root = folder(notes(1));
    const phases = [];
    const project = await open(root, remote, { onProgress: ({ phase }) => phases.push(phase) });
    let release;
    gate = () => new Promise((resolve) => (release = resolve));
    const run = project.index();
    await until(() => release);
    write(root, { 'new.md': 'A heron.' });
    project.hint(['new.md']);
    await project.search({ query: 'heron', dense_weight: 0 });
    const shown = phases.slice(-3);
    release();
    await run;
    assert.deepEqual(shown, ['reading', 'linking', 'embedding']);
  });

  it('does not say "done" when nothing was indexed', async () => {
    const root = folder({ '.gitignore': '*', 'a.md': 'Text.' });
    const { stdout } = await kindex(['index', '--root', root, '--embedder', 'none']);
    assert.match(stdout, /^No file was indexed\. "kindex status" lists/);
  });
});
