/** The labels of the lines that end a structured chunk's `Text` and say what other files do with it. */
export const REVERSE_LINKS = { implementers: 'Implemented by', users: 'Used by' } as const;

/** A structured chunk's `Text` as the model and the keyword index see it. */
export function withoutReverseLinks(text: string): string {
  const lines = text.split('\n');
  const isLink = (line = '') => Object.values(REVERSE_LINKS).some((label) => line.startsWith(`${label}: `));
  while (isLink(lines.at(-1))) lines.pop();
  return lines.join('\n');
}
