/** UTF-16 order, which is the same on every machine, unlike `localeCompare`. */
export function ordinal(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return ordinal(a.path, b.path);
}
