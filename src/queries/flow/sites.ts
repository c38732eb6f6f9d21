import { groupBy } from '../../model/collections.ts';
import type { Inputs, CallSite, Callee } from '../../model/frames.ts';
import type { Port } from '../../model/ports.ts';
import type { CodeEdge, CodeSymbol } from '../code-graph.ts';

/** An edge as one frame takes it. */
export interface TakenEdge {
  edge: CodeEdge;
  target?: Callee;
  inputs?: Inputs;
  alternative?: boolean;
}

/** Joins the sites of a frame to the stored edges and ports of its code. Without sites, those stand as they are. */
export class Sites {
  readonly #byLine: Map<string, CallSite[]>;

  constructor(private readonly sites: CallSite[]) {
    this.#byLine = groupBy(sites, ({ holder, line }) => `${holder} ${line}`);
  }

  /** Whether nothing on a port's line runs. */
  skips({ symbol, line }: Port): boolean {
    return this.#byLine.get(`${symbol} ${line}`)?.every(({ skipped }) => skipped) ?? false;
  }

  outermostCall({ symbol, line }: Port): CallSite | undefined {
    return this.#byLine.get(`${symbol} ${line}`)?.findLast(({ kind }) => kind === 'calls');
  }

  /** The outermost call on a port's line that is given an object. */
  sending({ symbol, line }: Port): CallSite | undefined {
    return this.#byLine.get(`${symbol} ${line}`)?.findLast(({ argumentTypes }) => argumentTypes);
  }

  taken(edges: CodeEdge[], code: CodeSymbol[]): TakenEdge[] {
    const stored = edges.flatMap((edge): TakenEdge[] => {
      const sites = this.#byLine
        .get(`${edge.from} ${edge.line}`)
        ?.filter(({ name, kind }) => name === edge.name && kind === edge.kind);
      if (!sites?.length) return [{ edge }];
      return sites.flatMap((site) => {
        if (site.skipped) return [];
        const overrides = site.targets?.filter(({ member }) => member === undefined);
        return (
          overrides?.map((target) => takenTo(edge, target, overrides)) ?? [
            { edge, inputs: edge.to === undefined ? undefined : site.inputs },
          ]
        );
      });
    });
    const found = this.sites.flatMap(({ kind, holder, line, name, targets = [], callbacks = [] }) => {
      if (targets.length + callbacks.length === 0) return [];
      const path = code.find(({ id }) => id === holder)?.path;
      if (path === undefined) return [];
      const edgeTo = ({ member, guess }: Callee): CodeEdge => ({
        kind,
        from: holder,
        to: member,
        name,
        path,
        line,
        guess,
      });
      const named = targets.filter(({ member }) => member !== undefined);
      return [
        ...named.map((target) => takenTo(edgeTo(target), target, named)),
        ...callbacks.map((target) => ({ edge: edgeTo(target), inputs: target.inputs })),
      ];
    });
    return [...stored, ...found];
  }
}

function takenTo(edge: CodeEdge, target: Callee, all: Callee[]): TakenEdge {
  const alternative = all.some(({ receiver }) => receiver?.id !== target.receiver?.id);
  return { edge, target, inputs: target.inputs, alternative };
}
