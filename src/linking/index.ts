import type { AnalysedFile, Fact, Facts, LinkResult } from '../contract/links.ts';
import type { ProjectSettings } from '../contract/settings/project.ts';
import type { SubKind } from '../contract/sub-kinds.ts';
import { csharpFacts, linkCSharp } from './csharp/index.ts';
import type { Description } from './description/defaults.ts';
import { describeFile } from './description/index.ts';
import { metaOfChunks } from './meta/chunk-meta.ts';
import { findInCSharp } from './meta/csharp.ts';
import { linkModules, moduleFacts } from './modules/index.ts';
import { classifyByDecorators, labelComponents, angularFacts } from './roles/index.ts';

/** What a file tells the others. */
export function declaredFacts(file: AnalysedFile): Fact[] {
  return [...csharpFacts(file), ...moduleFacts(file), ...angularFacts(file)];
}

/** Everything about a file's chunks that its own text does not settle. It depends on nothing but its arguments. */
export function linkFile(
  file: AnalysedFile,
  facts: Facts,
  settings: ProjectSettings,
  override?: SubKind,
): LinkResult {
  const { csharp } = file.analysis;
  const { links, derived, hints } = (csharp ? rolesInCSharp : rolesElsewhere)(
    file,
    facts,
    settings,
    override,
  );
  const meta = metaOfChunks(
    file.analysis,
    csharp ? findInCSharp(file, csharp, facts) : linkModules(file, facts),
  );
  return {
    links: {
      ...links,
      file: { ...links.file, ...describeFile(file, links.classification.subKind, hints, settings) },
      chunks: meta.map((labels, index) => ({ ...links.chunks[index], ...labels })),
    },
    derived,
  };
}

type RoleFinder = (...given: Parameters<typeof linkFile>) => LinkResult & { hints: Description[] };

const rolesInCSharp: RoleFinder = (...given) => {
  const result = linkCSharp(...given);
  return { ...result, hints: [{ domain: result.links.file.Domain }] };
};

const rolesElsewhere: RoleFinder = (file, facts, settings, override) => {
  const classes = classifyByDecorators(file, settings, override);
  const components = labelComponents(file, facts);
  return {
    links: { classification: classes.classification, file: {}, chunks: components.chunks, structured: [] },
    derived: [],
    hints: [classes.description, components.description],
  };
};
