export const K1 = 1.2;
export const B = 0.5;

/** How much `count` occurrences say, from 0 towards 1, in a text of `relativeLength` times the mean. */
export function saturate(count: number, relativeLength: number): number {
  return count / (count + K1 * (1 - B + B * relativeLength));
}

/** The inverse document frequency of a term that `holders` of `total` texts have. */
export function rarity(holders: number, total: number): number {
  return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
}
