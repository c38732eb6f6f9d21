/** A `Map` or a `WeakMap`. */
interface Cache<Key, Result> {
  get(key: Key): Result | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Result): unknown;
}

/** The value that `cache` has for `key`, computed on first use. */
export function memo<Key, Result>(cache: Cache<Key, Result>, key: Key, compute: () => Result): Result {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as Result;
  const result = compute();
  cache.set(key, result);
  return result;
}

/** Keeps the first item of each key, in order. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const first = new Map<unknown, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (!first.has(key)) first.set(key, item);
  }
  return [...first.values()];
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The item of a list that has exactly one. */
export function only<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** The distinct values that are not undefined or empty, or undefined if there are none. */
export function listOf<Item>(items: Iterable<Item | undefined>): Item[] | undefined {
  const list = [...new Set(items)].filter((item): item is Item => item !== undefined && item !== '');
  return list.length > 0 ? list : undefined;
}

/** How many items pass a test that holds for the first part of a list and fails for the rest. */
export function countLeading<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
