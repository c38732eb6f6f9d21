import type { Context, Excerpt } from '../../contract/api/context.ts';
import type { Project } from '../../contract/api/project.ts';
import type { SearchResult } from '../../contract/api/search.ts';
import type { ToolInput } from '../../contract/api/tools.ts';
import { CHARACTERS_PER_TOKEN, estimateTokens, LIMITS } from '../../contract/limits.ts';
import { excerptOfHit, overlap, quote } from '../excerpts.ts';
import { filterOf } from '../filters.ts';
import { notesOf } from '../listing.ts';
import { Linker } from './links.ts';
import { Packing } from './packing.ts';

/**
 * How the budget is shared. The best match may take a fifth, and later ones less and less: a long chunk of
 * middling rank is cut to its best lines, so that it does not push out several other files.
 */
const SHARES = { firstMatch: 0.2, links: 0.2, oneLink: 0.07, notices: 0.25 };
const LEAST_MATCH_CHARACTERS = { best: 1000, other: 560 };
const LEAST_LINK_CHARACTERS = 480;
/** Only the best matches bring their interfaces and models. */
const LINKED_MATCHES = 3;
const TOKENS_A_CANDIDATE = 60;
const CUT = 'Cut: more code matches. Raise max_tokens, or narrow the task.';
const NOTHING = 'Nothing matches. Try other words or fewer filters.';

/** The best chunks for a task, with the interfaces and models that they use, within a token budget. */
export async function gatherContext(project: Project, input: ToolInput<'context'>): Promise<Context> {
  const { task, max_tokens } = input;
  const top_k = Math.min(LIMITS.results, Math.ceil(max_tokens / TOKENS_A_CANDIDATE) + LINKED_MATCHES);
  const { results, metadata } = await project.search({
    query: task,
    top_k,
    filter: filterOf(project, input),
  });

  const budget = max_tokens * CHARACTERS_PER_TOKEN;
  const notes = notesOf(metadata.notices).slice(0, budget * SHARES.notices);
  const packing = new Packing(budget - notes.length - notesOf([CUT]).length);
  const addMatch = (hit: SearchResult, rank: number) => {
    const least = LEAST_MATCH_CHARACTERS[rank < LINKED_MATCHES ? 'best' : 'other'];
    const most = Math.max(least, (budget * SHARES.firstMatch) / Math.sqrt(rank + 1));
    return packing.add(excerptOfHit(hit), hit.highlights ?? [], most) !== undefined;
  };

  const best = results.slice(0, LINKED_MATCHES).filter(addMatch);
  await addLinks(project, packing, best, budget);
  const unplaced = results.filter((hit, rank) => !best.includes(hit) && !addMatch(hit, rank));

  const excerpts = packing.excerpts();
  const isShown = (match: Excerpt) => excerpts.some((excerpt) => overlap(excerpt, match));
  const cut = results.length === top_k || !unplaced.map(excerptOfHit).every(isShown);
  const ending = results.length === 0 ? [NOTHING] : cut ? [CUT] : [];
  const text = (excerpts.map(quote).join('') + notesOf(ending) + notes).trimEnd();
  return { task, max_tokens, tokens: estimateTokens(text), excerpts, cut, notices: metadata.notices, text };
}

async function addLinks(project: Project, packing: Packing, users: SearchResult[], budget: number) {
  const linker = new Linker(project);
  const floor = packing.room - budget * SHARES.links;
  const most = Math.max(LEAST_LINK_CHARACTERS, budget * SHARES.oneLink);
  for (const user of users) {
    for await (const { excerpt, marks } of linker.linksOf(user)) {
      packing.add(excerpt, marks, Math.min(most, packing.room - floor));
      if (packing.room - floor < LEAST_LINK_CHARACTERS / 2) return;
    }
  }
}
