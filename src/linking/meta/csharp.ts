import type { Call, CSharpOutline, MemberOutline } from '../../contract/csharp-outline.ts';
import type { AnalysedFile } from '../../contract/links.ts';
import type { CallLink, ImportLink } from '../../contract/meta.ts';
import { Code, type Symbols } from '../csharp/symbols/index.ts';
import type { Findings, Placed, TypeFinding } from './chunk-meta.ts';
import { typesInHeading } from './declared-types.ts';

/** The usings, calls and types of a C# file. A call through an interface links to the interface, as the compiler sees it. */
export function findInCSharp(file: AnalysedFile, symbols: Symbols): Findings {
  const outline = file.analysis.csharp ?? { usings: [], types: [] };
  const findings: Findings = { imports: usingsOf(outline, file.text), calls: [], functions: [] };
  for (const header of outline.types) {
    for (const member of header.members) {
      if ((member.kind === 'method' || member.kind === 'constructor') && !member.primary) {
        findings.functions.push([member.start, { name: member.name, types: typesOf(member) }]);
      }
      if (!member.calls) continue;
      const code = new Code(symbols, { path: file.path, header }, member);
      for (const call of member.calls) {
        const link = linkOf(call, code);
        if (link) findings.calls.push([call.at, link]);
      }
    }
  }
  return findings;
}

function usingsOf({ usings }: CSharpOutline, text: string): Placed<ImportLink>[] {
  let from = 0;
  return usings.map(({ target, alias }) => {
    from = Math.max(from, text.indexOf(target, text.indexOf('using', from)));
    return [from, { Module: target, ...(alias && { Names: [alias] }) }];
  });
}

function typesOf({ kind, type, parameters = [] }: MemberOutline): TypeFinding[] {
  return typesInHeading({
    parameters: parameters.filter(({ name }) => name),
    returns: kind === 'method' ? type : undefined,
  });
}

function linkOf(call: Call, code: Code): CallLink | undefined {
  const { method, receiver } = code.resolve(call);
  if (method)
    return { Symbol: `${method.part.header.name}.${method.signature.name}`, Path: method.part.path };
  const made = call.new ? receiver?.symbol : undefined;
  return made && { Symbol: made.name, Path: made.parts[0].path };
}
