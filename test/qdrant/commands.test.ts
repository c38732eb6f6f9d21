import assert from 'node:assert/strict';
import { kindex, kindexJson } from '../support/cli.ts';
import { folder, repository } from '../support/folders.ts';
import { SHOP, useTeam } from './team.ts';

describe("the team's commands", () => {
  const team = useTeam();
  const environment = () => ({
    env: {
      KINDEX_QDRANT_URL: team.gateway.url,
      KINDEX_QDRANT_PATIENCE: '1',
      KINDEX_STORE: team.store,
      KINDEX_EMBEDDER: 'none',
    },
  });
  const run = (root, ...args) => kindex([...args, '--root', root], environment());

  it('publish a branch, search it from elsewhere, validate it and remove it', async () => {
    const pipeline = repository(folder(SHOP), 'git@example.com:acme/shop.git');
    await kindexJson(pipeline, ['index', '--connection', 'main'], environment());
    assert.match((await run(pipeline, 'validate', '--connection', 'main')).stdout, /^Valid: .* and Qdrant/);
    assert.match((await run(pipeline, 'facets')).stdout, /^local\/shop\n[^]*\d {4}Interface\n/);

    const reader = folder({ 'a.md': 'Nothing.\n' }, 'notes');
    const found = await run(reader, 'search', 'weigh_parcel', '--read-only');
    assert.match(found.stdout, /^src\/shipping\/parcel\.py.*acme\/shop from main/);
    assert.match(
      (await run(reader, 'connections')).stdout,
      /^main {2}https:\/\/example\.com\/acme\/shop .* chunks\n$/,
    );

    const [{ payload }] = await team.points();
    assert.equal((await run(reader, 'connections', '--remove', 'main')).code, 0);
    const invalid = await run(pipeline, 'validate', '--connection', 'main');
    assert.equal(invalid.code, 1);
    assert.ok(invalid.stdout.includes(`${payload.ChunkId}  ${payload.RelativePath}  It is not in Qdrant.`));
  });

  it('fail with 1 when Qdrant stays away, after the local index is committed', async () => {
    const root = folder(SHOP);
    await team.gateway.stop();
    const { code, stderr } = await run(root, 'index');
    assert.deepEqual([code, /error: Qdrant at .* did not answer/.test(stderr)], [1, true]);
    const { files, qdrant } = await kindexJson(root, ['status'], environment());
    assert.deepEqual([files, qdrant.pending], [4, 4]);
  });
});
