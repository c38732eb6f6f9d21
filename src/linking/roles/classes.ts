import type { Declaration } from '../../contract/analysis.ts';
import type { AnalysedFile, Classification, Evidence } from '../../contract/links.ts';
import type { ProjectSettings } from '../../contract/settings/project.ts';
import { SUB_KINDS, type SubKind } from '../../contract/sub-kinds.ts';
import type { Description } from '../description/defaults.ts';
import { overlay } from '../description/path-rules.ts';
import { type ClassRule, type Framework, FRAMEWORKS } from './class-rules.ts';

const TYPES = new Set(['Class', 'Interface', 'Record', 'Object', 'Struct', 'Trait']);

type Source = Omit<Framework, 'imported'>;

interface Match {
  rule: ClassRule;
  source: Source;
  reason: string;
}

/** The SubKind of a file outside C#, from the decorators of its classes, and what else their framework says of it. */
export function classifyByDecorators(
  file: AnalysedFile,
  settings: ProjectSettings,
  override?: SubKind,
): { classification: Classification; description: Description } {
  const matches = matchesIn(file, settings).toSorted((a, b) => rank(a) - rank(b));
  const evidence = matches.flatMap(({ rule: { subKind }, reason }): Evidence[] =>
    subKind && subKind !== 'Other' ? [{ subKind, reason }] : [],
  );
  const detected = evidence[0]?.subKind ?? 'Other';
  const rival = evidence.find(({ subKind }) => subKind !== detected);
  const flag =
    rival &&
    !override &&
    `Evidence names both ${detected} (${evidence[0]?.reason ?? ''}) and ${rival.subKind} (${rival.reason}).`;
  const subKind = override ?? detected;
  const [decisive] = matches;
  return {
    classification: { subKind, detected, evidence, ...(flag && { flag }) },
    description: decisive ? overlay(decisive.source, subKind === detected ? decisive.rule : {}) : {},
  };
}

function rank({ rule }: Match): number {
  return SUB_KINDS.indexOf(rule.subKind ?? 'Other');
}

function matchesIn({ text, analysis }: AnalysedFile, settings: ProjectSettings): Match[] {
  const { declarations, segments } = analysis;
  // The classes in a document's examples say nothing of the document.
  const types =
    segments.length > 0
      ? []
      : declarations.filter(
          ({ symbolType, parent }) =>
            TYPES.has(symbolType) && !TYPES.has(declarations[parent ?? -1]?.symbolType ?? ''),
        );
  if (types.length === 0) return [];
  const own = {
    name: 'project rule',
    rules: settings.decorators?.map(({ decorator, ...rule }) => ({ decorators: [decorator], ...rule })) ?? [],
  };
  const sources: Source[] = [own, ...FRAMEWORKS.filter(({ imported }) => imported.test(text))];
  return types.flatMap((type) => firstMatch(type, sources) ?? []);
}

function firstMatch(type: Declaration, sources: Source[]): Match | undefined {
  const decorators = type.decorators?.map((name) => name.slice(name.lastIndexOf('.') + 1)) ?? [];
  const heritage = heritageOf(type);
  for (const source of sources) {
    for (const rule of source.rules) {
      const decorator = rule.decorators?.find((name) => decorators.includes(name));
      const base = rule.heritage?.exec(heritage)?.[0].replace('<', '');
      if ((rule.decorators && !decorator) || (rule.heritage && !base) || rule.name?.test(type.name) === false)
        continue;
      const signs = [
        decorator && `has @${decorator}`,
        base && `derives from ${base}`,
        rule.name && `is named as a ${rule.subKind ?? ''}`,
      ];
      return { rule, source, reason: `${type.name} ${signs.filter(Boolean).join(' and ')} (${source.name})` };
    }
  }
  return undefined;
}

/** The end of a type's heading, after its name and, in Kotlin, after its constructor's parameters. */
function heritageOf({ name, signature = '' }: Declaration): string {
  const rest = signature.slice(signature.indexOf(` ${name}`) + name.length + 1);
  const start = rest.search(/\b(?:extends|implements)\b|^\s*:|\)\s*:/);
  return start < 0 ? '' : rest.slice(start);
}
