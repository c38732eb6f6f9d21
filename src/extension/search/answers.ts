import pDebounce from 'p-debounce';
import type { SearchRequest } from '../../contract/api/search.ts';
import { messageOf } from '../../contract/errors.ts';
import { LIMITS } from '../../contract/limits.ts';
import type { Hit, Selection } from '../../contract/protocol.ts';
import type { HitReference, PanelQuery, PanelResults, ToPanel } from '../../contract/protocol-panel.ts';
import { groupBy } from '../../contract/protocol-text.ts';
import type { Kindex } from '../kindex.ts';

const FIRST_HITS = 30;
/** A file's weaker hits are shown under its best, and must not push other files' best ones out of sight. */
const SHARE_OF_ONE_FILE = 0.1;

type Question = { query: PanelQuery; limit: number } | { selection: Selection; label: string };

/** The panel's current question and its answer. */
export class Answers {
  private question: Question | undefined;
  /** The latest, and the one before it, which may still be on the screen when the user clicks. */
  private recent: PanelResults[] = [];
  private count = 0;

  /** One search at a time: of the keys typed meanwhile, only the outcome is searched for. */
  readonly refresh = pDebounce.promise(() => this.answer(), { after: true });

  constructor(
    private readonly kindex: Kindex,
    private readonly post: (message: ToPanel) => void,
  ) {}

  search(query: PanelQuery): Promise<void> {
    return this.ask(query.text.trim() ? { query, limit: FIRST_HITS } : undefined);
  }

  /** A page that has just loaded gets the answer that it was opened for, or else one to the query that it kept. */
  resume(query: PanelQuery): Promise<void> {
    return this.question ? this.refresh() : this.search(query);
  }

  ask(question: Question | undefined): Promise<void> {
    this.question = question;
    if (!question) this.recent = [];
    return this.refresh();
  }

  async askForMore(): Promise<void> {
    const { question } = this;
    if (question && 'query' in question)
      await this.ask({ ...question, limit: Math.min(question.limit * 2, LIMITS.results) });
  }

  /** Without a reference, every hit of the latest answer. */
  hitsOf(reference?: HitReference): Hit[] {
    if (!reference) return this.recent[0]?.hits ?? [];
    const hits = this.recent.find(({ answer }) => answer === reference.answer)?.hits;
    return reference.hits.flatMap((place) => hits?.[place] ?? []);
  }

  private async answer(): Promise<void> {
    const { question } = this;
    if (!question) return;
    const message = await this.find(question).then(
      (results): ToPanel => ({ type: 'results', results }),
      (error: unknown): ToPanel => ({ type: 'failure', message: messageOf(error) }),
    );
    if (question !== this.question) return;
    this.recent = message.type === 'results' ? [message.results, ...this.recent.slice(0, 1)] : [];
    this.post(message);
  }

  private async find(question: Question): Promise<PanelResults> {
    const { engine, folders } = this.kindex;
    await folders.ready();
    const found = await ('selection' in question
      ? engine.request('kindex/similar', question.selection)
      : engine.request('kindex/search', requestOf(question.query, question.limit)));
    const { indexed } = folders;
    const nameOf = (hit: Hit) => indexed.find(({ folder }) => folder === hit.folder)?.workspaceFolder.name;
    return {
      ...found,
      answer: ++this.count,
      hits: found.hits.map((hit) => ({
        ...hit,
        folderName: indexed.length > 1 && !hit.team ? nameOf(hit) : undefined,
      })),
      more: 'limit' in question && mayHaveMore(found.hits, question.limit),
      similarTo: 'label' in question ? question.label : undefined,
    };
  }
}

function mostPerFile(limit: number): number {
  return Math.round(limit * SHARE_OF_ONE_FILE);
}

function mayHaveMore(hits: Hit[], limit: number): boolean {
  const isFileFull = groupBy(hits, ({ path }) => path).some(
    ([, group]) => group.length >= mostPerFile(limit),
  );
  return limit < LIMITS.results && (hits.length >= limit || isFileFull);
}

function requestOf(
  { text, team, subKind, language, include, exclude, repository }: PanelQuery,
  limit: number,
): SearchRequest {
  const listOf = (typed: string) =>
    typed
      .split(',')
      .map((value) => value.replaceAll('"', '').trim())
      .filter(Boolean);
  const paths = [
    ...listOf(include).map((path) => `path:"${path}"`),
    ...listOf(exclude).map((path) => `-path:"${path}"`),
  ];
  return {
    query: [...paths, text].join(' '),
    top_k: limit,
    max_per_file: mostPerFile(limit),
    explain: true,
    filter: {
      connection_id: team ? '*' : undefined,
      sub_kinds: listOf(subKind),
      languages: listOf(language),
      repositories: listOf(repository),
    },
  };
}
