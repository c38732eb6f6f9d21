import type { SearchableChunk, SearchableFile } from '../../contract/searchable.ts';
import type { SubKind } from '../../contract/sub-kinds.ts';
import { rolesOf } from '../roles.ts';
import { type Spelling, spellingOf, spellingsOf } from '../spellings.ts';
import { keyNumber } from '../vectors/sketches.ts';
import { declarationsOf } from './declarations.ts';
import { Inverter, type Page } from './postings.ts';
import { shapeOf } from './shapes.ts';

/** What every query needs of a block's files. The first lists have one item a file. */
export interface FileTable {
  paths: string[];
  /** Where each file's chunks end. */
  ends: number[];
  roles: number[];
  /** The hash of the file's whole name, and where its parts end in `nameParts`. */
  nameHashes: number[];
  nameEnds: number[];
  /** Places in `folders` and in `origins`. */
  folderOf: number[];
  originOf: number[];

  /** Places in `spellings`. */
  nameParts: number[];
  spellings: Spelling[];
  folders: string[];
  origins: { repoUrl: string; subKind: SubKind }[];
  languages: string[];
}

/** The parts of a block that only some queries read. */
export interface Extras {
  /** The declared names, as `declarationsOf` gives them. */
  names: string;
  /** JSON: each route after the number of its chunk. */
  routes: string;
  /** The `keyNumber` of each chunk's vector. */
  vectorKeys: Uint8Array;
}

export interface PackedBlock extends Extras {
  table: FileTable;
  /** One for each chunk. */
  shapes: Uint8Array;
  pages: Page[];
}

const ENTRY_POINTS = new Set(['index', 'mod', 'init', '__init__']);

/** Lays files out for ranking, one at a time. What it keeps of a file depends on that file alone. */
export class BlockPacker {
  private readonly inverter = new Inverter();
  private readonly spellings = new Numbering<Spelling>();
  private readonly folders = new Numbering<string>();
  private readonly origins = new Numbering<FileTable['origins'][number]>();
  private readonly languages = new Numbering<string>();
  private readonly shapes: number[] = [];
  private readonly vectorKeys: number[] = [];
  private readonly routes: [chunk: number, route: string][] = [];
  private readonly declared: string[] = [];
  private readonly table: FileTable = {
    paths: [],
    ends: [],
    roles: [],
    nameHashes: [],
    nameEnds: [],
    folderOf: [],
    originOf: [],
    nameParts: [],
    spellings: this.spellings.values,
    folders: this.folders.values,
    origins: this.origins.values,
    languages: this.languages.values,
  };

  get chunkCount(): number {
    return this.shapes.length;
  }

  add(file: SearchableFile): void {
    const { table } = this;
    const { path, repoUrl, subKind, chunks } = file;
    const { name, folder } = nameAndFolderOf(path);
    this.declared.push(chunks.flatMap((chunk) => this.addChunk(chunk)).join(''));
    for (const part of spellingsOf(name)) table.nameParts.push(this.spellings.of(part.folded, part));
    table.paths.push(path);
    table.ends.push(this.chunkCount);
    table.roles.push(rolesOf(file));
    table.nameHashes.push(spellingOf(name).hash);
    table.nameEnds.push(table.nameParts.length);
    table.folderOf.push(this.folders.of(folder, folder));
    table.originOf.push(this.origins.of(`${subKind} ${repoUrl}`, { repoUrl, subKind }));
  }

  packed(): PackedBlock {
    return {
      table: this.table,
      shapes: new Uint8Array(new Uint32Array(this.shapes).buffer),
      pages: this.inverter.pages(),
      names: this.declared.join(''),
      routes: JSON.stringify(this.routes),
      vectorKeys: new Uint8Array(new Float64Array(this.vectorKeys).buffer),
    };
  }

  /** Returns its lines of `names`. */
  private addChunk(chunk: SearchableChunk): string[] {
    const number = this.chunkCount;
    const { terms, names } = declarationsOf(chunk, number);
    for (let i = 0; i < chunk.terms.length; i++) this.inverter.add(chunk.terms[i] ?? 0, number);
    for (const term of terms) this.inverter.add(term, number);
    for (const route of chunk.routes ?? []) this.routes.push([number, route]);
    this.shapes.push(shapeOf(chunk, this.languages.of(chunk.language, chunk.language)));
    this.vectorKeys.push(keyNumber(chunk.vectorKey));
    return names;
  }
}

/** A file's name without the extension, and its folder. A file such as `index.ts` goes by its folder's name. */
function nameAndFolderOf(path: string): { name: string; folder: string } {
  const folders = path.split('/');
  const base = (folders.pop() ?? '').replace(/(?<=.)\.[^.]+$/, '');
  const name = ENTRY_POINTS.has(base) ? (folders.pop() ?? base) : base;
  return { name, folder: folders.join('/') };
}

/** Lists each value once. */
class Numbering<Value> {
  readonly values: Value[] = [];
  private readonly places = new Map<string, number>();

  of(key: string, value: Value): number {
    let place = this.places.get(key);
    if (place === undefined) this.places.set(key, (place = this.values.push(value) - 1));
    return place;
  }
}
