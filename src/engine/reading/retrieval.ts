import type { SearchableFile } from '../../contract/searchable.ts';
import { Block, type BlockView, type HitFile, type Names, rank, Vectors } from '../../search/index.ts';
import type { Overrides } from '../../search/rules.ts';
import { type FileRow, isActive } from '../../store/sqlite/rows.ts';
import type { DocumentSource } from '../../workspace/source.ts';
import { wholeText } from '../chunks/parts.ts';
import { FilePayloads, type Scope } from '../chunks/payloads.ts';
import type { Proposal, TeammateFile } from '../team/index.ts';
import { isCurrent } from './access.ts';
import type { Asked } from './answer.ts';
import type { HitSource } from './hit-source.ts';
import type { LiveCatalog } from './live-catalog.ts';
import type { Found } from './results.ts';
import { foundIn } from './source-lines.ts';
import type { UnsavedFile } from './unsaved.ts';

/** An index on this machine, of a folder or of posted documents. Its catalog has caught up. */
export interface Searched {
  catalog: LiveCatalog;
  source: DocumentSource;
  scope: Scope;
  unsaved?: readonly UnsavedFile[];
}

export interface Retrieval extends Asked {
  names: Names;
  proposal: Pick<Proposal, 'candidates' | 'proposed'>;
  /** For the benchmark. */
  overrides?: Overrides;
}

export interface Retrieved<Index extends Searched> {
  found: Found[];
  /** The files of hits that were left out, since they have changed. */
  stale: { searched: Index; path: string }[];
}

/** Where the file of a hit came from. */
type Origin<Index> =
  | { kind: 'saved'; searched: Index; row: FileRow; file: HitSource }
  | { kind: 'unsaved'; payloads: FilePayloads }
  | { kind: 'teammate'; file: TeammateFile };

const unsavedBlocks = new WeakMap<SearchableFile, Block>();

/** Ranks any indexes, with their unsaved text and teammates' files, as one corpus with one set of statistics. */
export function retrieve<Index extends Searched>(
  indexes: readonly Index[],
  retrieval: Retrieval,
): Retrieved<Index> {
  const { query, meaning, options, names, overrides } = retrieval;
  const files = new HitFiles<Index>(retrieval);
  const sources = {
    views: [...indexes.flatMap((searched) => files.viewsOf(searched)), ...files.teammatesViews()],
    names,
    queryVector: meaning?.vector,
    chanceDeviation: meaning?.model.chanceDeviation,
    textOf: (file: HitFile, chunk: number) => files.textOf(file, chunk),
  };
  const found = rank(query, sources, options, overrides).flatMap((hit): Found[] => {
    const chunk = files.chunkOf(hit.file, hit.chunk);
    return chunk ? [{ hit, ...chunk }] : [];
  });
  return { found, stale: files.stale };
}

/** Loads the files that ranking asks for, and remembers where each came from. */
class HitFiles<Index extends Searched> {
  readonly stale: Retrieved<Index>['stale'] = [];
  private readonly origins = new Map<HitFile, Origin<Index>>();
  private readonly checked = new Map<HitFile, boolean>();

  constructor(private readonly retrieval: Retrieval) {}

  viewsOf(searched: Index): BlockView[] {
    const { catalog, scope, unsaved = [] } = searched;
    const { meaning, proposal } = this.retrieval;
    const vectors = catalog.vectorsOf(meaning?.model);
    const saved = catalog.blocks.map(({ block, revisions, gone }): BlockView => {
      const { paths } = block.table;
      const replaced = unsaved
        .flatMap(({ row }) => block.placeOf(row.path) ?? [])
        .filter((at) => !gone.includes(at));
      const loaded = new Map<number, HitFile | undefined>();
      const file = (at: number) => {
        if (!loaded.has(at)) loaded.set(at, this.load(searched, paths[at] ?? '', revisions[at]));
        return loaded.get(at);
      };
      return {
        block,
        gone: replaced.length > 0 ? [...gone, ...replaced] : gone,
        candidates: proposal.candidates,
        vectors,
        file,
      };
    });
    const drafts = unsaved.map(({ searchable, row, file }): BlockView => {
      const block = unsavedBlocks.get(searchable) ?? Block.of([searchable]);
      unsavedBlocks.set(searchable, block);
      this.origins.set(searchable, { kind: 'unsaved', payloads: new FilePayloads(row, file, scope) });
      return { block, vectors, file: () => searchable };
    });
    return [...saved, ...drafts];
  }

  teammatesViews(): BlockView[] {
    const { meaning, proposal } = this.retrieval;
    const files = proposal.proposed ?? [];
    if (files.length === 0) return [];
    for (const file of files) this.origins.set(file, { kind: 'teammate', file });
    const vectors =
      meaning &&
      Vectors.of(
        meaning.model.dimensions,
        files.flatMap((file) => [...file.vectors]),
      );
    return [{ block: Block.of(files), vectors, file: (at) => files[at] }];
  }

  textOf(file: HitFile, chunk: number): string {
    const origin = present(this.origins.get(file), file);
    if (origin.kind === 'teammate') return present(origin.file.payloads[chunk], file).Text;
    const { payloads } = origin.kind === 'saved' ? origin.file : origin;
    return wholeText(present(payloads.parts[chunk], file));
  }

  /** Undefined if the file has changed since it was indexed. */
  chunkOf(file: HitFile, chunk: number): Omit<Found, 'hit'> | undefined {
    const origin = present(this.origins.get(file), file);
    if (origin.kind === 'teammate') {
      const payload = present(origin.file.payloads[chunk], file);
      return {
        payload,
        state: { active: false, team: { commit: origin.file.commit, indexed_utc: payload.IndexedUtc } },
      };
    }
    if (origin.kind === 'unsaved') {
      const part = present(origin.payloads.parts[chunk], file);
      return { ...foundIn(origin.payloads, part), state: { active: true, unsaved: true } };
    }
    const { searched, row } = origin;
    if (!this.isCurrent(file, searched, row)) return undefined;
    const found = origin.file.chunk(chunk);
    return { ...present(found, file), state: { active: isActive(row) } };
  }

  private load(searched: Index, path: string, revision: number | undefined): HitFile | undefined {
    const loaded = searched.catalog.hitSource(path, revision, searched.scope);
    if (!loaded) {
      this.stale.push({ searched, path });
      return undefined;
    }
    this.origins.set(loaded.file, { kind: 'saved', searched, ...loaded });
    return loaded.file;
  }

  private isCurrent(file: HitFile, searched: Index, row: FileRow): boolean {
    let current = this.checked.get(file);
    if (current === undefined) {
      this.checked.set(file, (current = isCurrent(searched.source, row)));
      if (!current) this.stale.push({ searched, path: row.path });
    }
    return current;
  }
}

function present<Value>(value: Value | undefined, file: HitFile): Value {
  if (value === undefined) throw new Error(`The keywords of ${file.path} do not match its chunks.`);
  return value;
}
