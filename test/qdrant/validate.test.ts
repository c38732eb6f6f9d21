import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Database } from '../../src/store/sqlite/database.ts';
import { startGateway } from './gateway.ts';
import { assertValid, SHOP, useTeam } from './team.ts';

describe('validate', () => {
  const team = useTeam();
  const change = ({ root }, sql) => {
    const database = new Database(join(root, '.nuvos/index/index.db'));
    database.exec(sql);
    database.close();
  };

  it('names each chunk that Qdrant has lost, changed or gained', async () => {
    const shop = await team.published();
    const [lost, edited, moved, copied] = await team.points();
    const dense = Object.keys(moved.vector).find((name) => name !== 'keywords');
    await team.ask('POST', '/points/delete?wait=true', { filter: { must: [{ has_id: [lost.id] }] } });
    await team.ask('POST', '/points/payload?wait=true', { points: [edited.id], payload: { Priority: 9 } });
    const points = [
      { ...moved, vector: { ...moved.vector, [dense]: moved.vector[dense].toReversed() } },
      { ...copied, id: randomUUID() },
    ];
    await team.ask('PUT', '/points?wait=true', { points });

    const { valid, problems } = await shop.project.validate();
    const said = ({ payload }) => problems.find(({ chunk_id }) => chunk_id === payload.ChunkId).message;
    assert.deepEqual([valid, problems.length], [false, 4]);
    assert.match(said(lost), /not in Qdrant/);
    assert.match(said(edited), /differ in Priority/);
    assert.match(said(moved), /vector in Qdrant is not/);
    assert.match(said(copied), /not in the index/);

    await shop.project.index({ force: true });
    await assertValid(shop);
  });

  it('names a chunk that breaks the contract, or that the search index has wrong', async () => {
    const shop = await team.published(SHOP, { team: { qdrantUrl: undefined } });
    const fileOf = (path) => `(SELECT id FROM files WHERE path = '${path}')`;
    change(shop, `UPDATE files SET indexedUtc = 'yesterday' WHERE path = 'docs/returns.md'`);
    change(
      shop,
      `UPDATE keywords SET terms = zeroblob(length(terms)) WHERE file = ${fileOf('src/shipping/parcel.py')}`,
    );
    change(shop, `UPDATE sources SET analysis = '{' WHERE file = ${fileOf('src/billing/invoice.ts')}`);

    const [contract, unreadable, keywords, ...others] = (await shop.project.validate()).problems;
    assert.match(
      `${contract.backend} ${contract.chunk_id} ${contract.message}`,
      /^export \w{16} .*IndexedUtc/,
    );
    assert.match(`${unreadable.path} ${unreadable.message}`, /invoice\.ts .*cannot be read/);
    assert.match(`${keywords.backend} ${keywords.chunk_id} ${keywords.message}`, /^sqlite \w{16} .*terms/);
    assert.deepEqual(others, []);
  });

  it('does not call a missing index valid', async () => {
    await assert.rejects((await team.checkout()).project.validate(), /no index yet/);
  });
});

describe('facets', () => {
  const team = useTeam();
  const CODE = { 'a.py': 'a = 1\n', 'b.py': 'b = 2\n' };
  const PATH = [
    { key: 'Kind', value: 'SourceCode' },
    { key: 'SubKind', value: 'Other' },
    { key: 'ChunkFlavor', value: 'Raw' },
  ];

  it('counts each path, parents first', async () => {
    const { project } = await team.published(CODE, { team: { qdrantUrl: undefined } });
    const entry = (depth) => ({
      org_id: 'local',
      project_id: 'shop',
      facets: PATH.slice(0, depth),
      count: 2,
    });
    assert.deepEqual(await project.facets(), [1, 2, 3].map(entry));
  });

  it('go to the registry once each, and again after it has failed', async () => {
    const registry = await startGateway(team.gateway.url);
    try {
      registry.fault = () => ({ status: 500 });
      const files = { ...CODE, '.nuvos/kindex.json': '{ "orgId": "acme" }' };
      const shop = await team.published(files, {
        team: { qdrantUrl: undefined, registryUrl: `${registry.url}/facets` },
      });
      assert.match(shop.warnings.join(), /registry.*answered 500/);

      registry.fault = () => ({ status: 204 });
      await shop.project.index();
      await shop.project.index();
      const entry = (depth) => ({
        OrgId: 'acme',
        ProjectId: 'shop',
        ComponentName: 'ServerCodeIndexer',
        Facets: PATH.slice(0, depth).map(({ key, value }) => ({ Key: key, Value: value })),
      });
      assert.equal(registry.requests.length, 2);
      assert.deepEqual(JSON.parse(registry.requests[1].body), [1, 2, 3].map(entry));
    } finally {
      await registry.stop();
    }
  });
});
