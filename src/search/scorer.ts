import { IS_BOILERPLATE } from './blocks/shapes.ts';
import type { Corpus, Entry, Section } from './corpus.ts';
import { ROLE_SETS } from './roles.ts';
import type { Evidence, Rule, Weights } from './rules.ts';
import { type Reason, reason, type Scores } from './scores.ts';
import type { Signals } from './signals/index.ts';
import { withFileMeaning } from './signals/meaning.ts';
import { MOST_STRAYS } from './signals/paths.ts';
import { notFunction, short } from './signals/substance.ts';

/** A ceiling is summed in another order than a score. */
const ROUNDING_ROOM = 1.00001;

/**
 * A chunk scores its own evidence, plus its share of its file's, less the file's discounts. The file's best chunk
 * has the full share, and the others have it in proportion, so a good file does not lift its unrelated chunks.
 */
export class Scorer implements Scores {
  /** The factors that make the values of signals points. */
  private readonly wordsScale: number;
  private readonly meaningScale: number;
  private readonly fileSignals: { rule: Evidence; values: Float32Array; scale: number }[];
  /** Text that is unsaved or just saved has no vector, and must not sink for that: its words count instead. */
  private readonly wordsScaleAlone: number;
  /** The points of all marks for each chunk. */
  private readonly marked: Float32Array;
  /** What each discount takes of a chunk that it applies to in full. */
  private readonly takes: Record<'notFunction' | 'short' | 'boilerplate', number>;
  /** The share of its score that a file keeps, by its roles and by its stray folders. */
  private readonly keptByRoles: Float64Array;
  private readonly keptByDepth: Float64Array;

  constructor(
    private readonly corpus: Corpus,
    private readonly signals: Signals,
    private readonly weights: Weights,
  ) {
    const { words, meanings, marks, ofFiles, wantsSubstance } = signals;
    this.wordsScale = weights.words / (words.best || 1);
    this.wordsScaleAlone = this.wordsScale && this.wordsScale * (1 + weights.meaning / weights.words);
    this.meaningScale = meanings?.best ? weights.meaning / meanings.best : 0;
    const { notFunction, short, boilerplate } = weights;
    this.takes = wantsSubstance
      ? { notFunction, short, boilerplate }
      : { notFunction: 0, short: 0, boilerplate: 0 };

    this.keptByRoles = new Float64Array(ROLE_SETS).map((_, roles) =>
      signals.roles.reduce((kept, { rule, bit }) => (roles & bit ? kept * (1 - weights[rule]) : kept), 1),
    );
    this.keptByDepth = new Float64Array(MOST_STRAYS + 1).map((_, strays) => (1 - weights.depth) ** strays);

    this.marked = corpus.scratch.array(Float32Array, corpus.chunkSlots);
    for (const { rule, values } of marks)
      for (const [chunk, value] of values)
        this.marked[chunk] = (this.marked[chunk] ?? 0) + value * weights[rule];
    const largest = (values: Float32Array) =>
      corpus.scratch.run('largest', values, corpus.fileSlots, corpus.admittedFiles);
    this.fileSignals = ofFiles.map(({ rule, values, relative }) => ({
      rule,
      values,
      scale: weights[rule] / ((relative && largest(values)) || 1),
    }));
  }

  /** It is as if one chunk had the best of each kind of evidence in its file, and no discount of its own. */
  ceilings(): Float32Array {
    const { corpus, weights } = this;
    const { words, meanings, marks } = this.signals;
    const { scratch, fileSlots } = corpus;
    const ceilings = scratch.array(Float32Array, fileSlots);
    const add = (values: Float32Array, scale: number) =>
      scratch.run('addScaled', ceilings, fileSlots, values, scale);
    for (const { values, scale } of this.fileSignals) add(values, scale);
    add(words.bestInFile, this.wordsScale);
    if (meanings) add(meanings.ceilings, this.meaningScale * Math.max(1, weights.fileMeaning));
    for (const file of meanings?.incomplete ?? [])
      ceilings[file] =
        (ceilings[file] ?? 0) + (words.bestInFile[file] ?? 0) * (this.wordsScaleAlone - this.wordsScale);

    const mostMarked = new Map<number, number>();
    for (const { values } of marks) {
      for (const chunk of values.keys()) {
        const { index } = corpus.entryWith(chunk);
        mostMarked.set(index, Math.max(mostMarked.get(index) ?? 0, this.marked[chunk] ?? 0));
      }
    }
    for (const [file, points] of mostMarked) ceilings[file] = (ceilings[file] ?? 0) + points;
    this.discountFiles(ceilings);
    return ceilings;
  }

  estimate(entry: Entry): number {
    this.signals.words.settle(entry);
    this.signals.meanings?.estimate(entry);
    return this.score(entry.section, entry.at, undefined);
  }

  ofChunks(entry: Entry): { values: Float32Array; compared: number } {
    const compared = this.signals.meanings?.settle(entry) ?? 0;
    const values = new Float32Array(entry.end - entry.first);
    this.score(entry.section, entry.at, values);
    return { values, compared };
  }

