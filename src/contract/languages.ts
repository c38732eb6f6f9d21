import { KindexError } from './errors.ts';
import type { LanguageIdentity } from './meta.ts';

interface Language {
  /** The first is the usual one. Without its dot, each is also an alias. */
  extensions: [string, ...string[]];
  aliases?: string[];
  /** Whole file names, in lower case. */
  files?: string[];
}

export const UNKNOWN_LANGUAGE = 'unknown';

const LANGUAGES: Record<string, Language> = {
  bash: {
    extensions: ['.sh', '.bash', '.zsh', '.bats'],
    aliases: ['shell', 'shellscript'],
    files: ['.bashrc', '.bash_profile', '.zshrc', '.profile'],
  },
  c: { extensions: ['.c', '.h'] },
  cpp: { extensions: ['.cpp', '.cc', '.cxx', '.hpp', '.hh', '.hxx'], aliases: ['c++'] },
  csharp: { extensions: ['.cs', '.csx'], aliases: ['c#'] },
  css: { extensions: ['.css', '.scss', '.less'] },
  elixir: { extensions: ['.ex', '.exs'] },
  go: { extensions: ['.go'], aliases: ['golang'] },
  haskell: { extensions: ['.hs'] },
  html: { extensions: ['.html', '.htm'] },
  java: { extensions: ['.java'] },
  javascript: { extensions: ['.js', '.jsx', '.mjs', '.cjs'], aliases: ['node', 'javascriptreact'] },
  json: { extensions: ['.json', '.jsonc'] },
  kotlin: { extensions: ['.kt', '.kts'] },
  lua: { extensions: ['.lua'] },
  markdown: { extensions: ['.md', '.markdown', '.mdx'] },
  pdf: { extensions: ['.pdf'] },
  php: { extensions: ['.php'] },
  python: { extensions: ['.py', '.pyi'], aliases: ['python3'] },
  razor: { extensions: ['.razor', '.cshtml'] },
  ruby: { extensions: ['.rb', '.rake', '.gemspec', '.ru'], files: ['gemfile', 'rakefile'] },
  rust: { extensions: ['.rs'] },
  scala: { extensions: ['.scala', '.sbt'] },
  sql: { extensions: ['.sql'] },
  svelte: { extensions: ['.svelte'] },
  swift: { extensions: ['.swift'] },
  toml: { extensions: ['.toml'] },
  typescript: { extensions: ['.ts', '.tsx', '.mts', '.cts'], aliases: ['typescriptreact'] },
  vue: { extensions: ['.vue'] },
  xml: { extensions: ['.xml', '.resx', '.csproj', '.props', '.targets', '.xaml', '.xsd'] },
  yaml: { extensions: ['.yaml', '.yml'] },
  zig: { extensions: ['.zig'] },
};

export const LANGUAGE_IDS: readonly string[] = [...Object.keys(LANGUAGES), UNKNOWN_LANGUAGE];

const byExtension = new Map<string, string>();
const byFileName = new Map<string, string>();
const byAlias = new Map<string, LanguageIdentity>();
for (const [id, { extensions, aliases = [], files = [] }] of Object.entries(LANGUAGES)) {
  for (const alias of [id, ...aliases]) byAlias.set(alias, { Ext: extensions[0], LanguageId: id });
  for (const file of files) byFileName.set(file, id);
  for (const extension of extensions) {
    byExtension.set(extension, id);
    byAlias.set(extension.slice(1), { Ext: extension, LanguageId: id });
  }
}

/** A file's extension, in lower case, and the language that its name implies. */
export function languageOf(path: string): LanguageIdentity {
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  const dot = name.lastIndexOf('.');
  const Ext = dot > 0 ? name.slice(dot) : '';
  return { Ext, LanguageId: byFileName.get(name) ?? byExtension.get(Ext) ?? UNKNOWN_LANGUAGE };
}

/** The language that a hint such as `tsx` or `C#` names. A hint that is an extension keeps it. */
export function languageOfHint(hint: string): LanguageIdentity | undefined {
  return byAlias.get(hint.trim().toLowerCase().replace(/^\./, ''));
}

/** The id of the language that a user asked for. */
export function parseLanguage(alias: string): string {
  if ([UNKNOWN_LANGUAGE, 'text', 'txt', 'plaintext'].includes(alias.toLowerCase())) return UNKNOWN_LANGUAGE;
  const language = languageOfHint(alias);
  if (!language) {
    throw new KindexError(
      'usage',
      `Unknown language "${alias}". Known languages: ${LANGUAGE_IDS.join(', ')}.`,
    );
  }
  return language.LanguageId;
}
