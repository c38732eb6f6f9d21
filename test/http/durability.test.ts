import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { checkExposure } from '../../src/http/guards.ts';
import { lookUpModel, TOKENIZER } from '../embedding/tiny-models.ts';
import { useTeam } from '../qdrant/team.ts';
import { folder, write } from '../support/folders.ts';
import { until } from '../support/projects.ts';
import { servers } from './server.ts';

describe('kindex serve', () => {
  const serve = servers();

  it('needs a token on any address but loopback', () => {
    for (const host of ['127.0.0.1', '::1', 'localhost']) checkExposure({ host });
    for (const host of ['0.0.0.0', '::', '', 'build.example']) {
      assert.throws(() => checkExposure({ host }), /KINDEX_SERVE_TOKEN/);
      checkExposure({ host, token: 'a-long-enough-secret' });
    }
    assert.throws(() => checkExposure({ host: '::', token: 'short' }), /16/);
  });

  it('keeps documents through a kill, and through the loss of their index', async () => {
    const root = folder();
    const first = await serve(root);
    await first.as('me').post({ 'a.md': 'A parcel.' });
    await first.stop('SIGKILL');
    write(root, { '.nuvos/index': null, '.nuvos/posted/indexes': null });
    assert.deepEqual(await (await serve(root)).as('me').found('parcel'), ['me a.md']);
  });

  it('refuses documents that another user stored, until they are adopted', async () => {
    const [theirs, home, root] = [folder(), folder(), folder()];
    const first = await serve(theirs, undefined, { HOME: home, XDG_DATA_HOME: home, LOCALAPPDATA: home });
    await first.as('main').post({ 'a.md': 'A parcel.' });
    await first.stop();
    cpSync(theirs, root, { recursive: true });

    await assert.rejects(serve(root), /came from elsewhere.*--adopt/);
    await (await serve(root, ['--embedder', 'none', '--adopt'])).stop();
    assert.deepEqual(await (await serve(root)).as('main').found('parcel'), ['main a.md']);
  });

  it('loses nothing with many clients at once, and holds a bounded number of files open', async () => {
    const server = await serve(folder());
    const clients = Array.from({ length: 120 }, (_, n) => `client${n}`);
    const work = async (id) => {
      for (const me of [server.as(id), server.as('shared')]) {
        await me.post({ [`${id}.md`]: `parcel ${id}x` });
        assert.equal((await me.found(`"${id}x"`)).length, 1);
      }
    };
    await Promise.all(clients.map(work));
    assert.equal((await server.as().found('parcel', { top_k: 1000 })).length, 240);
    // An index that is open for writing and reading takes ten files, and a closed one gives them up a little later.
    const descriptors = `/proc/${server.pid}/fd`;
    if (existsSync(descriptors)) await until(() => readdirSync(descriptors).length < 1000);
  });

  describe('with Qdrant and models', () => {
    const team = useTeam();
    const serveTeam = (root, ...args) =>
      serve(root, ['--embedder', 'openai:words-64', '--qdrant', team.gateway.url, ...args], {
        KINDEX_MODEL_URL: team.serviceUrl,
      });

    it("uploads posted documents, searches teammates' too, and deletes only its own", async () => {
      const teammate = await team.published({ 'theirs.md': 'Their parcel.' });
      const server = await serveTeam(folder());
      await server.ok('POST', '/v1/stores', { name: team.store });
      const me = server.as('me', team.store);
      assert.equal((await me.post({ 'a.md': 'My parcel.', 'b.md': 'A depot.' })).embedded, 2);
      assert.deepEqual(await team.storedPaths(), ['a.md', 'b.md', 'theirs.md']);
      await me.at('DELETE', 'index', { paths: ['b.md'] });
      assert.deepEqual(await team.storedPaths(), ['a.md', 'theirs.md']);

      const theirs = `${await teammate.id()} theirs.md`;
      assert.deepEqual((await server.as('*', team.store).found('parcel')).sort(), [theirs, 'me a.md']);
      assert.deepEqual(await server.as(await teammate.id(), team.store).found('parcel'), [theirs]);
      assert.deepEqual(await server.as('nobody', team.store).found('parcel'), []);
      await server.ok('DELETE', `/v1/stores/${team.store}`);
      assert.deepEqual(await team.storedPaths(), ['theirs.md']);
    });

    it('weighs meaning and reranks as a request says, and embeds nothing for a store of keywords', async () => {
      const model = lookUpModel('logits', [[0], [0], [0], [1], [10], [100]], { summed: true });
      const reranker = `onnx:${folder({ 'model.onnx': model, 'tokenizer.json': TOKENIZER })}`;
      const server = await serveTeam(folder(), '--read-only', '--reranker', reranker);
      const me = server.as('me');
      await me.post({ 'a.md': 'cat cat', 'b.md': 'a cat and a dog' });
      const plain = await me.search('cat', { enable_reranking: false });
      assert.deepEqual([plain.results[0].path, plain.results[0].dense_rank], ['a.md', 1]);
      assert.equal((await me.search('cat', { dense_weight: 0 })).metadata.keyword_only, true);
      assert.deepEqual(await me.found('cat', { enable_reranking: true }), ['me b.md', 'me a.md']);
      assert.equal((await me.search('cat', { rerank_top_k: 1 })).metadata.candidates_reranked, 1);

      await server.ok('POST', '/v1/stores', { name: 'words', config: { embed_model: 'none' } });
      assert.equal((await server.as('me', 'words').post({ 'c.md': 'a bird' })).embedded, 0);
    });
  });
});
