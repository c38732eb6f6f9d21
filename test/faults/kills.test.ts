import { startQdrantOrSkip } from '../qdrant/server.ts';
import { killAtRandom } from './support/kills.ts';

describe('a command that is killed at a random moment', function () {
  this.timeout(600_000);

  it('leaves what the next run makes into the index of a clean one', () =>
    killAtRandom({ kills: 4, seed: 1 }));

  it('leaves the same in Qdrant', async function () {
    const qdrant = await startQdrantOrSkip(this);
    await killAtRandom({ kills: 3, seed: 2, qdrantUrl: qdrant.url }).finally(() => qdrant.stop());
  });
});
