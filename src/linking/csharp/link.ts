import type { AnalysedFile, ChunkLabels, Facts, LinkResult } from '../../contract/links.ts';
import type { ProjectSettings } from '../../contract/settings/project.ts';
import type { SubKind } from '../../contract/sub-kinds.ts';
import { describeEndpoints } from './endpoints/index.ts';
import { Linking } from './linking.ts';
import { describeModel } from './models/index.ts';
import { classify } from './roles/classify.ts';
import { describeDomains } from './roles/domains.ts';
import { describeInterface } from './roles/interfaces.ts';
import { describeRoleClasses } from './roles/role-classes.ts';
import { rulesFor } from './roles/rules.ts';
import { Symbols } from './symbols/symbols.ts';

/** A C# file's SubKind, the labels of its source chunks, and its structured chunks. */
export function linkCSharp(
  file: AnalysedFile,
  facts: Facts,
  settings: ProjectSettings,
  override?: SubKind,
  symbols = new Symbols(facts, file),
): LinkResult {
  const outline = file.analysis.csharp ?? { usings: [], types: [] };
  const { types } = outline;
  const linking = new Linking(file, symbols);
  const rules = rulesFor(settings.classification);
  const classification = classify(file.path, outline, symbols, rules, override);
  const { subKind } = classification;

  const hasRole = subKind === 'Manager' || subKind === 'Repository' || subKind === 'Service';
  const roles = hasRole ? describeRoleClasses(linking, types, subKind, rules) : undefined;
  const models = subKind === 'Model' ? types.flatMap((type) => describeModel(linking, type)) : [];
  const endpoints = describeEndpoints(linking);
  const structured = [
    ...(roles?.overviews ?? []),
    ...models,
    ...(subKind === 'DomainDescription' ? types.flatMap((type) => describeDomains(linking, type)) : []),
    ...types.filter(({ kind }) => kind === 'interface').map((type) => describeInterface(linking, type)),
    ...endpoints.chunks,
  ];
  return {
    links: {
      classification,
      file: defined({ Domain: models.find(({ labels }) => labels.Domain)?.labels.Domain }),
      chunks: roles?.chunks.map(defined) ?? file.analysis.chunks.map(() => ({})),
      structured: structured
        .sort((a, b) => a.start - b.start)
        .map((chunk) => ({ ...chunk, labels: defined(chunk.labels) })),
    },
    derived: endpoints.derived,
  };
}

/** Labels overlay each other, so one that is not known must be absent, and not undefined. */
function defined(labels: ChunkLabels): ChunkLabels {
  return Object.fromEntries(Object.entries<unknown>(labels).filter(([, value]) => value !== undefined));
}
