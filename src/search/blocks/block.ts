import type { SearchableFile } from '../../contract/searchable.ts';
import type { FileTraits } from '../filters.ts';
import { BlockPacker, type Extras, type FileTable, type PackedBlock } from './pack.ts';
import { finderOf, numbersIn, type PageFinder, postingsOf } from './postings.ts';
import { lengthIn } from './shapes.ts';

/** Reads the parts of a block that are not held in memory. */
export interface BlockSource {
  page: PageFinder;
  extra: <Name extends keyof Extras>(name: Name) => Extras[Name];
}

/** The inverted index of some files as they were at one moment. It is never changed. */
export class Block {
  readonly table: FileTable;
  readonly shapes: Uint32Array;
  /** The table's lists of these names, as kernels read them. */
  readonly ends: Int32Array;
  readonly roles: Int32Array;
  /** For each chunk, its file. */
  readonly fileOf: Int32Array;
  readonly termCount: number;
  readonly emptyFiles: number[] = [];
  private places: Map<string, number> | undefined;
  private declared: string | undefined;
  private served: [chunk: number, route: string][] | undefined;

  static of(files: readonly SearchableFile[]): Block {
    const packer = new BlockPacker();
    for (const file of files) packer.add(file);
    return Block.inMemory(packer.packed());
  }

  static inMemory(packed: PackedBlock): Block {
    return new Block(packed, { page: finderOf(packed.pages), extra: (name) => packed[name] });
  }

  constructor(
    { table, shapes }: Pick<PackedBlock, 'table' | 'shapes'>,
    private readonly source: BlockSource,
  ) {
    this.table = table;
    this.shapes = numbersIn(shapes);
    if (this.shapes.length !== (table.ends.at(-1) ?? 0)) throw new Error('A block does not match its files.');
    this.ends = new Int32Array(table.ends);
    this.roles = new Int32Array(table.roles);
    this.fileOf = new Int32Array(this.shapes.length);
    let chunk = 0;
    table.ends.forEach((end, file) => {
      if (chunk === end) this.emptyFiles.push(file);
      while (chunk < end) this.fileOf[chunk++] = file;
    });
    this.termCount = this.termsBetween(0, this.shapes.length);
  }

  get fileCount(): number {
    return this.table.paths.length;
  }

  placeOf(path: string): number | undefined {
    this.places ??= new Map(this.table.paths.map((each, at) => [each, at]));
    return this.places.get(path);
  }

  /** A file's chunks are those from its start up to its end. */
  startOf(file: number): number {
    return file > 0 ? this.endOf(file - 1) : 0;
  }

  endOf(file: number): number {
    return this.ends[file] ?? 0;
  }

  termsBetween(start: number, end: number): number {
    let count = 0;
    for (let chunk = start; chunk < end; chunk++) count += lengthIn(this.shapes[chunk] ?? 0);
    return count;
  }

  traitsOf(file: number): FileTraits {
    const { paths, origins, originOf } = this.table;
    const { repoUrl = '', subKind = 'Other' } = origins[originOf[file] ?? 0] ?? {};
    return { path: paths[file] ?? '', repoUrl, subKind };
  }

  postings(hash: number): Uint32Array {
    return postingsOf(hash, this.source.page);
  }

  names(): string {
    return (this.declared ??= this.source.extra('names'));
  }

  routes(): readonly [chunk: number, route: string][] {
    return (this.served ??= JSON.parse(this.source.extra('routes')) as [number, string][]);
  }

  vectorKeys(): Float64Array {
    return new Float64Array(new Uint8Array(this.source.extra('vectorKeys')).buffer);
  }
}
