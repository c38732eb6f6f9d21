import type { CSharpOutline, TypeHeader, Using } from '../../../contract/csharp-outline.ts';
import type { AnalysedFile, Facts } from '../../../contract/links.ts';
import { byPath } from '../../../contract/order.ts';
import { groupBy, memo, only } from '../collections.ts';
import { findFacts, fullNameOf } from '../fact-keys.ts';
import { Projects } from './projects.ts';
import { has, type TypePart, type TypeSymbol } from './types.ts';
import { lastName } from './written-type.ts';

/** Finds the type that a name means, by the compiler's rules. An ambiguous name means nothing. */
export class Names {
  readonly projects: Projects;
  readonly #named = new Map<string, TypeSymbol[]>();
  readonly #usings = new Map<string, Using[]>();
  readonly #current: Map<string, TypeHeader[]>;

  /** `current` stands in for its own stored facts, which lag behind unsaved text. */
  constructor(
    private readonly facts: Facts,
    private readonly current?: AnalysedFile,
  ) {
    this.projects = new Projects(facts);
    this.#current = groupBy(current?.analysis.csharp?.types ?? [], ({ name }) => name);
  }

  /** Every type of the repository that has this simple name. */
  named(name: string): TypeSymbol[] {
    return memo(this.#named, name, () => {
      const path = this.current?.path ?? '';
      const others = findFacts(this.facts, 'type', name).filter((found) => found.path !== path);
      const own = (this.#current.get(name) ?? []).map((header) => ({ path, header }));
      const parts = [...others.map((found) => ({ path: found.path, header: found.value })), ...own].sort(
        byPath,
      );
      // The parts of a partial type share a project. Other types of one name are told apart by their files.
      const homeOf = (part: TypePart) =>
        parts.length > 1 && has(part.header, 'partial') ? this.projects.of(part.path) : part.path;
      const groups = groupBy(parts, (part) => `${genericNameOf(part.header)}@${homeOf(part)}`);
      return [...groups].flatMap(([id, [first, ...rest]]): TypeSymbol[] =>
        first
          ? [
              {
                id,
                name,
                fullName: fullNameOf(first.header),
                kind: first.header.kind,
                parts: [first, ...rest],
              },
            ]
          : [],
      );
    });
  }

  symbolOf(part: TypePart): TypeSymbol {
    const { header, path } = part;
    const name = genericNameOf(header);
    const isPart = (other: TypePart) => other.path === path && genericNameOf(other.header) === name;
    const known = this.named(header.name).find(({ parts }) => parts.some(isPart));
    return (
      known ?? {
        id: `${name}@${path}`,
        name: header.name,
        fullName: fullNameOf(header),
        kind: header.kind,
        parts: [part],
      }
    );
  }

  /** `name` may be qualified. Aliases are not expanded: see `alias`. */
  resolve(name: string, arity: number, scope: TypePart): TypeSymbol | undefined {
    const candidates = this.named(lastName(name)).filter(({ parts }) => arityOf(parts[0].header) === arity);
    if (candidates.length === 0) return undefined;
    for (
      let outer = fullNameOf(scope.header);
      ;
      outer = outer.slice(0, Math.max(0, outer.lastIndexOf('.')))
    ) {
      const wanted = outer ? `${outer}.${name}` : name;
      const matches = candidates.filter(({ fullName }) => fullName === wanted);
      if (matches.length > 0) return this.#choose(matches, scope.path);
      if (!outer) break;
    }
    const imported = this.usings(scope.path).filter(({ alias }) => !alias);
    const isImported = ({ fullName }: TypeSymbol) =>
      fullName.endsWith(`.${name}`) &&
      imported.some(({ target }) => imports(target, fullName.slice(0, -name.length - 1), scope));
    return this.#choose(candidates.filter(isImported), scope.path);
  }

  /** The target of the alias with which `name` starts. */
  alias(name: string, scope: TypePart): string | undefined {
    const dot = name.indexOf('.');
    const first = dot < 0 ? name : name.slice(0, dot);
    const using = this.usings(scope.path).find(({ alias }) => alias === first);
    return using && using.target + name.slice(first.length);
  }

  /** Whether code in `scope` can use the extension methods of `namespace`. */
  sees(namespace: string, scope: TypePart): boolean {
    if (!namespace || `${scope.header.namespace}.`.startsWith(`${namespace}.`)) return true;
    // The SDK imports these without being asked, which is why projects put their extensions in them.
    if (/^(?:System|Microsoft)(?:\.|$)/.test(namespace)) return true;
    return this.usings(scope.path).some(({ target }) => imports(target, namespace, scope));
  }

  /** A file's own usings, and then its project's global ones. */
  usings(path: string): Using[] {
    return memo(this.#usings, path, () => {
      const outline: CSharpOutline | undefined =
        path === this.current?.path ? this.current.analysis.csharp : undefined;
      const own = outline?.usings ?? findFacts(this.facts, 'usings', path)[0]?.value ?? [];
      return [...own, ...this.projects.globalUsings(path)];
    });
  }

  #choose(symbols: TypeSymbol[], from: string): TypeSymbol | undefined {
    if (symbols.length < 2) return symbols[0];
    const within = (test: (path: string) => boolean) =>
      symbols.filter(({ parts }) => parts.some(({ path }) => test(path)));
    return (
      only(within((path) => path === from)) ??
      only(within((path) => this.projects.of(path) === this.projects.of(from))) ??
      only(within((path) => this.projects.visibleFrom(from).has(this.projects.of(path))))
    );
  }
}

/** Tells `Result` from `Result<T>`. */
export function genericNameOf(header: TypeHeader): string {
  return `${fullNameOf(header)}\`${arityOf(header)}`;
}

function arityOf(header: TypeHeader): number {
  return header.typeParameters?.length ?? 0;
}

/** A using inside a namespace may be relative to it. */
function imports(target: string, namespace: string, scope: TypePart): boolean {
  if (target === namespace) return true;
  return (
    namespace.endsWith(`.${target}`) &&
    `${scope.header.namespace}.`.startsWith(namespace.slice(0, -target.length))
  );
}
