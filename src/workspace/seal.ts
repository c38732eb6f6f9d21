import { randomBytes } from 'node:crypto';
import { lstatSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { sha256 } from '../contract/ids.ts';
import { readGitFile } from './decode.ts';
import { committedUnder } from './git.ts';

const NAME = 'seal';
const VERSION = 1;

/**
 * Tells a folder that Kindex filled from one that came with a clone, a pull or an archive. The seal has two
 * proofs that a stranger cannot make: one of the folder's place on this disk, which a move keeps, and one of
 * the user's own key, which a copy keeps. Both cover what git tracks there, so a pull that plants a file
 * breaks them.
 */
export class Seal {
  private readonly folder: string;
  private readonly committed: string;

  constructor(root: string, folder: string) {
    this.folder = join(root, folder);
    this.committed = committedUnder(root, folder);
  }

  check(): 'here' | 'copied' | 'foreign' {
    const [, place, user] = readGitFile(join(this.folder, NAME)).split('\n');
    if (place === this.proofOfPlace()) return 'here';
    const key = readKey();
    return key && user === this.proofOf(key) ? 'copied' : 'foreign';
  }

  /** The caller holds the folder's lock. */
  write(): void {
    const key = readKey() ?? makeKey();
    const file = join(this.folder, NAME);
    const lines = [VERSION, this.proofOfPlace(), key ? this.proofOf(key) : ''];
    writeFileSync(`${file}.tmp`, `${lines.join('\n')}\n`, { flush: true });
    renameSync(`${file}.tmp`, file);
  }

  private proofOfPlace(): string {
    const { ino, birthtimeNs } = lstatSync(this.folder, { bigint: true });
    return this.proofOf(`${ino} ${birthtimeNs}`);
  }

  private proofOf(secret: string): string {
    return sha256(`${this.committed}\n${secret}`);
  }
}

const keyFolder = () => envPaths('kindex', { suffix: '' }).data;

function readKey(): string | undefined {
  return readGitFile(join(keyFolder(), 'seal-key'), true) || undefined;
}

function makeKey(): string | undefined {
  try {
    mkdirSync(keyFolder(), { recursive: true });
    writeFileSync(join(keyFolder(), 'seal-key'), randomBytes(32).toString('hex'), {
      flag: 'wx',
      mode: 0o600,
    });
  } catch {
    // Another process made it first, or there is no home to keep it in, and a copy is then indexed afresh.
  }
  return readKey();
}
