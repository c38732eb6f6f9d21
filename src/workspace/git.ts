import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parse as parseIni } from 'ini';
import { readGitFile } from './decode.ts';

export interface Repository {
  folder: string;
  gitFolder: string;
  origin: string | undefined;
  ignoreCase: boolean;
  /** The text of `info/exclude`. */
  excludes: string;
}

/** The repository whose work tree starts at `folder`, read from its files, so that git need not be installed. */
export function repositoryAt(folder: string): Repository | undefined {
  const pointer = /^gitdir: (.+)/.exec(readGitFile(join(folder, '.git')))?.[1];
  const gitFolder = resolve(folder, pointer?.trim() ?? '.git');
  if (!existsSync(join(gitFolder, 'HEAD'))) return undefined;
  const common = resolve(gitFolder, readGitFile(join(gitFolder, 'commondir')).trim());
  const config = readConfig(join(common, 'config'));
  return {
    folder,
    gitFolder,
    origin: config('remote "origin"', 'url'),
    ignoreCase: config('core', 'ignorecase') === 'true',
    excludes: readGitFile(join(common, 'info', 'exclude')),
  };
}

/** The user's own ignore rules. A repository's `core.excludesFile` is not read, since it may point anywhere. */
export function globalExcludes(): string {
  const configHome = join(process.env.XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'git');
  const chosen = [join(homedir(), '.gitconfig'), join(configHome, 'config')]
    .map((file) => readConfig(file, true)('core', 'excludesfile'))
    .find(Boolean);
  return readGitFile(chosen?.replace(/^~/, homedir) ?? join(configHome, 'ignore'), true);
}

/** The files that git tracks, which no ignore rule hides. Empty where git is not installed. */
export function trackedFiles(repository: Repository): string[] {
  return runGit(repository.folder, ['ls-files', '-z', '--cached']).split('\0').filter(Boolean);
}

/** The commit that is checked out at or above `folder`. */
export function headCommit(folder: string): string | undefined {
  return runGit(folder, ['rev-parse', '--verify', '--quiet', 'HEAD']).trim() || undefined;
}

/** Runs git so that the repository can start no program: no monitor, no fetch, and no `git.exe` of its own. */
function runGit(folder: string, args: string[]): string {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const run = spawnSync('git', ['-C', folder, '-c', 'core.fsmonitor=', ...args], {
    cwd: dirname(process.execPath),
    env: { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' },
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
    timeout: 30_000,
    windowsHide: true,
  });
  return run.status === 0 ? run.stdout : '';
}

function readConfig(file: string, followLinks = false): (section: string, key: string) => string | undefined {
  const sections: Record<string, object | undefined> = parseIni(readGitFile(file, followLinks));
  return (section, key) => {
    const entries = Object.entries(sections[section] ?? {}) as [string, unknown][];
    const value = entries.find(([name]) => name.toLowerCase() === key)?.[1];
    return typeof value === 'string' || typeof value === 'boolean' ? String(value) : undefined;
  };
}
