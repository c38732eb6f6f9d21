import { setTimeout as sleep } from 'node:timers/promises';
import type { SearchOptions, SimilarRequest } from '../../contract/api/project.ts';
import type { SearchRequest, SearchResponse } from '../../contract/api/search.ts';
import { Names } from '../../search/index.ts';
import { choicesOf, NO_EMBEDDER } from '../choices.ts';
import type { Stores } from '../storage.ts';
import type { Proposal, Team } from '../team/index.ts';
import type { ReadAccess } from './access.ts';
import { answer, type Asked, type Findings, QUERY_CHARACTERS } from './answer.ts';
import { behind } from './freshness.ts';
import { LiveCatalog } from './live-catalog.ts';
import { modelStateOf, QueryModels } from './query-models.ts';
import { retrieve } from './retrieval.ts';
import { withTeammatesLines } from './source-lines.ts';
import type { UnsavedFile } from './unsaved.ts';

export interface Origin {
  path: string;
  startLine: number;
  endLine: number;
}

type Options = SearchOptions & { keepLocal?: boolean };

/** A hurried search waits this long for a save to be read. */
const HURRY_MS = 50;
const RETRIES_WHEN_STALE = 2;

/** Answers searches: freshens keywords, ranks, and checks each hit against its file. */
export class Searcher {
  private readonly names = new Names();
  private readonly catalog = new LiveCatalog(() => this.snapshot ?? this.access.stores());
  private snapshot: Stores | undefined;
  private readonly models: QueryModels;
  /** Whether the indexer has yet to finish a freshening that a hurried search gave up on. */
  private isOverdue = false;

  constructor(
    private readonly access: ReadAccess,
    private readonly team: Team,
  ) {
    this.models = new QueryModels(access.settings);
  }

  search(request: SearchRequest, options: Options = {}): Promise<SearchResponse> {
    return answer(request, this.models, {
      rootNames: [this.access.site.root, ...(options.rootName ? [options.rootName] : [])],
      freshen: (notices) => this.freshen(options, notices),
      modelState: () => {
        const { site, settings, stores, progress } = this.access;
        const { index, vectors } = stores();
        if (choicesOf(site, settings, index).embedder === NO_EMBEDDER) return undefined;
        return { ...modelStateOf(vectors), secondsLeft: progress().secondsLeft };
      },
      keepLocal: options.keepLocal,
      find: (asked, notices) => this.find(asked, request.filter?.connection_id, options, notices),
    });
  }

  async similar(
    text: string,
    from?: Origin,
    request?: SimilarRequest,
    options?: SearchOptions,
  ): Promise<SearchResponse> {
    const keepLocal = from !== undefined && (await this.access.unsaved.get(from.path)) !== undefined;
    // A query with a line break is read as code, with no filters or phrases.
    const query = `${text.slice(0, QUERY_CHARACTERS - 1)}\n`;
    const response = await this.search(
      { ...request, query, enable_reranking: false },
      { ...options, keepLocal },
    );
    const results = response.results.filter(
      (hit) => hit.path !== from?.path || hit.end_line < from.startLine || hit.start_line > from.endLine,
    );
    return { ...response, results, total: results.length };
  }

  close(): Promise<void> {
    return this.models.close();
  }

  private async find(
    asked: Asked,
    connection: string | undefined,
    options: Options,
    notices: string[],
  ): Promise<Findings> {
    const { query, meaning } = asked;
    const unsaved = await this.access.unsaved.all();
    const attempt = async () => {
      const proposal = await this.team.propose(
        { query, meaning, topK: asked.options.top_k, connection },
        options,
      );
      return { proposal, ...this.retrieve(asked, proposal.othersOnly ? [] : unsaved, proposal) };
    };
    let { store, found, stale, proposal } = await attempt();
    for (let retries = 0; stale.length > 0 && retries < RETRIES_WHEN_STALE; retries++) {
      await this.access.indexer().hint(stale);
      if (options.hurry) break;
      await this.freshen(options, notices);
      ({ store, found, stale, proposal } = await attempt());
    }
    found = await withTeammatesLines(found, this.team, notices);
    return { store, found, unread: Math.max(stale.length, this.backlog()), proposal };
  }

  /** Ranks one snapshot of the index. Hits in files that have changed since are left out, and those files named. */
  private retrieve(asked: Asked, unsaved: UnsavedFile[], proposal: Proposal) {
    const { catalog, names } = this;
    const { site, settings, source, stores } = this.access;
    const { index, vectors } = (this.snapshot = stores());
    const work = () => {
      catalog.catchUp(proposal.othersOnly ? undefined : asked.meaning?.model);
      const scope = choicesOf(site, settings, index);
      const { found, stale } = retrieve([{ catalog, source, unsaved, scope }], { ...asked, names, proposal });
      return { store: scope.store, found, stale: stale.map(({ path }) => path) };
    };
    try {
      // Outside a transaction, each read of vectors would take a lock of its own.
      return index.database.read(() => (asked.meaning ? vectors.database.read(work) : work()));
    } finally {
      this.snapshot = undefined;
    }
  }

  private async freshen({ hurry }: SearchOptions, notices: string[]): Promise<void> {
    const { phase, total } = this.access.progress();
    const busy = ['reading', 'linking'].includes(phase) && total > 20;
    if (hurry && busy) return;
    const problem = await (hurry ? this.freshenInHurry() : this.access.indexer().freshen());
    if (problem) notices.push(behind(problem));
    if (this.access.progress().phase === 'waiting' && hurry)
      notices.push('Another process is indexing this folder.');
  }

  /** A large tree's sweep takes seconds, and only the first search during it waits in vain. */
  private async freshenInHurry(): Promise<string | undefined> {
    if (this.isOverdue) return undefined;
    const freshened = Promise.resolve(this.access.indexer().freshen());
    const outcome = await Promise.race([freshened, sleep(HURRY_MS, null)]);
    if (outcome !== null) return outcome;
    this.isOverdue = true;
    void freshened.catch(() => undefined).then(() => (this.isOverdue = false));
    return undefined;
  }

  private backlog(): number {
    const { phase, done, total } = this.access.progress();
    return phase === 'reading' ? total - done : 0;
  }
}
