import type { TypeEntry, Types, TypeSet } from '../../contract/meta.ts';
import { groupBy, uniqueBy } from '../../model/collections.ts';
import type { SymbolModel, WrittenType } from '../../model/file-model.ts';
import { isFunction, spelling } from '../../model/symbols.ts';
import type { ResolvedFile } from '../../resolve/file.ts';

/** A type of the named parameter, or else of the result. */
export interface TypeFinding extends TypeEntry {
  parameter?: string;
}

const JSDOC_TAG = /@(param|returns?)[ \t]+\{([^{}\n]{1,200})\}(?:[ \t]+\[?([\w$]+)(?![\w$.]))?/g;

/** How far above a function its doc comment is looked for. */
const LONGEST_COMMENT = 4000;

/** Each part of a long function repeats its types. */
const MOST_TYPES = 256;

/** A file's functions and getters that have a name. */
export function functionsOf({ definitions }: ResolvedFile): SymbolModel[] {
  const isGetter = ({ kind, bodyStart }: SymbolModel) => kind === 'property' && bodyStart !== undefined;
  return [...definitions.values()]
    .map(({ symbol }) => symbol)
    .filter((symbol) => symbol.name && (isFunction(symbol) || isGetter(symbol)));
}

/** What a function's annotations say, and for what has none, its JSDoc comment. */
export function declaredTypes(symbol: SymbolModel, language: string, text: string): TypeFinding[] {
  const { receiver, parameters = [], type } = symbol;
  const annotated = [
    ...(receiver?.modifier === 'this' ? [receiver] : []),
    ...parameters.filter(({ name }) => name && name !== '_'),
    { name: undefined, type },
  ].flatMap(({ name, type }): TypeFinding[] => {
    const Type = writtenAs(type);
    return Type ? [{ parameter: name, Type, Source: 'Annotation' }] : [];
  });
  return language === 'typescript'
    ? [...annotated, ...typesInDoc(symbol, commentAbove(symbol, text))]
    : annotated;
}

/** A type that was too long to keep whole is a structure spelt out, which the signature shows better. */
export function writtenAs(type: WrittenType | undefined): string | undefined {
  const text = type && spelling(type);
  return text?.endsWith('…') ? undefined : text;
}

/** A type is inferred only where none is declared. */
export function typesOf(all: TypeFinding[]): Types | undefined {
  const findings = all.slice(0, MOST_TYPES);
  const declared = findings.filter(({ Source }) => Source === 'Annotation' || Source === 'Doc');
  const annotated = new Set(declared.map(({ parameter }) => parameter));
  const Declared = typeSetOf(declared);
  const Inferred = typeSetOf(findings.filter(({ parameter }) => !annotated.has(parameter)));
  return (Declared ?? Inferred) && { ...(Declared && { Declared }), ...(Inferred && { Inferred }) };
}

function typeSetOf(findings: TypeFinding[]): TypeSet | undefined {
  if (findings.length === 0) return undefined;
  const distinct = uniqueBy(findings, ({ parameter = '', Type }) => `${parameter}\n${Type}`);
  const groups = [...groupBy(distinct, ({ parameter = '' }) => parameter)].map(
    ([name, group]) => [name, group.map(({ Type, Source }) => ({ Type, Source }))] as const,
  );
  const parameters = groups.filter(([name]) => name !== '');
  const Returns = groups.find(([name]) => name === '')?.[1];
  return {
    ...(parameters.length > 0 && { Params: Object.fromEntries(parameters) }),
    ...(Returns && { Returns }),
  };
}

function typesInDoc({ parameters = [], type }: SymbolModel, comment: string): TypeFinding[] {
  return [...comment.matchAll(JSDOC_TAG)].flatMap(([, tag, written = '', name]): TypeFinding[] => {
    const Type = written.trim();
    if (!Type) return [];
    if (tag !== 'param') return type ? [] : [{ Type, Source: 'Doc' }];
    return parameters.some((each) => each.name === name && !each.type)
      ? [{ parameter: name, Type, Source: 'Doc' }]
      : [];
  });
}

/** The block comment that ends on the line above a function. */
function commentAbove({ start }: SymbolModel, text: string): string {
  const before = text.slice(Math.max(0, start - LONGEST_COMMENT), start);
  const above = before.slice(0, before.lastIndexOf('\n') + 1).trimEnd();
  return above.endsWith('*/') ? above.slice(above.lastIndexOf('/**')) : '';
}
