import type { ProjectSettings } from '../contract/settings/project.ts';
import { IgnoreRules } from './ignore-rules.ts';
import { SETTINGS_FILE } from './paths.ts';

/** The project's `include` and `exclude`. A folder's path ends with a slash. */
export class Selection {
  private readonly include: IgnoreRules;
  private readonly exclude: IgnoreRules;
  private readonly includedPaths: string[];

  constructor({ include = [], exclude = [] }: ProjectSettings) {
    const rulesOf = (patterns: string[]) =>
      new IgnoreRules(false).extend(SETTINGS_FILE, '', patterns.map(anchorDotSlash).join('\n'));
    this.include = rulesOf(include);
    this.exclude = rulesOf(exclude);
    this.includedPaths = include.map((pattern) => anchorDotSlash(pattern).replace(/^\//, ''));
  }

  excludedBy(path: string): string | undefined {
    return this.exclude.match(path);
  }

  includes(path: string): boolean {
    return this.include.match(path) !== undefined;
  }

  /** An ignored folder is entered only if a pattern names it, so that `*.cs` does not bring back all of `obj/`. */
  reachesInto(folder: string): boolean {
    return this.includes(folder) || this.includedPaths.some((pattern) => pattern.startsWith(folder));
  }
}

function anchorDotSlash(pattern: string): string {
  return pattern.replace(/^\.\//, '/');
}
