import type { Corpus, Entry, Section } from '../corpus.ts';
import { nthLargest, standings } from '../standings.ts';
import { cosinesWith, quantize } from '../vectors/cosine.ts';
import { Scan } from '../vectors/scan.ts';
import { Estimator } from '../vectors/sketches.ts';
import { NO_ROW, type Vectors } from '../vectors/vectors.ts';

/** The estimate of what chance gives is too low for a handful of values. */
const FEWEST_CHUNKS = 30;
/** Up to this many chunks are compared at full width, with no estimates. */
const FEW_CHUNKS = 2000;
/** The closest chunk is sought among the best estimates of this many files. */
const CLOSEST_FILES = 100;

/** A chunk's own words often leave its subject to the rest of the file, so it takes a share from the closest there. */
export function withFileMeaning(own: number, closest: number, share: number): number {
  return own > 0 ? own + (closest - own) * share : 0;
}

/** What the model says of a query. Sketches give an estimate for each file, and for its chunks when they are asked for. */
export class Meanings {
  /** For each chunk that may be a hit, once `estimate` or `settle` has had its file. NaN where it has no vector yet. */
  readonly cosines: Float32Array;
  /** For each file, a figure that none of its `cosines` is above. */
  readonly ceilings: Float32Array;
  /** The files that have a chunk without a vector. */
  readonly incomplete = new Set<number>();
  readonly best: number = 0;
  /** The share of the admitted chunks that have a vector. */
  readonly coverage: number;
  /** The best cosine, as a multiple of the best that chance would give. Infinite where that is not known. */
  readonly aboveChance: number;
  private readonly query: Int8Array;
  /** Within one deviation of zero a cosine is chance, and must not make a hit of a chunk. */
  private readonly floor: number;
  private readonly scans = new Map<Vectors | undefined, Scan>();
  /** 1 for each chunk whose cosine is exact, and the same chunks as a list. */
  private readonly exact: Uint8Array;
  private readonly compared: number[] = [];
  private lacking = 0;

  constructor(
    private readonly corpus: Corpus,
    queryVector: Float32Array,
  ) {
    const { scratch, sections, chunkSlots, fileSlots, admittedCount } = corpus;
    this.query = quantize(queryVector);
    this.floor = corpus.sources.chanceDeviation ?? 0;
    this.cosines = scratch.array(Float32Array, chunkSlots);
    this.exact = scratch.array(Uint8Array, chunkSlots);
    this.ceilings = scratch.array(Float32Array, fileSlots);

    const areFew = admittedCount <= FEW_CHUNKS;
    const closest = areFew
      ? sections.map(({ block, firstChunk }) => this.unsettled(firstChunk, firstChunk + block.shapes.length))
      : this.likelyClosest();
    for (const [s, section] of sections.entries()) {
      const chunks = closest[s] ?? [];
      for (const [i, cosine] of this.compare(section, chunks).entries()) {
        const file = section.firstFile + (section.block.fileOf[(chunks[i] ?? 0) - section.firstChunk] ?? 0);
        if (cosine > this.best) this.best = cosine;
        if (cosine > (this.ceilings[file] ?? 0)) this.ceilings[file] = cosine;
        if (Number.isNaN(cosine)) this.noteLacking(file);
      }
    }
    const known = admittedCount - this.lacking;
    // The largest of n normal values is about sqrt(2 ln n) deviations, so a larger corpus needs a closer chunk.
    const byChance = this.floor * Math.sqrt(2 * Math.log(Math.max(known, FEWEST_CHUNKS)));
    this.coverage = known / (admittedCount || 1);
    this.aboveChance = byChance ? this.best / byChance : Infinity;
  }

  /** Gives estimates to the chunks of a file that have no exact cosine. */
  estimate({ section: { block, vectors, firstChunk }, first, end }: Entry): void {
    const { cosines, exact, floor } = this;
    const { admitted } = this.corpus;
    const scan = this.scans.get(vectors);
    const rows = scan && vectors?.rowsOf(block);
    for (let chunk = first; chunk < end; chunk++) {
      if (admitted[chunk] === 0 || exact[chunk] === 1) continue;
      const row = rows?.[chunk - firstChunk] ?? NO_ROW;
      const cosine = scan && row !== NO_ROW ? scan.cosineOf(row) : NaN;
      cosines[chunk] = cosine < floor ? 0 : cosine;
    }
  }

