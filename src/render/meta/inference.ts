import { memo } from '../../model/collections.ts';
import { dottedName, is, visitExpressions } from '../../model/expressions.ts';
import type { Argument, Call, Expression, Parameter, SymbolId, SymbolModel } from '../../model/file-model.ts';
import { has, isFunction } from '../../model/symbols.ts';
import type { ResolvedFile } from '../../resolve/file.ts';
import { qualifiedName } from '../../resolve/types.ts';
import { type TypeFinding, writtenAs } from './declared-types.ts';

/** These say nothing, or mean something only where they are declared. */
const UNINFORMATIVE = /\b(?:any|Any|unknown|this|Self|_?[A-Z]|_?T[A-Z_]\w*)\b/;

/** What each language calls the types of its literals. */
const LITERALS: Record<string, Record<string, string | undefined> | undefined> = {
  typescript: {
    string: 'string',
    number: 'number',
    boolean: 'boolean',
    list: 'Array',
    object: 'object',
    nested: 'Function',
    none: 'null',
  },
  python: {
    string: 'str',
    number: 'int',
    boolean: 'bool',
    list: 'list',
    object: 'dict',
    nested: 'Callable',
    none: 'None',
  },
};

/** How many variables a value is followed through. */
const MAX_STEPS = 12;

/** The types that a file's functions do not declare, as its own code and the signatures that it calls show them. */
export function inferTypes(file: ResolvedFile): Map<SymbolId, TypeFinding[]> {
  const literals = LITERALS[file.model.language];
  return literals ? new Inference(file, literals).run() : new Map<SymbolId, TypeFinding[]>();
}

class Inference {
  readonly #found = new Map<SymbolId, TypeFinding[]>();

  constructor(
    private readonly file: ResolvedFile,
    private readonly literals: Record<string, string | undefined>,
  ) {}

  run(): Map<SymbolId, TypeFinding[]> {
    const functions = [...this.file.definitions.values()]
      .map(({ symbol }) => symbol)
      .filter(({ name, bodyStart }) => name && bodyStart);
    for (const symbol of functions) this.#fromDefaults(symbol);
    const calls = [...this.file.calls].sort(([a], [b]) => a.at - b.at);
    for (const [call, { method }] of calls) if (method) this.#fromCall(call, method.symbol);
    for (const symbol of functions) if (!symbol.type) this.#fromResults(symbol);
    return this.#found;
  }

  #add({ id }: SymbolModel, finding: TypeFinding): void {
    memo(this.#found, id, () => []).push(finding);
  }

  #fromDefaults(symbol: SymbolModel): void {
    for (const { name, default: value, defaultText } of symbol.parameters ?? []) {
      const Type = defaultText === this.literals.none ? defaultText : this.#typeOf(value ?? null);
      if (Type) this.#add(symbol, { parameter: name, Type, Source: 'Default' });
    }
  }

  /** An argument tells the type of a parameter that has none, and a typed parameter that of its argument. */
  #fromCall({ arguments: list = [] }: Call, callee: SymbolModel): void {
    for (const [place, argument] of list.entries()) {
      // What follows a spread has no known place.
      if (is(argument.value, 'element') && argument.value.index === undefined) return;
      const parameter = parameterFor(argument, place, callee);
      const given = parameter && this.#typeOf(argument.value);
      const expected = informative(writtenAs(parameter?.type));
      const { local } = this.file.meaningOf(is(argument.value, 'name') ? argument.value : null);
      if (given && !parameter.type)
        this.#add(callee, { parameter: parameter.name, Type: given, Source: 'Caller' });
      else if (expected && !given && local && !('kind' in local.declared))
        this.#add(local.scope.symbol, { parameter: local.name, Type: expected, Source: 'Callee' });
    }
  }

  #fromResults(symbol: SymbolModel): void {
    const { promise } = this.file.program.language(this.file.root).library;
    visitExpressions(symbol.body ?? [], (result) => {
      if (result.kind !== 'return') return;
      const isNull = is(result.value, 'none') && !result.value.missing;
      const type = isNull ? this.literals.none : this.#typeOf(result.value);
      if (!type) return;
      const isWrapped = promise && has(symbol, 'async') && !type.startsWith(`${promise}<`);
      const value = this.#behind(result.value);
      const isCalled = is(value, 'await') || (is(value, 'call') && !value.new && !value.markup);
      this.#add(symbol, {
        Type: isWrapped ? `${promise}<${type}>` : type,
        Source: isCalled ? 'Callee' : 'Return',
      });
    });
  }

  /** As the code would spell it. */
  #typeOf(expression: Expression): string | undefined {
    const value = this.#behind(expression);
    if (value === null) return undefined;
    if (typeof value !== 'object') return this.literals[typeof value];
    switch (value.kind) {
      case 'name':
        return writtenAs(this.file.meaningOf(value).local?.declared.type);
      case 'call':
        return this.#resultOf(value);
      case 'await':
        return this.#typeOf(value.value)?.replace(/^Promise<(.*)>$/, '$1');
      case 'cast':
        return value.type.arguments ? undefined : informative(/^\w.*/.exec(value.type.name)?.[0]);
      case 'concat':
        return value.parts.some((part) => typeof part === 'string') ? this.literals.string : undefined;
      case 'list':
        return value.type ?? this.literals.list;
      case 'nested':
        return isFunction(value.symbol) ? this.literals.nested : undefined;
      case 'object':
        return this.literals.object;
      default:
        return undefined;
    }
  }

  #resultOf(call: Call): string | undefined {
    if (call.markup) return 'JSX.Element';
    if (call.new) return dottedName(call.callee)?.replace(/^this\b.*/, '');
    const { callee, method, receiver } = this.file.calls.get(call) ?? {};
    if (callee?.isType) return receiver?.symbol && qualifiedName(receiver.symbol.parts[0]);
    return informative(writtenAs(method?.symbol.type));
  }

  /** What a variable without a type was first given. */
  #behind(expression: Expression): Expression {
    let value = expression;
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      const declared = is(value, 'name') ? this.file.meaningOf(value).local?.declared : undefined;
      if (is(value, 'group') && value.yields && value.block) value = value.parts.at(-1) ?? null;
      else if (declared && 'kind' in declared && !declared.type) value = declared.value ?? null;
      else break;
    }
    return value;
  }
}

function parameterFor(
  { name }: Argument,
  place: number,
  { parameters = [] }: SymbolModel,
): Parameter | undefined {
  if (name !== undefined) return parameters.find((each) => each.name === name);
  return parameters[place]?.modifier ? undefined : parameters[place];
}

function informative(type: string | undefined): string | undefined {
  return type === undefined || UNINFORMATIVE.test(type) ? undefined : type;
}
