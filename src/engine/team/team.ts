import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TeamApi, TeamFileRequest, Upload } from '../../contract/api/team.ts';
import { KindexError } from '../../contract/errors.ts';
import type { UserSettings } from '../../contract/settings/user.ts';
import type { Client } from '../../store/qdrant/index.ts';
import { withLock } from '../../store/sqlite/lock.ts';
import { choicesOf } from '../choices.ts';
import { indexPath, type Site } from '../site.ts';
import type { Stores } from '../storage.ts';
import { openClient, openTeamStore, REQUEST_TIMEOUT_MS, SparseSlot, uploads } from './access.ts';
import type { CheckoutParts } from './checkout.ts';
import type { TeamStore } from './team-store.ts';
import type { Question } from './search/probes.ts';
import type { Proposal } from './search/propose.ts';

const LOCAL: Proposal = { backend: 'local', notices: [] };
const SLOW: Proposal = { backend: 'local', notices: ['Qdrant is slow, so the local index answered.'] };
const HURRY_MS = 250;
const SEARCH_TIMEOUT_MS = 5000;
const LISTING_TIMEOUT_MS = 10_000;
/** After a slow failure, searches leave Qdrant alone for this long. */
const REST_MS = 10_000;

/** What a project asks of its team. It only reads the local index. */
export class Team implements TeamApi {
  private readonly closing = new AbortController();
  private readonly sparse: SparseSlot;
  private searchClient: Client | undefined;
  private failure: { at: number; proposal: Proposal } | undefined;

  constructor(
    private readonly site: Site,
    private readonly settings: UserSettings,
    private readonly stores: () => Stores,
  ) {
    this.sparse = new SparseSlot(settings);
  }

  /** What a search is to rank. `keepLocal` is for a query made of unsaved text, which no service may see. */
  async propose(question: Question, { hurry = false, keepLocal = false } = {}): Promise<Proposal> {
    const { connection } = question;
    const isOwn =
      connection === undefined ||
      connection === choicesOf(this.site, this.settings, this.stores().index).connection;
    if (keepLocal || (isOwn && !uploads(this.settings))) return LOCAL;
    if (this.failure && performance.now() - this.failure.at < REST_MS) return this.failure.proposal;
    const asked = this.ask(question);
    // The local index has this checkout too, so typing need not wait for a slow Qdrant.
    return hurry && isOwn ? Promise.race([asked, sleep(HURRY_MS, SLOW, { ref: false })]) : asked;
  }

  async validate() {
    const [{ validate }, { checkoutOf }] = await Promise.all([
      import('./validate/index.ts'),
      import('./checkout.ts'),
    ]);
    this.requireIndex();
    if (!uploads(this.settings)) return validate(checkoutOf(this.checkoutParts()), undefined);
    return this.betweenUploads((teamStore) => validate(teamStore.checkout, teamStore));
  }

  async facets() {
    const [{ facetsOf }, { checkoutOf }] = await Promise.all([
      import('./facets.ts'),
      import('./checkout.ts'),
    ]);
    this.requireIndex();
    const checkout = checkoutOf(this.checkoutParts());
    return facetsOf(checkout, checkout.index.files());
  }

  async connections() {
    return (await import('./connections.ts')).listConnections(await this.teamStore());
  }

  async removeConnection(id: string, repoUrl?: string) {
    const { removeConnection } = await import('./connections.ts');
    return this.betweenUploads((teamStore) => removeConnection(teamStore, id, repoUrl));
  }

  async uploads() {
    const [{ findUploads }, { checkoutOf }] = await Promise.all([
      import('./uploads.ts'),
      import('./checkout.ts'),
    ]);
    const client = this.settings.team?.qdrantUrl ? await this.client(LISTING_TIMEOUT_MS) : undefined;
    return findUploads(checkoutOf(this.checkoutParts()), client);
  }

  async withdraw(upload?: Upload) {
    const { withdraw } = await import('./uploads.ts');
    return { removed: await this.betweenUploads((teamStore) => withdraw(teamStore, upload)) };
  }

  async teamFile(request: TeamFileRequest) {
    return (await import('./team-file.ts')).teamFile(await this.teamStore(), request);
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.sparse.close();
  }

  private async ask(question: Question): Promise<Proposal> {
    const { signal } = this.closing;
    this.searchClient ??= await openClient(this.settings, { timeoutMs: SEARCH_TIMEOUT_MS, signal });
    // A sparse model that is not here yet is fetched, or reported, by the next run.
    const sparseEncoder = () => this.sparse.load({ immediate: true, signal }).catch(() => undefined);
    const teamStore = await openTeamStore(this.checkoutParts(), this.searchClient, { sparseEncoder });
    const { propose } = await import('./search/propose.ts');
    const started = performance.now();
    const proposal = await propose(teamStore, question);
    // A refused connection costs nothing to try again.
    const slow = performance.now() - started > SEARCH_TIMEOUT_MS / 5;
    this.failure = proposal.away && slow ? { at: performance.now(), proposal } : undefined;
    return proposal;
  }

  private async betweenUploads<Result>(work: (teamStore: TeamStore) => Promise<Result>): Promise<Result> {
    const run = async () => work(await this.teamStore());
    if (!this.hasIndex()) return run();
    return withLock(
      indexPath(this.site, 'vectors.lock'),
      { signal: this.closing.signal, onWait: () => undefined },
      run,
    );
  }

  private async teamStore(): Promise<TeamStore> {
    return openTeamStore(this.checkoutParts(), await this.client(REQUEST_TIMEOUT_MS));
  }

  private client(timeoutMs: number): Promise<Client> {
    return openClient(this.settings, { timeoutMs, signal: this.closing.signal });
  }

  private checkoutParts(): CheckoutParts {
    return { ...this.stores(), site: this.site, settings: this.settings, signal: this.closing.signal };
  }

  private hasIndex(): boolean {
    return existsSync(indexPath(this.site));
  }

  private requireIndex(): void {
    if (!this.hasIndex())
      throw new KindexError('missing', `${this.site.root} has no index yet. Run "kindex index".`);
  }
}