  /** Makes the cosines of a file's chunks exact. Returns how many were not. */
  settle({ section, first, end }: Entry): number {
    return this.compare(section, this.unsettled(first, end)).length;
  }

  /** The places of some settled chunks by meaning, among all whose cosines are exact. */
  standings(chunks: number[], share: number): (number | undefined)[] {
    const { cosines } = this;
    const compared = Int32Array.from(this.compared).sort();
    const { scratch } = this.corpus;
    const values = scratch.array(Float32Array, compared.length);
    for (let start = 0, next = 0; start < compared.length; start = next) {
      const { end } = this.corpus.entryWith(compared[start] ?? 0);
      let closest = 0;
      for (; (compared[next] ?? end) < end; next++)
        closest = Math.max(closest, cosines[compared[next] ?? 0] || 0);
      for (let i = start; i < next; i++)
        values[i] = withFileMeaning(cosines[compared[i] ?? 0] ?? 0, closest, share);
    }
    const few = chunks.map((chunk) => values[compared.indexOf(chunk)] ?? 0);
    return standings(scratch, few, values);
  }

  private unsettled(first: number, end: number): number[] {
    const chunks: number[] = [];
    for (let chunk = first; chunk < end; chunk++)
      if (this.corpus.admitted[chunk] && !this.exact[chunk]) chunks.push(chunk);
    return chunks;
  }

  private compare({ block, firstChunk, vectors }: Section, chunks: number[]): number[] {
    if (chunks.length === 0) return [];
    const rows = vectors?.rowsOf(block);
    const whole = vectors?.whole(chunks.map((chunk) => rows?.[chunk - firstChunk] ?? NO_ROW));
    const cosines = whole ? cosinesWith(this.query, whole).map(Math.fround) : chunks.map(() => NaN);
    chunks.forEach((chunk, i) => {
      const cosine = cosines[i] ?? NaN;
      this.cosines[chunk] = cosine < this.floor ? 0 : cosine;
      this.exact[chunk] = 1;
      this.compared.push(chunk);
    });
    return cosines;
  }

  /** Scans the sketches, and returns each section's chunks that may be the closest of all. */
  private likelyClosest(): number[][] {
    const { corpus, ceilings } = this;
    const estimator = new Estimator(this.query);
    for (const section of corpus.sections) {
      const { vectors } = section;
      if (vectors && !this.scans.has(vectors)) this.scans.set(vectors, new Scan(vectors, estimator, corpus));
      this.estimateFiles(section);
    }

    const lowest = Math.max(nthLargest(ceilings, CLOSEST_FILES), Number.MIN_VALUE);
    const closest = new Map(corpus.sections.map((section): [Section, number[]] => [section, []]));
    for (const file of corpus.scratch.placesAtLeast(ceilings, corpus.admittedFiles, lowest)) {
      const entry = corpus.entry(file);
      this.estimate(entry);
      for (let chunk = entry.first; chunk < entry.end; chunk++)
        if ((this.cosines[chunk] ?? 0) >= lowest) closest.get(entry.section)?.push(chunk);
    }
    return [...closest.values()];
  }

  private estimateFiles({ block, firstFile, firstChunk, vectors }: Section): void {
    const { admitted, admittedFiles } = this.corpus;
    const files = admittedFiles.subarray(firstFile, firstFile + block.fileCount);
    if (!files.includes(1)) return;
    const rows = vectors?.rowsOf(block) ?? new Int32Array(block.shapes.length).fill(NO_ROW);
    if (!vectors?.hasAllOf(block)) {
      for (let chunk = 0; chunk < rows.length; chunk++)
        if (rows[chunk] === NO_ROW && admitted[firstChunk + chunk])
          this.noteLacking(firstFile + (block.fileOf[chunk] ?? 0));
    }
    this.scans.get(vectors)?.bestOfFiles(rows, block.ends, files, this.ceilings.subarray(firstFile));
  }

  private noteLacking(file: number): void {
    this.incomplete.add(file);
    this.lacking++;
  }
}
