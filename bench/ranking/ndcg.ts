/** Lines of a file. A label without lines stands for the whole file. */
export interface Place {
  path: string;
  start_line?: number;
  end_line?: number;
}

export interface LabelledQuery {
  query: string;
  relevant: (string | Place)[];
  secondary?: (string | Place)[];
}

export const CUTOFF = 10;

/** Each label earns once, at the first hit on it. Further hits on it earn nothing, and still take up a rank. */
export function ndcg(hits: Required<Place>[], { relevant, secondary = [] }: LabelledQuery): number {
  const labels = [...relevant, ...secondary].map((label) =>
    typeof label === 'string' ? { path: label } : label,
  );
  const found = new Set(labels.map((label) => hits.slice(0, CUTOFF).findIndex((hit) => isOn(hit, label))));
  found.delete(-1);
  return gain([...found]) / gain([...labels.slice(0, CUTOFF).keys()]);
}

/** A hit's path is absolute, so a label may start at the checkout's root or at any folder above the searched one. */
function isOn(hit: Required<Place>, { path, start_line = 0, end_line = Infinity }: Place): boolean {
  return hit.path.endsWith(`/${path}`) && hit.start_line <= end_line && hit.end_line >= start_line;
}

function gain(indexes: number[]): number {
  return indexes.reduce((sum, index) => sum + 1 / Math.log2(index + 2), 0);
}
