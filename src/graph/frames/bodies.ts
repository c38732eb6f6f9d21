import type { AnalysedFile } from '../../contract/links.ts';
import { groupBy, memo } from '../../model/collections.ts';
import type { Conditional } from '../../model/conditions.ts';
import { calleeOf, is, partsOf, visitExpressions } from '../../model/expressions.ts';
import type {
  Call,
  Expression,
  FileModel,
  Name,
  Parameter,
  SymbolId,
  SymbolModel,
} from '../../model/file-model.ts';
import { childrenOf, codeOf, isType } from '../../model/symbols.ts';
import { ResolvedFile } from '../../resolve/file.ts';
import type { Program } from '../../resolve/program.ts';
import { type Definition, isLocal, type Local, scopesOf } from '../../resolve/types.ts';
import { type Assignment, assignmentsIn } from '../ports/values.ts';

/** A longer function is generated, and the time to follow its values grows faster than its length. */
const MAX_LENGTH = 100_000;

/** As in `name += more`, `ref name` and `nonlocal name`. */
const CHANGE = /\b(\w{1,60}) ?[+|&^?]{1,2}=|\b(?:ref|out|nonlocal) (\w+)/g;

/** The library's functions that run a lambda for each item of a list. */
const LOOPS = /^(?:forEach|map|mapNotNull|flatMap|filter|any|all|some|every|select|where)$/i;

/** The resolved code of one function or value. */
export interface Body {
  definition: Definition;
  file: AnalysedFile;
  resolved: ResolvedFile;
  conditionals: Conditional[];
  /** By the offset of its name, each call and each other use of a name. */
  named: Map<number, Name | Call>;
  assignments: Assignment[];
  /** For each variable, the assignments after the one that declares it. */
  reassignments: Map<Local['declared'] | undefined, Assignment[]>;
  /** The names that may change in a way that the model does not record. */
  changed: Set<string>;
  /** The list for each of whose items a lambda runs, and the parameter that takes them. */
  loops: Map<SymbolModel, { list: Expression; item: Parameter | undefined }>;
  /** The names and calls that are reached with `?.`. */
  optional: Map<Name, { start: number; end: number }>;
}

interface ModelledFile {
  file: AnalysedFile;
  model: FileModel;
  definitions: Map<SymbolId, Definition>;
}

/** Resolves stored code again, one member at a time, since a trace needs few of a file's members. */
export class Bodies {
  readonly #sources = new Map<string, ModelledFile | undefined>();
  readonly #resolved = new Map<Definition, ResolvedFile>();
  readonly #bodies = new Map<SymbolId, Body | undefined>();

  constructor(
    private readonly program: Program,
    private readonly read: (path: string) => AnalysedFile | undefined,
  ) {}

  definition(id: SymbolId, path: string): Definition | undefined {
    return this.#source(path)?.definitions.get(id);
  }

  of(id: SymbolId, path: string): Body | undefined {
    return memo(this.#bodies, id, () => {
      const [source, written] = [this.#source(path), this.definition(id, path)];
      const holder = written && scopesOf(written).find((each) => !isLocal(each));
      if (
        !source ||
        !holder ||
        isType(written.symbol) ||
        written.symbol.end - written.symbol.start > MAX_LENGTH
      )
        return undefined;
      const { file, model } = source;
      const resolved = memo(
        this.#resolved,
        holder,
        () => new ResolvedFile(path, model, this.program, holder),
      );
      const definition = resolved.definitions.get(id);
      if (!definition) return undefined;
      const { start, end } = definition.symbol;
      const named = namesIn(codeOf(definition.symbol));
      const conditionals = model.conditionals?.filter((each) => each.start >= start && each.end <= end) ?? [];
      const assignments = assignmentsIn(resolved);
      return {
        definition,
        file,
        resolved,
        conditionals,
        named,
        assignments,
        reassignments: reassignmentsAmong(assignments, resolved),
        changed: new Set([
          ...Array.from(file.text.slice(start, end).matchAll(CHANGE), ([, a, b]) => a ?? b ?? ''),
          ...assignments.flatMap(({ target }) => (is(target, 'name') ? [] : namesAssignedTogether(target))),
        ]),
        loops: loopsIn(resolved),
        optional: optionalIn(named, file.text),
      };
    });
  }

  #source(path: string): ModelledFile | undefined {
    return memo(this.#sources, path, () => {
      const file = this.read(path);
      const model = file?.analysis.model;
      if (!model) return undefined;
      const all: Definition[] = [{ path, language: model.language, symbol: model.root }];
      for (const parent of all)
        for (const symbol of childrenOf(parent.symbol)) all.push({ ...parent, symbol, parent });
      return { file, model, definitions: new Map(all.map((each) => [each.symbol.id, each])) };
    });
  }
}

/** By their offsets. A call comes after its callee, and so takes its place. */
export function namesIn(
  code: Expression[],
  named = new Map<number, Name | Call>(),
): Map<number, Name | Call> {
  visitExpressions(code, (each) => {
    if (each.kind === 'nested') namesIn(codeOf(each.symbol), named);
    else if (each.kind === 'name') named.set(each.at, each);
    else if (each.kind === 'call')
      named.set(calleeOf(each)?.at ?? (is(each.callee, 'type') ? each.callee.type.at : each.at), each);
  });
  return named;
}

function reassignmentsAmong(assignments: Assignment[], resolved: ResolvedFile): Body['reassignments'] {
  const variableOf = ({ target }: Assignment) => resolved.meaningOf(target).local?.declared;
  const later = assignments.filter((each) => {
    const variable = variableOf(each);
    return !(variable && 'kind' in variable && is(each.target, 'name') && each.target.at === variable.at);
  });
  return groupBy(later, variableOf);
}

/** As in `a, b = f()`. */
function namesAssignedTogether(target: Expression): string[] {
  if (is(target, 'name')) return target.of === undefined ? [target.name] : [];
  return is(target, 'element') ? [] : partsOf(target).flatMap(namesAssignedTogether);
}

function loopsIn({ calls }: ResolvedFile): Body['loops'] {
  const loops: Body['loops'] = new Map();
  for (const [call, { method }] of calls) {
    const name = calleeOf(call);
    const isFold = name?.name === 'fold' && !is(call.arguments?.[0]?.value, 'nested');
    const lambda = call.arguments?.[isFold ? 1 : 0]?.value;
    if (method || name?.of === undefined || !is(lambda, 'nested') || !(isFold || LOOPS.test(name.name)))
      continue;
    const { parameters = [] } = lambda.symbol;
    const item = parameters.length === (isFold ? 2 : 1) ? parameters.at(-1) : undefined;
    loops.set(lambda.symbol, { list: name.of, item });
  }
  return loops;
}

function optionalIn(named: Body['named'], text: string): Body['optional'] {
  const optional: Body['optional'] = new Map();
  for (const [start, each] of named) {
    const name = text.startsWith('?.', start - 2) ? (is(each, 'call') ? calleeOf(each) : each) : undefined;
    if (name?.of !== undefined) optional.set(name, { start, end: is(each, 'call') ? each.end : start + 1 });
  }
  return optional;
}
