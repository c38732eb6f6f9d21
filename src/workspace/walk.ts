import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import type { PathReason } from '../contract/api/status.ts';
import { KindexError } from '../contract/errors.ts';
import { canonicalPath } from '../contract/ids.ts';
import { LIMITS } from '../contract/limits.ts';
import { ordinal } from '../contract/order.ts';
import type { Checkouts, GitView } from './checkouts.ts';
import { entriesOf, type FolderEntry } from './entries.ts';
import { type FoundDocument, type Owner, ownerOfRemote, separateTwins } from './identity.ts';
import { ENVIRONMENT, environmentIn, reasonIfInstalled } from './installed.ts';
import { reasonByName } from './left-out.ts';
import { childPath, foldedPath, relativeToRoot, SETTINGS_FILE, STATE_FOLDER } from './paths.ts';
import { unreadable } from './reading.ts';
import { type Repository, repositoryAt } from './repository.ts';
import type { FileSelection } from './selection.ts';
import { Stamper } from './stamper.ts';

interface WalkedFolder {
  path: string;
  absolute: string;
  git: GitView;
  owner: Owner;
  /** Why the folder's entries are left out unless the project includes them. */
  hidden?: string | undefined;
  /** It is the top of a Python environment. */
  environment?: boolean;
}

const FOLDER_DEPTH = 64;
const FILES = 250_000;
const NEVER_INDEXED = new Set(['.git', '.hg', '.svn', STATE_FOLDER]);

/** Entries that decide what else is listed. */
export const STEERING_NAMES = new Set([...NEVER_INDEXED, '.gitignore', 'pyvenv.cfg', 'conda-meta']);

/** One pass over a root, which finds the files that git would list and a reason for each other one. */
export class Walk {
  readonly documents: FoundDocument[] = [];
  readonly excluded: PathReason[] = [];
  /** Each folder that was entered, with the names of the documents that lie directly in it. */
  readonly folders = new Map<string, string[]>();
  /** The first checkout of each repository, by its URL and by its git folder. */
  private readonly checkoutOf = new Map<string, string>();
  /** Whether two entries of some folder differ only by case. */
  private mayHaveTwins = false;
  private readonly stamper: Stamper;

  constructor(
    private readonly root: string,
    owner: Owner,
    private readonly checkouts: Checkouts,
    private readonly selection: FileSelection,
    /** The only paths to visit, with every folder above them. */
    private readonly only?: ReadonlySet<string>,
  ) {
    const git = checkouts.viewOfRoot(root);
    for (const key of keysOf(git.repository, owner)) this.checkoutOf.set(key, 'the root');
    this.stamper = new Stamper(root, this.documents);
    try {
      this.visitFolder({ path: '', absolute: root, git, owner });
      this.stamper.finish();
    } finally {
      this.stamper.close();
    }
    if (this.mayHaveTwins) separateTwins(this.documents);
  }

  private visitFolder(start: WalkedFolder): void {
    let entries: FolderEntry[];
    let folder: WalkedFolder | undefined;
    try {
      entries = entriesOf(start.absolute).sort((a, b) => ordinal(a.name, b.name));
      folder = this.enterFolder(start, entries);
    } catch (error) {
      const refused = error instanceof KindexError;
      if (start.path === '')
        throw refused ? error : new KindexError('failure', `${this.root} is ${unreadable(error)}.`);
      this.excluded.push({ path: `${start.path}/`, reason: refused ? error.message : unreadable(error) });
      return;
    }
    if (!folder) return;
    this.folders.set(folder.path, []);
    this.mayHaveTwins ||= new Set(entries.map(({ name }) => foldedPath(name))).size < entries.length;
    for (const entry of entries) {
      const wanted = this.only?.has(childPath(folder.path, entry.name)) ?? true;
      if (wanted && !NEVER_INDEXED.has(entry.name)) this.visitEntry(folder, entry);
    }
  }

  private enterFolder(start: WalkedFolder, entries: FolderEntry[]): WalkedFolder | undefined {
    const has = (name: string) => entries.some((entry) => entry.name === name);
    const environment = environmentIn(entries.map(({ name }) => name));
    if (environment === 'whole' && start.path !== '' && !this.selection.reachesInto(`${start.path}/`)) {
      this.excluded.push({ path: `${start.path}/`, reason: ENVIRONMENT });
      return undefined;
    }
    const plain = { ...start, environment: environment !== undefined };
    const folder = start.path !== '' && has('.git') ? this.enterRepository(plain) : plain;
    if (!folder || !has('.gitignore')) return folder;
    return { ...folder, git: this.checkouts.withIgnoreFile(folder.git, folder.absolute) };
  }

