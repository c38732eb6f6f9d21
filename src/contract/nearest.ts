import { distance } from 'fastest-levenshtein';

/** The known names most like a mistyped one, for "did you mean". Distant names are left out. */
export function nearest(wanted: string, known: Iterable<string>, count = 3): string[] {
  const folded = wanted.toLowerCase();
  const tolerance = Math.max(2, Math.ceil(folded.length / 2));
  return [...new Set(known)]
    .map((name) => ({ name, edits: distance(folded, name.toLowerCase()) }))
    .filter(({ edits }) => edits <= tolerance)
    .sort((a, b) => a.edits - b.edits)
    .slice(0, count)
    .map(({ name }) => name);
}
