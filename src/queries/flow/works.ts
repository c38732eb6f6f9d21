import { memo } from '../../model/collections.ts';
import type { Codebase } from '../codebase.ts';
import type { Work } from './downstream.ts';
import { isGo } from './programs.ts';
import type { Link, Step } from './steps.ts';
import { keyOfType } from './type-arguments.ts';

/** Each of these has its code resolved again. Further steps stand for all the ways to them. */
const MAX_STEPS_WITH_INPUTS = 400;

/** What is done below one step, with each function's inputs followed. Steps that do the same are one. */
export class Works {
  readonly start: Step;
  readonly #works = new Map<Step, Work>();

  constructor(
    first: Step,
    /** The file that declares the entry point. */
    origin: string,
    follows: (link: Link) => boolean,
    private readonly codebase: Codebase,
  ) {
    const { flow, downstream } = codebase;
    this.start = flow.given(first, downstream.frames?.unknown);
    const reached = new Set([this.start]);
    for (const step of reached) {
      const work = downstream.of(step);
      const links = work.links.map((link) => {
        const isFollowed = !link.recurring && follows(link);
        const hasRoom = reached.has(link.to) || reached.size < MAX_STEPS_WITH_INPUTS;
        const to = isFollowed && hasRoom ? link.to : flow.given(link.to, undefined);
        if (isFollowed) reached.add(to);
        return to === link.to ? link : { ...link, to };
      });
      this.#works.set(step, { ...work, links });
    }
    this.#keepWithinPrograms(origin);
    this.#merge();
  }

  get steps(): Iterable<Step> {
    return this.#works.keys();
  }

  of(step: Step): Work {
    return this.#works.get(step) ?? this.codebase.downstream.of(step);
  }

  /** Leaves out the implementations that are only in other programs. A request or a message starts another. */
  #keepWithinPrograms(first: string): void {
    const { programs } = this.codebase.flow;
    const reached = new Map([[first, new Set([this.start])]]);
    const taken = new Map<Step, Set<Link>>();
    const pending: [string, Step][] = [[first, this.start]];
    for (const [origin, step] of pending) {
      const kept = memo(taken, step, () => new Set<Link>());
      for (const link of programs.takenFrom(origin, this.#works.get(step)?.links ?? [])) {
        kept.add(link);
        const next = link.entry && [origin, link.entry.path].some(isGo) ? link.entry.path : origin;
        const steps = memo(reached, next, () => new Set<Step>());
        if (steps.size < steps.add(link.to).size) pending.push([next, link.to]);
      }
    }
    for (const [step, work] of this.#works) {
      const kept = taken.get(step);
      if (kept) work.links = work.links.filter((link) => kept.has(link));
      else this.#works.delete(step);
    }
  }

  /** Starts with one group for each function, and splits groups until the members of each lead to the same groups. */
  #merge(): void {
    const { flow } = this.codebase;
    const numbers = new Map<Step, number>();
    const numberOf = (step: Step) => memo(numbers, step, () => numbers.size);
    const given = [...this.#works].filter(([step]) => step.inputs);
    let heads = new Map(given.map(([step]) => [step, flow.given(step, undefined)]));
    const headOf = (step: Step) => heads.get(step) ?? step;
    for (let before = -1, count = 0; count !== before;) {
      const groups = new Map<string, Step>();
      heads = new Map(
        given.map(([step, { links, entities, deadEnds }]) => {
          const key = [
            numberOf(headOf(step)),
            ...links.map(({ to }) => numberOf(headOf(to))),
            ...entities.map(({ port, entity }) => port.kind + keyOfType(entity)),
            ...deadEnds.map(({ symbol }) => symbol),
          ].join();
          return [step, memo(groups, key, () => step)];
        }),
      );
      [before, count] = [count, groups.size];
    }
    for (const [step, work] of given) {
      if (headOf(step) !== step) this.#works.delete(step);
      else work.links = work.links.map((link) => ({ ...link, to: headOf(link.to) }));
    }
  }
}
