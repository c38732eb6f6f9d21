import type { SearchableFile } from '../contract/searchable.ts';
import { Names } from './names.ts';
import { Profile } from './profile.ts';

/**
 * The indexed files, as ranking reads them. There is no inverted index and no running total: each query
 * scans the packed terms, so loading is quick and nothing can depend on the order of past changes.
 */
export class Catalog {
  readonly names = new Names();
  private readonly byPath = new Map<string, Profile>();

  get size(): number {
    return this.byPath.size;
  }

  get(path: string): SearchableFile | undefined {
    return this.byPath.get(path)?.file;
  }

  /** The file must not be changed afterwards. To change it, set a new one. */
  set(file: SearchableFile): void {
    this.byPath.set(file.path, new Profile(file, this.names));
  }

  delete(path: string): void {
    this.byPath.delete(path);
  }

  files(): SearchableFile[] {
    return Array.from(this.byPath.values(), ({ file }) => file);
  }

  profiles(): IterableIterator<Profile> {
    return this.byPath.values();
  }
}
