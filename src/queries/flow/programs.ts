import { posix } from 'node:path';
import { groupBy, memo } from '../../model/collections.ts';
import { fileId } from '../../model/ids.ts';
import type { CodeGraph } from '../code-graph.ts';
import type { Link } from './steps.ts';

/** Which Go programs each package is built into. An object's type is always in a package that its program imports. */
export class Programs {
  readonly #programs = new Map<string, string[]>();
  #files: Map<string, string[]> | undefined;

  constructor(private readonly graph: CodeGraph) {}

  /** The links that can be taken in a program that has the file `origin`. A call keeps at least one. */
  takenFrom(origin: string, links: Link[]): Link[] {
    const rivals = isGo(origin) ? links.filter(({ alternative, entry }) => alternative && !entry) : [];
    const apart = [...groupBy(rivals, ({ line, name }) => `${line} ${name}`).values()].flatMap((site) => {
      const others = site.filter(({ to }) => this.#areApart(origin, to.symbol.path));
      return others.length < site.length ? others : [];
    });
    return apart.length > 0 ? links.filter((link) => !apart.includes(link)) : links;
  }

  /** Nothing is known of a package that no program of the repository imports. */
  #areApart(a: string, b: string): boolean {
    const [first = [], second = []] = [a, b].map((path) => this.#programsOf(posix.dirname(path)));
    return first.length > 0 && second.length > 0 && !first.some((each) => second.includes(each));
  }

  #programsOf(folder: string): string[] {
    const { graph } = this;
    const files = (this.#files ??= groupBy(graph.stored.paths().filter(isGo), (path) => posix.dirname(path)));
    return memo(this.#programs, folder, () => {
      const importers = new Set([folder]);
      for (const each of importers) {
        for (const { kind, path } of (files.get(each) ?? []).flatMap((file) =>
          graph.stored.edgesTo(fileId(file)),
        ))
          if (kind === 'imports' && !path.endsWith('_test.go')) importers.add(posix.dirname(path));
      }
      return graph
        .namesakes('main', files.get(folder)?.[0] ?? '')
        .flatMap(({ kind, path }) =>
          kind === 'function' && importers.has(posix.dirname(path)) ? posix.dirname(path) : [],
        );
    });
  }
}

export function isGo(path: string): boolean {
  return path.endsWith('.go');
}