  reasons({ section, at, index, first, end }: Entry, inFile: number): Reason[] {
    const { weights, takes } = this;
    const { marks, roles } = this.signals;
    const chunk = first + inFile;
    const shapeOf = (chunk: number) => section.block.shapes[chunk - section.firstChunk] ?? 0;
    const closest = this.closestIn(first, end);
    const own = (chunk: number) => this.ownPoints(chunk, shapeOf(chunk), closest);
    let best = 0;
    for (let other = first; other < end; other++) best = Math.max(best, own(other));

    const ownParts = [
      reason('words', this.wordsPoints(chunk)),
      reason('meaning', this.meaningPoints(chunk, closest)),
      ...marks.map(({ rule, values }) => reason(rule, (values.get(chunk) ?? 0) * weights[rule])),
    ];
    const losses = [
      reason('notFunction', -sumOf(ownParts) * takes.notFunction * notFunction(shapeOf(chunk))),
    ];
    losses.push(reason('short', -sumOf([...ownParts, ...losses]) * takes.short * short(shapeOf(chunk))));
    const share = best === 0 ? 1 : own(chunk) / best;
    const fileParts = this.fileSignals.map(({ rule, values, scale }) =>
      reason(rule, (values[index] ?? 0) * scale * share),
    );
    const parts = [...[...ownParts, ...fileParts].sort((a, b) => b.value - a.value), ...losses];
    const discount = (rule: Rule, kept: number) => parts.push(reason(rule, sumOf(parts) * (kept - 1)));
    for (const { rule, bit } of roles)
      if ((section.block.roles[at] ?? 0) & bit) discount(rule, 1 - weights[rule]);
    discount('depth', this.keptByFile(0, index));
    discount('boilerplate', this.keptByChunk(shapeOf(chunk)));
    return parts;
  }

  private discountFiles(ceilings: Float32Array): void {
    const { scratch, sections, fileSlots } = this.corpus;
    const { strayFolders } = this.signals;
    const byRoles = new Float32Array(this.keptByRoles).map((kept) => kept * ROUNDING_ROOM);
    for (const { block, firstFile } of sections)
      scratch.run('multiplyByPicked', ceilings.subarray(firstFile), block.fileCount, byRoles, block.roles);
    if (strayFolders)
      scratch.run('multiplyByPicked', ceilings, fileSlots, new Float32Array(this.keptByDepth), strayFolders);
  }

  /** Returns the score of a file's best chunk, and writes those of all its chunks to `values`. */
  private score(
    { block, firstFile, firstChunk }: Section,
    at: number,
    values: Float32Array | undefined,
  ): number {
    const { shapes } = block;
    const first = firstChunk + block.startOf(at);
    const end = firstChunk + block.endOf(at);
    const closest = this.closestIn(first, end);
    let bestOwn = 0;
    let best = 0;
    for (let chunk = first; chunk < end; chunk++) {
      const shape = shapes[chunk - firstChunk] ?? 0;
      const own = this.ownPoints(chunk, shape, closest);
      const value = Math.fround(own * this.keptByChunk(shape));
      if (own > bestOwn) bestOwn = own;
      if (value > best) best = value;
      if (values) values[chunk - first] = value;
    }

    let shared = 0;
    for (const signal of this.fileSignals) shared += (signal.values[firstFile + at] ?? 0) * signal.scale;
    const kept = this.keptByFile(block.roles[at] ?? 0, firstFile + at);
    if (bestOwn === 0) {
      // A file that only its path speaks for is shown from its start.
      const start = this.corpus.admitted.indexOf(1, first);
      const value = shared * kept * this.keptByChunk(shapes[start - firstChunk] ?? 0);
      if (values) values[start - first] = value;
      return value;
    }
    const gain = (1 + shared / bestOwn) * kept;
    if (values) for (let i = 0; i < values.length; i++) values[i] = (values[i] ?? 0) * gain;
    return best * gain;
  }

  private ownPoints(chunk: number, shape: number, closest: number): number {
    const points = this.wordsPoints(chunk) + this.meaningPoints(chunk, closest) + (this.marked[chunk] ?? 0);
    if (points === 0 || this.corpus.admitted[chunk] === 0) return 0;
    return points * (1 - this.takes.notFunction * notFunction(shape)) * (1 - this.takes.short * short(shape));
  }

  private wordsPoints(chunk: number): number {
    const { words, meanings } = this.signals;
    const isAlone = meanings !== undefined && Number.isNaN(meanings.cosines[chunk]);
    return (words.words[chunk] ?? 0) * (isAlone ? this.wordsScaleAlone : this.wordsScale);
  }

  private meaningPoints(chunk: number, closest: number): number {
    const { meanings, fileMeaning } = this.signals;
    if (meanings === undefined) return 0;
    return withFileMeaning(meanings.cosines[chunk] ?? 0, closest, fileMeaning) * this.meaningScale;
  }

  private closestIn(first: number, end: number): number {
    const cosines = this.signals.meanings?.cosines;
    let closest = 0;
    for (let chunk = first; cosines && chunk < end; chunk++)
      if ((cosines[chunk] ?? 0) > closest) closest = cosines[chunk] ?? 0;
    return closest;
  }

  private keptByChunk(shape: number): number {
    return shape & IS_BOILERPLATE ? 1 - this.takes.boilerplate : 1;
  }

  private keptByFile(roles: number, index: number): number {
    const strays = this.signals.strayFolders?.[index] ?? 0;
    return (this.keptByRoles[roles] ?? 1) * (this.keptByDepth[strays] ?? 1);
  }
}

function sumOf(reasons: Reason[]): number {
  return reasons.reduce((sum, { value }) => sum + value, 0);
}