  private enterRepository(folder: WalkedFolder): WalkedFolder | undefined {
    const repository = repositoryAt(folder.absolute);
    if (!repository) return folder;
    const git = this.checkouts.viewOfTop(folder.absolute, repository);
    const owner = repository.origin === undefined ? undefined : ownerOfRemote(repository.origin);
    const keys = keysOf(repository, owner);
    const first = keys.map((key) => this.checkoutOf.get(key)).find(Boolean);
    if (first === undefined) {
      for (const key of keys) this.checkoutOf.set(key, folder.path);
      return { ...folder, git, owner: owner ?? folder.owner };
    }
    this.excluded.push({
      path: `${folder.path}/`,
      reason: `a second checkout of ${owner?.repoUrl ?? 'one repository'}, after ${first}`,
    });
    return undefined;
  }

  private visitEntry(folder: WalkedFolder, entry: FolderEntry): void {
    const name = entry.kind === 'folder' ? `${entry.name}/` : entry.name;
    const path = childPath(folder.path, name);
    const hidden = folder.hidden ?? this.hiddenBy(folder, name);
    const included =
      entry.kind === 'folder' ? this.selection.reachesInto(path) : this.selection.includes(path);
    const reason = this.refusal(path, entry) ?? (included ? undefined : hidden);

    if (reason) {
      this.excluded.push({ path, reason });
    } else if (entry.kind === 'folder') {
      this.visitFolder({
        path: path.slice(0, -1),
        absolute: folder.absolute + sep + entry.name,
        git: { ...folder.git, path: childPath(folder.git.path, entry.name) },
        owner: { ...folder.owner, path: childPath(folder.owner.path, entry.name) },
        hidden: hidden && this.selection.includes(path) ? undefined : hidden,
      });
    } else {
      this.addFile(folder, path, name);
    }
  }

  private addFile({ path: folder, owner }: WalkedFolder, path: string, name: string): void {
    if (this.documents.length === FILES) {
      throw new KindexError(
        'failure',
        `${this.root} has more than ${FILES.toLocaleString('en')} files to index. ` +
          `Open a folder inside it, or list some under "exclude" in ${SETTINGS_FILE}.`,
      );
    }
    const pathInRepository = owner.path === folder ? path : childPath(owner.path, name);
    const { included, encoding, language } = this.selection.readOptionsOf(path);
    this.documents.push({
      path,
      pathInRepository,
      canonical: canonicalPath(owner.projectId, pathInRepository),
      repoUrl: owner.repoUrl,
      projectId: owner.projectId,
      stamp: '',
      included,
      encoding,
      language,
    });
    this.folders.get(folder)?.push(name);
    this.stamper.offer();
  }

  /** A reason that `include` overrules. */
  private hiddenBy(folder: WalkedFolder, name: string): string | undefined {
    const rule = this.checkouts.ignoredBy(folder.git, name);
    if (rule) return `ignored by ${rule}`;
    return (
      reasonIfInstalled(name, folder.environment ?? false) ??
      (name.endsWith('/') ? undefined : reasonByName(name))
    );
  }

  /** A reason that nothing overrules. */
  private refusal(path: string, entry: FolderEntry): string | undefined {
    const rule = this.selection.excludedBy(path);
    if (rule) return `excluded by ${rule}`;
    if (path.length > LIMITS.pathCharacters)
      return `its path is longer than ${LIMITS.pathCharacters} characters`;
    if (entry.kind === 'folder' && path.split('/').length - 1 > FOLDER_DEPTH)
      return `more than ${FOLDER_DEPTH} folders deep`;
    // Node gives such a name with U+FFFD in place of each bad byte, and then nothing has that name.
    if (entry.name.includes('\uFFFD') && !lstatSync(join(this.root, path), { throwIfNoEntry: false }))
      return 'its name is not valid UTF-8. Rename it to have it indexed';
    if (entry.kind === 'link') return this.describeLink(path);
    return entry.kind === 'other' ? 'not a regular file' : undefined;
  }

  private describeLink(path: string): string {
    const link = join(this.root, path);
    try {
      const target = relativeToRoot(this.root, resolve(dirname(link), readlinkSync(link)));
      if (target === undefined) return 'a symbolic link that leads outside the root';
      return `a symbolic link to ${target || 'the root'}; links are not followed`;
    } catch (error) {
      return unreadable(error);
    }
  }
}

/** Clones of one repository share a URL, and its worktrees share a git folder. */
function keysOf(repository: Repository | undefined, owner: Owner | undefined): string[] {
  const gitFolder = repository?.isCheckout ? realpathSync.native(repository.commonFolder) : undefined;
  return [owner?.repoUrl, gitFolder].filter((key) => key !== undefined);
}
