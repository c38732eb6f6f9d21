const CAPACITY = 100_000;
const LONGEST_WORD = 100;

/** Remembers each word's tokens. A repository repeats few words very often, and tokenizing is the slow part. */
export function cacheByWord(tokenize: (word: string) => number[]): (word: string) => number[] {
  const known = new Map<string, number[]>();
  return (word) => {
    let tokens = known.get(word);
    if (tokens) return tokens;
    tokens = tokenize(word);
    if (known.size === CAPACITY) known.clear();
    // A copy, because V8 lets a substring keep the whole text that it came from alive.
    if (word.length <= LONGEST_WORD) known.set(Buffer.from(word).toString(), tokens);
    return tokens;
  };
}
