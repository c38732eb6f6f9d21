import type { AnalysedFile, Facts, LinkResult } from '../../contract/links.ts';
import type { ProjectSettings } from '../../contract/settings/project.ts';
import type { SubKind } from '../../contract/sub-kinds.ts';
import { classify } from './roles/classify.ts';
import { rulesFor } from './roles/rules.ts';
import { Symbols } from './symbols/symbols.ts';

export function linkCSharp(
  file: AnalysedFile,
  facts: Facts,
  settings: ProjectSettings,
  override?: SubKind,
): LinkResult {
  const outline = file.analysis.csharp ?? { usings: [], types: [] };
  const classification = classify(
    file.path,
    outline,
    new Symbols(facts, file),
    rulesFor(settings.classification),
    override,
  );
  return {
    links: { classification, file: {}, chunks: file.analysis.chunks.map(() => ({})), structured: [] },
    derived: [],
  };
}
