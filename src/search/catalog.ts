import type { SearchableFile } from '../contract/searchable.ts';

/**
 * The indexed files, as ranking reads them. There is no inverted index and no running total: each query
 * scans the packed terms, so loading is free and nothing can depend on the order of past changes.
 */
export class Catalog {
  private readonly byPath = new Map<string, SearchableFile>();

  get size(): number {
    return this.byPath.size;
  }

  get(path: string): SearchableFile | undefined {
    return this.byPath.get(path);
  }

  /** The file must not be changed afterwards. To change it, set a new one. */
  set(file: SearchableFile): void {
    this.byPath.set(file.path, file);
  }

  delete(path: string): void {
    this.byPath.delete(path);
  }

  files(): IterableIterator<SearchableFile> {
    return this.byPath.values();
  }
}
