import assert from 'node:assert/strict';
import { assertValid, manyFiles, SHOP, useTeam } from './team.ts';

const STORES = { local: { team: { qdrantUrl: undefined } }, qdrant: {} };

describe('what both stores promise', () => {
  const team = useTeam();

  for (const [backend, chosen] of Object.entries(STORES)) {
    describe(backend, () => {
      it('answers by itself, and is valid', async () => {
        const shop = await team.published(SHOP, chosen);
        const { results, metadata } = await shop.search('weigh parcel');
        assert.equal(metadata.backend, backend);
        assert.deepEqual([results[0].path, results[0].active], ['src/shipping/parcel.py', false]);
        assert.equal((await shop.project.validate()).backends.includes('qdrant'), backend === 'qdrant');
        await assertValid(shop);
      });

      it('filters before it takes the best, however many others match', async () => {
        const shop = await team.published({ ...SHOP, ...manyFiles(250) }, chosen);
        const query = 'parcel label depot';
        assert.deepEqual(await shop.paths(query, { languages: ['python'] }), ['src/shipping/parcel.py']);
        assert.deepEqual(await shop.paths(query, { path_prefix: 'docs/' }), ['docs/returns.md']);
        assert.deepEqual(await shop.paths(`${query} path:Shipping`), ['src/shipping/parcel.py']);
        assert.deepEqual(await shop.paths(`${query} lang:md -path:notes/`), ['docs/returns.md']);
        assert.deepEqual(await shop.paths(`${query} order kind:interface`), ['src/IOrderManager.cs']);
        assert.deepEqual(await shop.paths(`${query} "a parcel"`), ['docs/returns.md']);
        assert.deepEqual(await shop.paths(`${query} repo:elsewhere`), []);
        assert.deepEqual(await shop.paths('lang:python'), ['src/shipping/parcel.py']);
      });

      it('is fresh after an edit, a move and a deletion, before and after the next run', async () => {
        const shop = await team.published(SHOP, chosen);
        shop.write({
          'src/billing/invoice.ts': 'export function issueRefund() {}\n',
          'src/shipping': null,
          'lib/parcel.py': SHOP['src/shipping/parcel.py'],
          docs: null,
        });
        for (const active of [true, false]) {
          const { results } = await shop.search('issueRefund weigh_parcel totalInvoice returns');
          const best = results.slice(0, 2).map(({ path, active }) => [path, active]);
          assert.deepEqual(best.sort(), [
            ['lib/parcel.py', active],
            ['src/billing/invoice.ts', active],
          ]);
          assert.doesNotMatch(JSON.stringify(results), /totalInvoice|returns\.md|shipping/);
          await shop.project.index();
        }
        await assertValid(shop);
      });

      it('finds unsaved text, and stores none of it', async () => {
        const shop = await team.published(SHOP, chosen);
        shop.project.setUnsaved('docs/returns.md', '# Returns\n\nAsk for a voucher.\n');
        assert.equal((await shop.paths('voucher'))[0], 'docs/returns.md');
        await shop.project.index();
        assert.ok(team.gateway.requests.every(({ body }) => !body.includes('voucher')));
      });

      it('keeps a file whose name changes only in case, and drops one that is emptied', async () => {
        const shop = await team.published(SHOP, chosen);
        shop.write({
          'docs/returns.md': null,
          'docs/Returns.md': SHOP['docs/returns.md'],
          'src/shipping/parcel.py': '',
        });
        await shop.project.index();
        assert.equal((await shop.paths('thirty days'))[0], 'docs/Returns.md');
        await assertValid(shop);
      });

      it('holds a long line that is cut inside an emoji', async () => {
        const shop = await team.published(
          { ...SHOP, 'faces.py': `faces = "${'😀'.repeat(400)}"\n\n\nlast = 1\n` },
          chosen,
        );
        assert.equal((await shop.paths('faces'))[0], 'faces.py');
        await assertValid(shop);
      });
    });
  }

  it('ranks alike in both', async () => {
    const files = { ...SHOP, ...manyFiles(40) };
    const [local, remote] = [await team.published(files, STORES.local), await team.published(files)];
    for (const query of ['parcel', 'total invoice', 'tag17x depot', 'CancelOrder']) {
      const ranking = async (shop) => (await shop.search(query)).results.map(({ id, score }) => [id, score]);
      assert.deepEqual(await ranking(remote), await ranking(local));
    }
  });
});
