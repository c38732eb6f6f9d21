import { setTimeout as sleep } from 'node:timers/promises';
import type { SearchOptions } from '../../contract/api/project.ts';
import type { SearchRequest, SearchResponse } from '../../contract/api/search.ts';
import { KindexError } from '../../contract/errors.ts';
import { CHARACTERS_PER_TOKEN, LIMITS } from '../../contract/limits.ts';
import { parseQuery } from '../../search/index.ts';
import { choicesOf } from '../choices.ts';
import type { Team } from '../team/index.ts';
import type { Access } from './access.ts';
import { LiveCatalog } from './live-catalog.ts';
import { QueryModels } from './query-models.ts';
import { type Found, resultOf } from './results.ts';
import { retrieve } from './retrieval.ts';

export interface Origin {
  path: string;
  startLine: number;
  endLine: number;
}

const DEFAULT_TOP_K = 20;
const DEFAULT_RERANK_TOP_K = 30;
const QUERY_CHARACTERS = LIMITS.queryTokens * CHARACTERS_PER_TOKEN;
/** A hurried search waits this long for a save to be read. */
const HURRY_MS = 50;
const RETRIES_WHEN_STALE = 2;

/** Answers searches: freshens keywords, ranks, and checks each hit against its file. */
export class Searcher {
  private readonly live = new LiveCatalog();
  private readonly models: QueryModels;

  constructor(
    private readonly access: Access,
    private readonly team: Team,
  ) {
    this.models = new QueryModels(access);
  }

  async search(
    request: SearchRequest,
    options: SearchOptions & { keepLocal?: boolean } = {},
  ): Promise<SearchResponse> {
    const { site, settings, stores, unsaved, indexer } = this.access;
    const started = performance.now();
    const query = parseQuery(checkedQuery(request.query), request.filter);
    const notices: string[] = [];
    const topK = request.top_k ?? DEFAULT_TOP_K;
    const reranking = request.enable_reranking ?? settings.models?.reranker !== undefined;
    const rerankTopK = reranking ? (request.rerank_top_k ?? DEFAULT_RERANK_TOP_K) : 0;

    await this.freshen(options, notices);
    const embedStarted = performance.now();
    const meaning =
      request.dense_weight === 0
        ? undefined
        : await this.models.meaningOf(query.text, notices, options.keepLocal);
    const retrievalStarted = performance.now();
    const retrieval = {
      query,
      meaning,
      unsaved: await unsaved.all(),
      options: { ...request, top_k: Math.max(topK, rerankTopK) },
    };
    const question = {
      query,
      meaning,
      topK: retrieval.options.top_k,
      connection: request.filter?.connection_id,
    };
    const attempt = async () => {
      const proposal = await this.team.propose(question, options);
      return { proposal, ...retrieve(this.access, this.live, { ...retrieval, proposal }) };
    };
    let { found, stale, proposal } = await attempt();
    for (let retries = 0; stale.length > 0 && retries < RETRIES_WHEN_STALE; retries++) {
      await indexer().hint(stale);
      if (options.hurry) break;
      await this.freshen(options, notices);
      ({ found, stale, proposal } = await attempt());
    }

    const rerankStarted = performance.now();
    const reranked = await this.rerank(query.text, found.slice(0, rerankTopK), notices);
    const results = [...reranked, ...found.slice(reranked.length)].slice(0, topK);
    const unread = Math.max(stale.length, this.backlog());
    if (unread > 0)
      notices.push(`${unread} changed ${unread === 1 ? 'file is' : 'files are'} yet to be read.`);
    const ended = performance.now();
    return {
      query: request.query,
      store: choicesOf(site, settings, stores().index).store,
      results: results.map((result) => resultOf(result, query, request)),
      total: results.length,
      metadata: {
        search_time_ms: Math.round(ended - started),
        embed_time_ms: Math.round(retrievalStarted - embedStarted),
        retrieval_time_ms: Math.round(rerankStarted - retrievalStarted),
        rerank_time_ms: Math.round(ended - rerankStarted),
        candidates_reranked: reranked.length,
        reranking_applied: reranked.length > 0,
        backend: proposal.backend,
        keyword_only: !meaning && query.text !== '',
        unread_files: unread,
        qdrant_away: proposal.away,
        notices: [...new Set([...notices, ...proposal.notices])],
      },
    };
  }

  async similar(text: string, from?: Origin): Promise<SearchResponse> {
    const keepLocal = from !== undefined && (await this.access.unsaved.get(from.path)) !== undefined;
    // A query with a line break is read as code, with no filters or phrases.
    const query = `${text.slice(0, QUERY_CHARACTERS - 1)}\n`;
    const response = await this.search({ query, enable_reranking: false }, { keepLocal });
    const results = response.results.filter(
      (hit) => hit.path !== from?.path || hit.end_line < from.startLine || hit.start_line > from.endLine,
    );
    return { ...response, results, total: results.length };
  }

  close(): Promise<void> {
    return this.models.close();
  }

  private async freshen({ hurry }: SearchOptions, notices: string[]): Promise<void> {
    const { phase, total } = this.access.progress();
    const busy = ['reading', 'linking'].includes(phase) && total > 20;
    if (hurry && busy) return;
    const freshened = this.access.indexer().freshen();
    const problem = await (hurry ? Promise.race([freshened, sleep(HURRY_MS, undefined)]) : freshened);
    if (problem) notices.push(`The index could not be brought up to date. ${problem}`);
    if (this.access.progress().phase === 'waiting' && hurry)
      notices.push('Another process is indexing this folder.');
  }

  private backlog(): number {
    const { phase, done, total } = this.access.progress();
    return phase === 'reading' ? total - done : 0;
  }

  private async rerank(query: string, candidates: Found[], notices: string[]): Promise<Found[]> {
    if (candidates.length === 0 || query === '') return [];
    const texts = candidates.map(({ payload }) => `${payload.RelativePath}\n${payload.Text}`);
    const scores = await this.models.rerank(query, texts, notices);
    if (!scores) return [];
    return candidates
      .map((found, at) => ({ ...found, rerankScore: scores[at] ?? 0 }))
      .sort((a, b) => b.rerankScore - a.rerankScore);
  }
}

function checkedQuery(query: string): string {
  if (query.length > QUERY_CHARACTERS) {
    throw new KindexError('usage', `The query is longer than the limit of ${LIMITS.queryTokens} tokens.`);
  }
  if (query.trim() === '') throw new KindexError('usage', 'The query is empty.');
  return query;
}
