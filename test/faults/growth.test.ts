import assert from 'node:assert/strict';
import { assertClean, bytesOnDisk, TINY, using } from './support/checkouts.ts';
import { twoBranches } from './support/growth.ts';

describe('saves and branch switches', () => {
  it('leave the index the size that it was', async () => {
    const { root, save, switchBranch } = twoBranches();
    const sizes = [];
    for (let stretch = 0; stretch < 3; stretch++) {
      await using(root, { embedder: TINY, store: 'pets' }, async (project) => {
        for (let number = 1; number <= 20; number++) {
          if (number % 10 === 0) switchBranch();
          else save(stretch * 20 + number);
          await project.index();
        }
      });
      sizes.push(bytesOnDisk(root, (name) => name.endsWith('.db')));
    }
    assert.ok(sizes[2] <= sizes[0] * 1.15, `bytes after each stretch: ${sizes}`);
    await assertClean(root);
  }).timeout(600_000);
});
