import type { SearchableFile } from '../contract/searchable.ts';
import { Names } from './names.ts';
import { Postings } from './postings.ts';
import { Profile } from './profile.ts';

/** Making postings takes about as long as scanning every file this many times. */
const SCANS_A_BUILD = 6;

/** The indexed files, as ranking reads them. It keeps no running total, so nothing depends on the order of past changes. */
export class Catalog {
  readonly names = new Names();
  private readonly byPath = new Map<string, Profile>();
  private posted: Postings | undefined;
  private changes = 0;
  private filesScanned = 0;

  get size(): number {
    return this.byPath.size;
  }

  get(path: string): SearchableFile | undefined {
    return this.byPath.get(path)?.file;
  }

  /** The file must not be changed afterwards. To change it, set a new one. */
  set(file: SearchableFile): void {
    this.byPath.set(file.path, new Profile(file, this.names));
    this.changes++;
  }

  delete(path: string): void {
    this.byPath.delete(path);
  }

  files(): SearchableFile[] {
    return Array.from(this.byPath.values(), ({ file }) => file);
  }

  /**
   * Asked once for each query. Postings are made only when scanning the files that they lack has cost as much
   * as making them, so a single search never waits for them.
   */
  postings(): Postings | undefined {
    this.filesScanned += Math.min(this.changes, this.size);
    if (this.filesScanned > this.size * SCANS_A_BUILD) {
      this.posted = new Postings([...this.profiles()]);
      this.changes = this.filesScanned = 0;
    }
    return this.posted;
  }

  profiles(): IterableIterator<Profile> {
    return this.byPath.values();
  }
}
