import type { AnalysedFile, Fact, Facts, LinkResult } from '../contract/links.ts';
import type { ProjectSettings } from '../contract/settings/project.ts';
import type { SubKind } from '../contract/sub-kinds.ts';
import { describeFile } from './description/index.ts';

/** Raised whenever the same files would give other facts or links, so that stored ones are made again. */
export const LINKER_VERSION = 1;

/** What a file tells the others. */
export function declaredFacts(file: AnalysedFile): Fact[] {
  return [{ key: `file:${file.path}`, value: true }];
}

/** Everything about a file's chunks that its own text does not settle. */
export function linkFile(
  file: AnalysedFile,
  _facts: Facts,
  settings: ProjectSettings,
  override?: SubKind,
): LinkResult {
  const subKind = override ?? 'Other';
  return {
    links: {
      classification: { subKind, detected: 'Other', evidence: [] },
      file: describeFile(file, subKind, {}, settings),
      chunks: file.analysis.chunks.map(() => ({})),
      structured: [],
    },
    derived: [],
  };
}
