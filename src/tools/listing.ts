/** The most characters in a listing: about 4,000 tokens. */
const ROOM = 16_000;

/** Joins as many lines as fit. If some do not, `whenCut` says how to get the rest. */
export function listing(lines: string[], whenCut: (shown: number) => string, room = ROOM): string {
  let left = room;
  const firstOver = lines.findIndex((line, at) => (left -= line.length + 1) < 0 && at > 0);
  if (firstOver < 0) return lines.join('\n');
  const rest = `[Cut: ${lines.length - firstOver} more. ${whenCut(firstOver)}]`;
  return [...lines.slice(0, firstOver), rest].join('\n');
}

export function notesOf(notices: string[]): string {
  return notices.map((notice) => `[${notice}]\n`).join('');
}
