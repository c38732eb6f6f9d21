import TinyQueue from 'tinyqueue';
import type { Corpus, Entry } from './corpus.ts';
import type { Scores } from './scores.ts';

/** Each round takes in the files whose ceilings are within this share of the highest one that is left. */
const ROUND_SHARE = 0.92;
/** The round that takes in all the rest. */
const LAST_ROUND = 40;

/** The files that may have a hit, by their estimated scores. Only those with a high ceiling are ever scored. */
export class Candidates {
  private readonly scored = new TinyQueue<{ entry: Entry; estimate: number }>(
    [],
    (a, b) => b.estimate - a.estimate,
  );
  /** Zero for a file that has been scored. */
  private readonly ceilings: Float32Array;
  private highest: number;
  private round = 0;

  constructor(
    private readonly corpus: Corpus,
    private readonly scores: Scores,
  ) {
    this.ceilings = scores.ceilings();
    this.highest = this.highestLeft();
  }

  /** The best estimate that is left, if it is at least `wanted`. Otherwise 0. */
  peek(wanted: number): number {
    const best = () => this.scored.peek()?.estimate ?? 0;
    while (this.highest > 0 && this.highest >= Math.max(best(), wanted)) this.scoreRound();
    return best() >= wanted ? best() : 0;
  }

  /** All the files that have the estimate that `peek` gave, so that their order in the corpus cannot show. */
  take(estimate: number): Entry[] {
    const entries: Entry[] = [];
    for (let next; (next = this.scored.peek()) && next.estimate === estimate; this.scored.pop())
      entries.push(next.entry);
    return entries;
  }

  private scoreRound(): void {
    const { scratch, admittedFiles } = this.corpus;
    const lowest = this.round++ < LAST_ROUND ? this.highest * ROUND_SHARE : 0;
    for (const file of scratch.placesAtLeast(this.ceilings, admittedFiles, lowest)) this.score(file);
    this.highest = this.highestLeft();
  }

  private highestLeft(): number {
    const { scratch, admittedFiles, fileSlots } = this.corpus;
    return scratch.run('largest', this.ceilings, fileSlots, admittedFiles);
  }

  private score(file: number): void {
    const entry = this.corpus.entry(file);
    const estimate = Math.fround(this.scores.estimate(entry));
    this.ceilings[file] = 0;
    if (estimate > 0) this.scored.push({ entry, estimate });
  }
}
