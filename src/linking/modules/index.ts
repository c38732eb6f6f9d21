import type { AnalysedFile, Facts } from '../../contract/links.ts';
import type { Callable, CodeReferences, Signature } from '../../contract/references.ts';
import type { Findings, TypeFinding } from '../meta/chunk-meta.ts';
import { typesInDoc, typesInHeading } from '../meta/declared-types.ts';
import { inferTypes } from './inference.ts';
import { Resolver, type Target } from './resolver.ts';
import { contentsOf, modulesOf, tableOf } from './symbol-table.ts';

export { moduleFacts } from './facts.ts';

/** How far above a function its doc comment is looked for. */
const LONGEST_COMMENT = 4000;

/** The imports, calls and types of a file in any language but C#. */
export function linkModules(file: AnalysedFile, facts: Facts): Findings {
  const findings: Findings = { imports: [], calls: [], functions: [] };
  const inferred = new Map<Signature, TypeFinding[]>();

  for (const parts of modulesOf(file)) {
    const system = parts[0]?.module?.system ?? 'ecmascript';
    const resolver = new Resolver(tableOf(file.path, system, contentsOf(parts)), facts);
    for (const part of parts) {
      addRelations(part, resolver, findings);
      for (const [callable, types] of inferTypes(part.callables, part.module?.calls ?? [], resolver))
        inferred.set(callable, types);
    }
  }

  for (const { callables, module } of file.analysis.references ?? []) {
    for (const callable of callables) {
      const documented =
        module?.system === 'ecmascript' ? typesInDoc(callable, commentAbove(callable, file.text)) : [];
      const types = [...typesInHeading(callable), ...documented, ...(inferred.get(callable) ?? [])];
      findings.functions.push([callable.at, { name: callable.name, types }]);
    }
  }
  return findings;
}

function addRelations({ module }: CodeReferences, resolver: Resolver, { imports, calls }: Findings): void {
  for (const { at, module: specifier, names } of module?.imports ?? []) {
    const Path = resolver.pathOf(specifier);
    imports.push([
      at,
      { Module: specifier, ...(names.length > 0 && { Names: names }), ...(Path && { Path }) },
    ]);
  }
  for (const { at, callee } of module?.calls ?? []) {
    const target = resolver.callee(callee);
    if (target && isWorthLinking(target))
      calls.push([
        at,
        { Symbol: target.symbol.replace(/^(?:default|exports)\./, ''), Path: target.table.path },
      ]);
  }
}

/** A field that only a method assigns is declared nowhere. */
function isWorthLinking({ entry }: Target): boolean {
  return entry.signatures.length > 0 || entry.definitions.some(({ inBody }) => !inBody);
}

/** The block comment that ends on the line above a function. */
function commentAbove({ at }: Callable, text: string): string {
  const before = text.slice(Math.max(0, at - LONGEST_COMMENT), at);
  const above = before.slice(0, before.lastIndexOf('\n') + 1).trimEnd();
  return above.endsWith('*/') ? above.slice(above.lastIndexOf('/**')) : '';
}
