import type { CallLink, CallSummary, ImportLink } from '../../contract/meta.ts';
import { targetsOf } from '../../graph/edges.ts';
import { groupBy, listOf, memo } from '../../model/collections.ts';
import { visitExpressions } from '../../model/expressions.ts';
import type { Import, SymbolModel } from '../../model/file-model.ts';
import { codeOf, spelling } from '../../model/symbols.ts';
import type { ResolvedFile } from '../../resolve/file.ts';
import { isLocal, type Member, qualifiedName } from '../../resolve/types.ts';

/** A mention of a symbol. */
export interface Target {
  at: number;
  /** A file has one object for all its mentions of a name in a path. */
  link: CallLink;
  called: SymbolModel | undefined;
}

/** The calls that the language's rules resolve, and the other mentions of symbols in other files. */
export function mentionsOf(files: ResolvedFile[]): Target[] {
  const found: Target[] = [];
  const byName = new Map<string, CallLink>();
  const bySymbol = new Map<SymbolModel, CallLink | undefined>();
  const linkTo = (target: Member) => {
    const link = { Symbol: nameOf(target), Path: target.path };
    return isLocal(target) ? undefined : memo(byName, `${link.Symbol}\n${link.Path}`, () => link);
  };
  for (const { mentions, program, root } of files) {
    const { staticTypes = false } = program.language(root);
    for (const mention of mentions) {
      const { at, kind, meaning } = mention;
      if (at < 0 || !meaning.members || meaning.guess) continue;
      for (const target of targetsOf(mention, staticTypes).targets) {
        if (!target || (kind !== 'calls' && target.path === root.path)) continue;
        const link = memo(bySymbol, target.symbol, () => linkTo(target));
        if (link) found.push({ at, link, called: kind === 'calls' ? target.symbol : undefined });
      }
    }
  }
  return found;
}

/** One link for each import statement, and for each module that an expression loads. */
export function importsOf({
  model,
  root,
  program,
  definitions,
}: ResolvedFile): { at: number; link: ImportLink }[] {
  const { staticTypes } = program.language(root);
  const imports = [...model.imports];
  visitExpressions(
    staticTypes ? [] : [...definitions.values()].flatMap(({ symbol }) => codeOf(symbol)),
    (expression) => {
      if (expression.kind === 'module') imports.push(expression);
    },
  );
  return [...groupBy(imports, ({ at, module }) => `${at} ${module}`).values()].flatMap((statement) => {
    const [first] = statement;
    if (!first?.module) return [];
    const { path, members } = program.resolver(root).imported(first, root);
    const Names = listOf(statement.map((each) => importedName(each, model.language, staticTypes)));
    // A namespace or a package has many files.
    const Path = staticTypes && !members ? undefined : path;
    return { at: first.at, link: { Module: first.module, ...(Names && { Names }), ...(Path && { Path }) } };
  });
}

function importedName(
  { name, alias, exported }: Import,
  language: string,
  staticTypes = false,
): string | undefined {
  if (staticTypes) return alias ?? (name === '*' ? undefined : name);
  if (language !== 'typescript') return name;
  return name === 'default' && !exported ? alias : (name ?? (alias && '*'));
}

/** A constructor goes by its type, and a member of a module's default export by its own name. */
function nameOf(target: Member): string {
  const named = target.symbol.kind === 'constructor' ? (target.parent ?? target) : target;
  return qualifiedName(named).replace(/^default\./, '') || target.symbol.name;
}

export function summaryOf(
  link: CallLink,
  { parameters = [], type, kind }: SymbolModel,
  Count: number,
): CallSummary {
  const Params = parameters
    .map(({ name, type }) => (type ? `${name}: ${spelling(type)}` : name))
    .filter(Boolean);
  const Returns = type && (kind === 'function' || kind === 'method') ? spelling(type) : undefined;
  return {
    Symbol: link.Symbol,
    Path: link.Path,
    ...(Params.length > 0 && { Params }),
    ...(Returns && { Returns }),
    Count,
  };
}
