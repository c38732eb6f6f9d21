import type { ChunkSummary } from '../contract/searchable.ts';
import type { Block } from './blocks/block.ts';
import { languageIn } from './blocks/shapes.ts';
import { admitsLanguage, type Condition, fileTest } from './filters.ts';
import type { Names } from './names.ts';
import { Scratch } from './scratch.ts';
import type { Vectors } from './vectors/vectors.ts';

/** What the choice of hits needs of a file. */
export interface HitFile {
  path: string;
  chunks: Pick<ChunkSummary, 'startLine' | 'endLine' | 'language' | 'structured' | 'symbols'>[];
}

/** A block, as one query is to see it. Its files are known by their places in it. */
export interface BlockView {
  block: Block;
  /** The files that have since changed or gone, or that unsaved text stands in for. They count nowhere. */
  gone?: readonly number[] | undefined;
  /** Narrows the hits to the files that a store proposed. The others still count in the statistics. */
  candidates?: ((path: string) => boolean) | undefined;
  vectors?: Vectors | undefined;
  /** Asked only of a file that is about to be a hit. Undefined if it can no longer be read. */
  file: (at: number) => HitFile | undefined;
}

/** All that one query is asked of. */
export interface Sources {
  views: readonly BlockView[];
  names: Names;
  /** The model's vector for `query.text`. Without it, keywords rank alone. */
  queryVector?: Float32Array | undefined;
  /** The model's own `chanceDeviation`. Without it, the nearest chunks are hits however far they are. */
  chanceDeviation?: number | undefined;
  /** Asked only of chunks that have all the words of a phrase, or of the query. */
  textOf: (file: HitFile, chunk: number) => string;
}

/** A view with its place in the arrays that hold one figure a file, or one a chunk. */
export interface Section extends BlockView {
  firstFile: number;
  firstChunk: number;
}

/** One file of the corpus. */
export interface Entry {
  section: Section;
  /** Its place in its block, and in the corpus. */
  at: number;
  index: number;
  /** Its chunks are those from `first` up to `end`. */
  first: number;
  end: number;
}

/** The files of all sources, numbered for one query. No score may depend on the numbering. */
export class Corpus {
  readonly sections: Section[] = [];
  readonly scratch: Scratch;
  /** The lengths of the arrays that hold one figure a file, or one a chunk. Files that are gone keep their places. */
  readonly fileSlots: number = 0;
  readonly chunkSlots: number = 0;
  readonly chunkCount: number = 0;
  /** The mean count of distinct terms in a chunk, which serves as its length. */
  readonly meanLength: number;
  /** 1 for each file that has chunks and is not gone. */
  readonly present: Uint8Array;
  /** 1 for each file, and each chunk, that may be a hit. The others still count in the statistics. */
  readonly admittedFiles: Uint8Array;
  readonly admitted: Uint8Array;
  admittedCount: number;
  /** 1 for each chunk of a file that is not gone. */
  private readonly presentChunks: Uint8Array;

  constructor(
    readonly sources: Sources,
    conditions: readonly Condition[],
  ) {
    let termCount = 0;
    for (const view of sources.views) {
      const { block, gone = [], candidates, vectors, file } = view;
      const [firstFile, firstChunk] = [this.fileSlots, this.chunkSlots];
      this.sections.push({ block, gone, candidates, vectors, file, firstFile, firstChunk });
      this.fileSlots += block.fileCount;
      this.chunkSlots += block.shapes.length;
      this.chunkCount += block.shapes.length;
      termCount += block.termCount;
      for (const at of gone) {
        this.chunkCount -= block.endOf(at) - block.startOf(at);
        termCount -= block.termsBetween(block.startOf(at), block.endOf(at));
      }
    }
    this.meanLength = termCount / this.chunkCount;

    const scratch = (this.scratch = new Scratch(
      sources.views.flatMap(({ block }) => [block.shapes, block.fileOf, block.ends, block.roles]),
    ));
    this.present = this.admittedFiles = scratch.flags(this.fileSlots);
    this.presentChunks = this.admitted = scratch.flags(this.chunkSlots);
    this.admittedCount = this.chunkCount;
    for (const section of this.sections) this.leaveOutAbsent(section);

    const filtered = this.sections.filter(({ candidates }) => candidates ?? conditions.length > 0);
    if (filtered.length === 0) return;
    this.admittedFiles = scratch.copyOf(this.present);
    this.admitted = scratch.copyOf(this.presentChunks);
    for (const section of filtered) this.filter(section, conditions);
  }

