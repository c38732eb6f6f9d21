import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { KindexError } from '../../contract/errors.ts';
import { withLockSync } from '../../store/sqlite/lock.ts';
import { Seal } from '../../workspace/seal.ts';
import { makePrivateFolder } from '../../workspace/state-folder.ts';
import { POSTED_FOLDER } from '../site.ts';
import { ARCHIVE_FILE } from './archive.ts';

/**
 * Seals the folder of posted documents. One that came with a clone would choose what is uploaded, and under whose
 * name. It cannot be rebuilt as an index is, so it is refused unless the user adopts it.
 */
export function claimPostedFolder(root: string, adopt: boolean): void {
  const folder = join(root, POSTED_FOLDER);
  makePrivateFolder(root, POSTED_FOLDER);
  withLockSync(join(folder, 'open.lock'), () => {
    const seal = new Seal(root, POSTED_FOLDER);
    const origin = seal.check();
    const filled = [ARCHIVE_FILE, `${ARCHIVE_FILE}-wal`].some((name) => existsSync(join(folder, name)));
    if (origin === 'foreign' && filled && !adopt) {
      throw new KindexError(
        'failure',
        `The posted documents in ${folder} came from elsewhere, so they are not trusted. ` +
          'If they are yours, run "kindex serve --adopt" once. Otherwise remove that folder.',
      );
    }
    if (origin !== 'here') seal.write();
  });
}
