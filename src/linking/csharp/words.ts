/** `GetHTTPClientAsync` is Get, HTTP, Client and Async. */
export function wordsOf(name: string): string[] {
  return name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{N}+|\p{Lo}+/gu) ?? [];
}

export function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** A text as a payload's `Domain`, which is ASCII and starts with a letter. Undefined if nothing is left. */
export function pascalCase(text = ''): string | undefined {
  return /[A-Z][A-Za-z0-9]*/.exec(
    text
      .split(/[^A-Za-z0-9]+/)
      .map(capitalized)
      .join(''),
  )?.[0];
}

export function withoutAsync(name: string): string {
  return name.replace(/(?<=.)Async$/, '');
}

/** A name, and each singular that it could be the plural of. */
export function singulars(name: string): string[] {
  return [...new Set([name, name.replace(/s$/, ''), name.replace(/es$/, ''), name.replace(/ies$/, 'y')])];
}

/** Whether `name` is `pieces` with anything between them. */
export function matchesPieces(pieces: string[], name: string): boolean {
  const first = pieces[0] ?? '';
  if (pieces.length === 1) return name === first;
  const last = pieces.at(-1) ?? '';
  if (!name.startsWith(first) || !name.endsWith(last)) return false;
  let position = first.length;
  for (const piece of pieces.slice(1, -1)) {
    const found = name.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return position <= name.length - last.length;
}