  /** The postings of a hash in one section, less those of files that are gone. */
  postings({ block, gone, firstChunk }: Section, hash: number): Uint32Array {
    const { scratch, presentChunks } = this;
    const postings = block.postings(hash);
    if (!gone?.length || postings.length === 0) return postings;
    return scratch.briefly(() => {
      const kept = scratch.copyOf(postings);
      const count = scratch.run('keepPresent', kept, kept.length, presentChunks.subarray(firstChunk));
      return count === postings.length ? postings : kept.slice(0, count);
    });
  }

  entry(index: number): Entry {
    const section = this.sectionWith('firstFile', index);
    return entryIn(section, index - section.firstFile);
  }

  entryWith(chunk: number): Entry {
    const section = this.sectionWith('firstChunk', chunk);
    return entryIn(section, section.block.fileOf[chunk - section.firstChunk] ?? 0);
  }

  textOf({ section, at, first }: Entry, chunk: number): string {
    const file = section.file(at);
    return file ? this.sources.textOf(file, chunk - first) : '';
  }

  private sectionWith(start: 'firstFile' | 'firstChunk', number: number): Section {
    const { sections } = this;
    let low = 0;
    for (let high = sections.length; high - low > 1;) {
      const middle = (low + high) >>> 1;
      if ((sections[middle]?.[start] ?? 0) <= number) low = middle;
      else high = middle;
    }
    const section = sections[low];
    if (!section) throw new RangeError('The corpus is empty.');
    return section;
  }

  private leaveOutAbsent({ block, gone = [], firstFile, firstChunk }: Section): void {
    for (const at of [...gone, ...block.emptyFiles]) {
      this.present[firstFile + at] = 0;
      this.presentChunks.fill(0, firstChunk + block.startOf(at), firstChunk + block.endOf(at));
    }
  }

  private filter(
    { block, candidates, firstFile, firstChunk }: Section,
    conditions: readonly Condition[],
  ): void {
    const { paths, languages } = block.table;
    const byLanguage = languages.map((language) => Number(admitsLanguage(conditions, language)));
    const admits = fileTest(conditions);
    const { admitted, admittedFiles } = this;
    // Most filters turn most files away, so chunks are let in one by one and left out all at once.
    admitted.fill(0, firstChunk, firstChunk + block.shapes.length);
    for (let at = 0; at < paths.length; at++) {
      if (admittedFiles[firstFile + at] === 0) continue;
      const start = block.startOf(at);
      const end = block.endOf(at);
      const isWanted = (candidates?.(paths[at] ?? '') ?? true) && admits(block.traitsOf(at));
      let count = 0;
      for (let chunk = start; isWanted && chunk < end; chunk++)
        count += admitted[firstChunk + chunk] = byLanguage[languageIn(block.shapes[chunk] ?? 0)] ?? 0;
      this.admittedCount -= end - start - count;
      admittedFiles[firstFile + at] = Number(count > 0);
    }
  }
}

export function pathOf({ section, at }: Entry): string {
  return section.block.table.paths[at] ?? '';
}

function entryIn(section: Section, at: number): Entry {
  const { block, firstFile, firstChunk } = section;
  return {
    section,
    at,
    index: firstFile + at,
    first: firstChunk + block.startOf(at),
    end: firstChunk + block.endOf(at),
  };
}
