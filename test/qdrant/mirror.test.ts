import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lookUpModel, TOKENIZER } from '../embedding/tiny-models.ts';
import { folder } from '../support/folders.ts';
import { exported, until } from '../support/projects.ts';
import { isUpsert } from './gateway.ts';
import { assertValid, manyFiles, SHOP, useTeam } from './team.ts';

const IMPLEMENTATION = {
  'src/OrderManager.cs':
    'public class OrderManager : IOrderManager\n{\n    public Task CancelOrder(string id) => null;\n}\n',
};

describe('the mirror in Qdrant', () => {
  const team = useTeam();
  const uploadedPaths = () =>
    team.gateway.requests
      .filter(isUpsert)
      .flatMap(({ body }) => JSON.parse(body).points.map(({ payload }) => payload.RelativePath));
  const forgetTraffic = () => (team.gateway.requests.length = team.embedded.length = 0);

  it('holds exactly the exported payloads, each with keywords and a vector', async () => {
    const { project } = await team.published();
    const expected = new Map((await exported(project)).map((payload) => [payload.PointId, payload]));
    const points = await team.points();
    assert.deepEqual(new Map(points.map(({ id, payload }) => [id, payload])), expected);
    assert.ok(
      points.every(({ vector }) => /^dense-\w+-64,keywords$/.test(Object.keys(vector).sort().join())),
    );
  });

  it('uploads only the file that changed, and nothing after a restart', async () => {
    const shop = await team.published();
    forgetTraffic();
    shop.write({ 'docs/returns.md': '# Returns\n\nNone.\n' });
    await shop.project.index();
    await team.published({}, { root: shop.root });
    assert.deepEqual(uploadedPaths(), ['docs/returns.md']);
    await assertValid(shop);
  });

  it('follows a save while watching', async () => {
    const shop = await team.published(SHOP, { inThread: false });
    shop.project.watch();
    shop.write({ 'docs/new.md': 'Gift wrapping is free.\n' });
    await until(async () => (await team.storedPaths()).includes('docs/new.md'));
  });

  it('calls no model for a change of reverse links alone', async () => {
    const shop = await team.published();
    forgetTraffic();
    shop.write(IMPLEMENTATION);
    await shop.project.index();
    const described = (await team.points()).find(({ payload }) => payload.Interface);
    assert.match(described.payload.Text, /\bOrderManager\b/);
    assert.deepEqual(
      team.embedded.filter((text) => text.startsWith('IOrderManager')),
      [],
    );
    await assertValid(shop);
  });

  describe('when Qdrant is away', () => {
    it('keeps searching, says so, and catches up', async () => {
      await team.gateway.stop();
      const shop = await team.checkout();
      await assert.rejects(shop.project.index(), /did not answer.*local index is up to date/);
      assert.equal((await shop.paths('weigh parcel'))[0], 'src/shipping/parcel.py');
      const { qdrant, active } = await shop.project.status();
      assert.deepEqual([qdrant.pending, active.length], [4, 4]);

      await team.gateway.start();
      assert.equal((await shop.project.index()).embedded, 0);
      assert.deepEqual((await shop.project.status()).active, []);
      await assertValid(shop);

      await team.gateway.stop();
      const { results, metadata } = await shop.search('weigh parcel');
      assert.deepEqual(
        [results[0].path, metadata.backend, metadata.qdrant_away],
        ['src/shipping/parcel.py', 'local', true],
      );
      assert.match(metadata.notices.join(), /local index answered/);
      shop.write({ docs: null });
      await assert.rejects(shop.project.index());
      await team.gateway.start();
      await shop.project.index();
      await assertValid(shop);
    });

    it('waits through a restart in the middle of an upload', async () => {
      const shop = await team.checkout(manyFiles(450), { team: { patienceSeconds: 60 } });
      team.gateway.fault = (request) => {
        if (!isUpsert(request) || uploadedPaths().length < 300) return undefined;
        team.gateway.fault = undefined;
        team.gateway
          .stop()
          .then(() => sleep(500))
          .then(team.gateway.start);
        return 'hang';
      };
      await shop.project.index();
      assert.match(shop.warnings.join(), /Trying again/);
      await assertValid(shop);
    });

    it('keeps the progress of an upload that failed', async () => {
      const shop = await team.checkout(manyFiles(450));
      team.gateway.fault = (request) =>
        isUpsert(request) && uploadedPaths().length > 400 ? { status: 503 } : undefined;
      await assert.rejects(shop.project.index(), /answered 503/);
      assert.equal((await shop.project.connections())[0].chunks, 400);
      team.gateway.fault = undefined;
      forgetTraffic();
      await shop.project.index();
      assert.equal(uploadedPaths().length, 50);
    });

    it('ends up valid whichever request of a run fails, and never lacks a document meanwhile', async () => {
      const shop = await team.published();
      for (let failing = 1, failed = true; failed; failing++) {
        shop.write({ 'docs/returns.md': `Version ${failing}.\n` });
        forgetTraffic();
        team.gateway.fault = () => (team.gateway.requests.length === failing ? { status: 500 } : undefined);
        failed = await shop.project.index().then(
          () => false,
          () => true,
        );
        team.gateway.fault = undefined;
        assert.deepEqual(await team.storedPaths(), Object.keys(SHOP).sort());
        await shop.project.index();
        await assertValid(shop);
      }
    });

    it('waits as long as a 429 asks', async () => {
      const shop = await team.checkout(SHOP, { team: { patienceSeconds: 60 } });
      const times = [];
      team.gateway.fault = (request) =>
        isUpsert(request) && times.push(performance.now()) === 1
          ? { status: 429, headers: { 'retry-after': '1' } }
          : undefined;
      await shop.project.index();
      assert.ok(times[1] - times[0] >= 1000);
    });

    it('clears nothing for a wrong key', async () => {
      const shop = await team.published();
      const before = await team.points();
      team.gateway.fault = () => ({ status: 403 });
      await assert.rejects(shop.project.index(), /API key/);
      assert.equal((await shop.paths('weigh parcel'))[0], 'src/shipping/parcel.py');
      assert.deepEqual(await team.points(), before);
    });
  });

  describe('when Qdrant has lost points', () => {
    it('notices a wiped collection, and refills it without the model', async () => {
      const shop = await team.published();
      await team.wipe();
      const other = await team.published(
        { 'a.md': 'Another repository.\n' },
        { origin: 'https://example.com/other' },
      );
      const { results, metadata } = await shop.search('weigh parcel');
      assert.deepEqual([results[0].path, metadata.backend], ['src/shipping/parcel.py', 'local']);
      assert.equal((await shop.project.index()).embedded, 0);
      await assertValid(shop);
      await assertValid(other);
    });

    it('refills one that is wiped in the middle of a run', async () => {
      const shop = await team.checkout(manyFiles(250));
      team.gateway.fault = async (request) => {
        if (isUpsert(request) && uploadedPaths().length === 250) await team.wipe();
      };
      await shop.project.index();
      await assertValid(shop);
    });

    it('sends again only the file that lost one', async () => {
      const shop = await team.published();
      const filter = { must: [{ key: 'Language', match: { value: 'python' } }] };
      await team.ask('POST', '/points/delete?wait=true', { filter });
      forgetTraffic();
      await shop.project.index();
      assert.deepEqual(uploadedPaths(), ['src/shipping/parcel.py']);
    });

    it('notices an older snapshot that has as many points', async () => {
      const shop = await team.published();
      const snapshot = await team.points();
      shop.write({ 'docs/returns.md': '# Returns\n\nNone.\n' });
      await shop.project.index();
      await team.ask('POST', '/points/delete?wait=true', { filter: { must: [] } });
      await team.ask('PUT', '/points?wait=true', { points: snapshot });
      await shop.project.index();
      await assertValid(shop);
    });
  });

  it('removes what was deleted while the local index was gone', async () => {
    const shop = await team.published();
    await shop.project.close();
    rmSync(join(shop.root, '.nuvos'), { recursive: true });
    await assertValid(await team.published({ docs: null }, { root: shop.root }));
    assert.ok(!(await team.storedPaths()).includes('docs/returns.md'));
  });

  it('lets neither of two checkouts damage the other, even a copy with another model', async () => {
    const first = await team.published();
    const root = `${first.root}-copy`;
    cpSync(first.root, root, { recursive: true });
    const second = await team.published(
      { docs: null, 'src/billing/invoice.ts': 'const voucher = 1;\n' },
      { root, embedder: 'openai:words-32' },
    );
    await assertValid(first);
    await assertValid(second);
    assert.match((await first.search('invoice voucher lang:ts')).results[0].content, /totalInvoice/);
    assert.match((await second.search('invoice voucher lang:ts')).results[0].content, /voucher/);
  });

  it('uploads the vectors of a new model, of another width', async () => {
    const { root } = await team.published(SHOP, { embedder: 'none' });
    for (const width of [64, 16]) {
      const shop = await team.published({}, { root, embedder: `openai:words-${width}` });
      assert.ok(
        (await team.points()).every(({ vector }) =>
          Object.values(vector).some(({ length }) => length === width),
        ),
      );
      await assertValid(shop);
    }
  });

  it('says so where an older Qdrant cannot take a second model, and uploads the rest', async () => {
    team.gateway.fault = ({ path }) =>
      path === '/' ? { status: 200, body: { title: 'qdrant', version: '1.15.0' } } : undefined;
    await team.published();
    const shop = await team.published(SHOP, { embedder: 'openai:words-32' });
    assert.match(shop.warnings.join(), /only Qdrant 1\.18 or later/);
    assert.equal((await shop.search('weigh parcel')).metadata.backend, 'qdrant');
    await assertValid(shop);
  });

  it('adds the vectors of a SPLADE model, and asks Qdrant by them', async () => {
    const none = [-1, -1, -1, -1, -1, -1];
    const pets = [-1, -1, -1, 2, 2, -1];
    const model = folder({
      'model.onnx': lookUpModel('logits', [none, none, none, pets, pets, none]),
      'tokenizer.json': TOKENIZER,
    });
    const { root } = await team.published({ 'a.md': 'A cat sleeps.\n', 'b.md': 'Nothing it knows.\n' });
    const shop = await team.published({}, { root, models: { sparse: `onnx:${model}` } });
    const { vector } = (await team.points()).find(({ payload }) => payload.RelativePath === 'a.md');
    const space = Object.keys(vector).find((name) => name.startsWith('sparse-'));
    assert.deepEqual(vector[space].indices, [3, 4]);

    forgetTraffic();
    await shop.project.index();
    assert.deepEqual(uploadedPaths(), []);
    await shop.search('dog');
    const { searches } = JSON.parse(team.gateway.requests.at(-1).body);
    assert.deepEqual(searches.find(({ using }) => using === space).query.indices, [3, 4]);
  });

  describe('for a pipeline', () => {
    it('embeds only what the collection lacks, and removes what was deleted', async () => {
      await team.published({ ...SHOP, 'old.md': 'Obsolete.\n' }, { connection: 'main' });
      forgetTraffic();
      const clone = await team.published({ ...SHOP, ...IMPLEMENTATION }, { connection: 'main' });
      assert.ok(team.embedded.length > 0);
      assert.deepEqual(
        team.embedded.filter((text) => !/\bOrderManager\b|=> null/.test(text)),
        [],
      );
      assert.deepEqual(await team.storedPaths(), Object.keys({ ...SHOP, ...IMPLEMENTATION }).sort());
      await assertValid(clone);
    });

    it('leaves alone another repository that publishes under the same name', async () => {
      const other = await team.published(
        { 'a.md': 'Another.\n' },
        { connection: 'main', origin: 'https://example.com/other' },
      );
      const shop = await team.published(SHOP, { connection: 'main' });
      await assertValid(other);
      await shop.project.withdraw();
      assert.deepEqual(await team.storedPaths(), ['a.md']);
    });
  });

  for (const embedder of ['openai:words-64', 'default']) {
    it(`sends no secret, nor a vector made from one, with ${embedder}`, async () => {
      const withSecret = (secret) => ({
        'db.cs': `/// <summary>Uses ${secret}.</summary>\nclass Db { const string Password = "${secret}"; }\n`,
      });
      const vectors = [];
      for (const secret of ['hunter2hunter2', 'tr0ub4dor-horse']) {
        const shop = await team.published(withSecret(secret), { embedder });
        const [{ payload, vector }] = await team.points();
        assert.deepEqual([payload.Redacted, payload.CharStart], [true, undefined]);
        assert.match((await shop.search('Db password')).results[0].content, new RegExp(secret));
        assert.ok(team.gateway.requests.every(({ body }) => !body.includes(secret)));
        await assertValid(shop);
        vectors.push(embedder === 'default' ? vector : vector.keywords);
        await team.wipe();
      }
      assert.deepEqual(vectors[0], vectors[1]);
    });
  }
});
