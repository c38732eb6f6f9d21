import type { Analysis } from '../contract/analysis.ts';
import { languageOf, languageOfHint, UNKNOWN_LANGUAGE } from '../contract/languages.ts';
import { chunksOf } from './chunks/index.ts';
import { finish } from './draft.ts';
import { Source } from './source.ts';
import { findDeclarations } from './syntax/declarations.ts';
import { grammarFor } from './syntax/grammar.ts';
import { withTree } from './syntax/parse.ts';

export const ANALYZER_VERSION = 1;

export interface TextFile {
  path: string;
  text: string;
  language?: string | undefined;
}

export async function analyze(file: TextFile): Promise<Analysis> {
  const container = languageOfHint(file.language ?? '') ?? languageOf(file.path);
  if (!['csharp', 'typescript', 'javascript'].includes(container.LanguageId)) return analyzeAsText(file);
  const source = new Source(file.text);
  const grammar = await grammarFor(container);
  const entries = withTree(grammar, file.text, (root) => findDeclarations(root, source, grammar)) ?? [];
  const chunks = chunksOf(source, source.whole, entries, { prose: false, keepTogether: [] });
  return finish(source, container, { entries, chunks });
}

export function analyzeAsText(file: TextFile): Analysis {
  const container = languageOf(file.path);
  const source = new Source(file.text);
  const layout = { prose: container.LanguageId === UNKNOWN_LANGUAGE, keepTogether: [] };
  return finish(source, container, { entries: [], chunks: chunksOf(source, source.whole, [], layout) });
}
