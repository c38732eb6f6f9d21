// Kills commands at seeded moments, and compares what the next run leaves with a clean index. Build first.
//   npx tsx bench/faults-kills.ts [KILLS] [SEED] [qdrant]
import { killAtRandom } from '../test/faults/support/kills.ts';
import { startQdrant } from '../test/qdrant/server.ts';

const [kills = '200', seed = '1', backend] = process.argv.slice(2);
const qdrant = backend === 'qdrant' ? await startQdrant() : undefined;
try {
  const killed = await killAtRandom({ kills: Number(kills), seed: Number(seed), qdrantUrl: qdrant?.url });
  console.log(`${kills} kills each ended in the index of a clean run:`, killed);
} finally {
  await qdrant?.stop();
}
