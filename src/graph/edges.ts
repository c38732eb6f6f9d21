import type { AnalysedFile } from '../contract/links.ts';
import { lastName } from '../model/expressions.ts';
import { fileId } from '../model/ids.ts';
import type { Edge } from '../model/graph.ts';
import type { ResolvedFile } from '../resolve/file.ts';
import type { Mention } from '../resolve/observer.ts';
import { isKnown, type Member, referenceTo } from '../resolve/types.ts';
import { lineAt } from './lines.ts';
import { overrideEdges } from './overrides.ts';

/** A file's edges, by line. A name that is mentioned twice on one line has one. */
export function edgesOf(file: AnalysedFile, resolved: ResolvedFile): Edge[] {
  const edges = [...importEdges(file, resolved), ...overrideEdges(file, resolved)];
  const seen = new Set<string>();
  const { staticTypes = false } = resolved.program.language(resolved.root);
  for (const mention of resolved.mentions) {
    const { members, external, module, type } = mention.meaning;
    // A position below zero is that of something implied, and a type without a declaration is a parameter.
    if (mention.at < 0 || (!members && (external ?? module ?? type?.parameter ?? mention.meaning.isType)))
      continue;
    const line = lineAt(file, mention.at);
    const { targets, guess } = targetsOf(mention, staticTypes);
    for (const target of targets) {
      const key = `${line} ${mention.kind} ${mention.scope.symbol.id} ${target?.symbol.id ?? mention.name}`;
      if (seen.size < seen.add(key).size)
        edges.push(edgeOf(mention, target, line, guess, targets.length > 1));
    }
  }
  return edges.sort((a, b) => a.line - b.line);
}

/** The declarations that a mention leads to. An unresolved one has the one target `undefined`. */
export function targetsOf(
  { kind, meaning }: Mention,
  staticTypes: boolean,
): { targets: (Member | undefined)[]; guess: boolean } {
  const { members, alternatives = [], guess } = meaning;
  if (!members) return { targets: [undefined], guess: false };
  if (guess) return { targets: nearest(members), guess };
  if (members.length === 1 && alternatives.length === 0) return { targets: members, guess: false };
  // Without static types, overloads are signatures of the one function that follows them.
  if (!staticTypes) return { targets: [...nearest(members).slice(-1), ...alternatives], guess: false };
  return {
    targets: kind === 'calls' ? [...members.slice(0, 1), ...alternatives] : nearest(members),
    guess: false,
  };
}

/** A function that is passed as a value may be any of its overloads, but not one that those override. */
function nearest(members: Member[]): Member[] {
  return members.filter(({ owner }) => owner?.symbol === members[0]?.owner?.symbol);
}

function edgeOf(
  mention: Mention,
  target: Member | undefined,
  line: number,
  guess: boolean,
  isAlternative: boolean,
): Edge {
  const { kind, scope, name, receiver, typeArguments, direct, own, assigns } = mention;
  const isTelling =
    receiver && (receiver.arguments.some(isKnown) || receiver.symbol !== target?.owner?.symbol);
  return {
    kind,
    from: scope.symbol.id,
    to: target?.symbol.id,
    name,
    line,
    guess: guess || undefined,
    direct: (target && direct) || undefined,
    own: (target && own) || undefined,
    assigns: assigns === true || undefined,
    receiver: target && isTelling && kind !== 'uses' ? referenceTo(receiver) : undefined,
    typeArguments: target && typeArguments?.some(isKnown) ? typeArguments.map(referenceTo) : undefined,
    alternative: isAlternative || undefined,
  };
}

function importEdges(file: AnalysedFile, { model, root, program }: ResolvedFile): Edge[] {
  return model.imports.flatMap((statement): Edge[] => {
    const { members, path } = program.resolver(root).imported(statement, root);
    const to = members?.[0]?.symbol.id ?? (path === undefined ? undefined : fileId(path));
    const name = statement.name === undefined || statement.name === '*' ? statement.module : statement.name;
    const line = lineAt(file, statement.at);
    return to === undefined
      ? []
      : [{ kind: 'imports', from: root.symbol.id, to, name: members ? lastName(name) : name, line }];
  });
}
