import type { SearchResult } from '../../contract/api/search.ts';

/** Hits as Markdown for a chat: each one's place, then its text in a fence that the text cannot close. */
export function contextText(hits: SearchResult[]): string {
  return hits
    .map(({ path, start_line, end_line, sub_kind, language, content = '', team, repo_url }) => {
      const longestRun = [...content.matchAll(/`+/g)].reduce(
        (longest, [run]) => Math.max(longest, run.length),
        2,
      );
      const fence = '`'.repeat(longestRun + 1);
      const notes = [sub_kind !== 'Other' && sub_kind, team && repo_url].filter(Boolean).join(', ');
      return `${path}:${start_line}-${end_line}${notes && ` (${notes})`}\n${fence}${language}\n${content.trimEnd()}\n${fence}\n`;
    })
    .join('\n');
}
