import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, parse, resolve } from 'node:path';
import { parse as parseIni } from 'ini';
import { readGitFile } from './decode.ts';
import { ancestorsOf, childPath, relativeToRoot } from './paths.ts';
import { stampOf, statFile } from './stamps.ts';

const SHARE = /^[\\/]{2}/;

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
  const dotGit = join(folder, '.git');
  const pointer = /^gitdir: (.+)/.exec(readGitFile(dotGit))?.[1]?.trim();
  // On Windows, a mere look at a share sends it the user's credentials.
  if (pointer && SHARE.test(pointer) && parse(pointer).root !== parse(folder).root) return undefined;
  const gitFolder = pointer ? resolve(folder, pointer) : dotGit;
  if (!existsSync(join(gitFolder, 'HEAD'))) return undefined;

  const linked = pointer !== undefined && leadsTo(gitFolder, readGitFile(join(gitFolder, 'gitdir')), dotGit);
  const common = linked ? resolve(gitFolder, '../..') : gitFolder;
  const config = readConfig(join(common, 'config'));
  // A worktree's or a submodule's git folder points back. Any other outside the folder is not its own.
  const own =
    linked ||
    relativeToRoot(realpathSync.native(folder), realpathSync.native(gitFolder)) !== undefined ||
    leadsTo(gitFolder, config('core', 'worktree') ?? '', folder);
  if (!own) return undefined;
  return {
    folder,
    gitFolder,
    origin: config('remote "origin"', 'url'),
    ignoreCase: config('core', 'ignorecase') === 'true',
    excludes: readGitFile(join(common, 'info', 'exclude')),
  };
}

/** The repository at or above `folder`. */
export function repositoryAround(folder: string): Repository | undefined {
  return ancestorsOf(folder).map(repositoryAt).find(Boolean);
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
  const top = repositoryAround(folder)?.folder;
  if (top === undefined) return undefined;
  return runGit(top, ['rev-parse', '--verify', '--quiet', 'HEAD']).trim() || undefined;
}

const lastCommitted = new Map<string, { stamp: string; entries: string }>();

/** The names and hashes of what git tracks in one folder of a root. Git is asked only when its index has changed. */
export function committedUnder(root: string, folder: string): string {
  const repository = repositoryAround(root);
  const index = repository && statFile(join(repository.gitFolder, 'index'));
  if (!index) return '';
  const [key, stamp] = [join(root, folder), stampOf(index)];
  const known = lastCommitted.get(key);
  if (known?.stamp === stamp) return known.entries;
  const path = childPath(relativeToRoot(repository.folder, root) ?? '', folder);
  const entries = runGit(repository.folder, ['ls-files', '-z', '--stage', '--', `:(icase,literal)${path}`]);
  lastCommitted.set(key, { stamp, entries });
  return entries;
}

/** Whether a path that is written in a git folder names `target`. */
function leadsTo(gitFolder: string, written: string, target: string): boolean {
  const path = resolve(gitFolder, written.trim());
  if (written === '' || (SHARE.test(path) && parse(path).root !== parse(target).root)) return false;
  return existsSync(path) && realpathSync.native(path) === realpathSync.native(target);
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
