import type { Edit, Point, Tree } from 'web-tree-sitter';

interface Parsed {
  text: string;
  tree: Tree;
}

/** A shorter text parses in a few milliseconds, and a longer one's tree is too large to keep. */
const LENGTH = { least: 16_000, most: 500_000 };
const KEPT = 4;

/** The trees of the last few long texts, so that an edit of one need not be parsed whole. */
export class RecentTrees {
  private readonly recent: Parsed[] = [];

  constructor(private readonly EditClass: typeof Edit) {}

  /** Keeps a copy. Recovery from an error depends on the earlier tree, so only sound trees are kept. */
  keep(text: string, tree: Tree): void {
    if (text.length < LENGTH.least || text.length > LENGTH.most || tree.rootNode.hasError) return;
    if (this.recent.unshift({ text, tree: tree.copy() }) > KEPT) this.recent.pop()?.tree.delete();
  }

  /** Hands over the tree of a text that is mostly the same, edited to fit this one. */
  take(text: string): Tree | undefined {
    if (text.length < LENGTH.least) return undefined;
    for (const [at, { text: old, tree }] of this.recent.entries()) {
      const { head, tail } = sharedEnds(old, text);
      if (head + tail < text.length / 2) continue;
      this.recent.splice(at, 1);
      tree.edit(
        new this.EditClass({
          startIndex: head,
          oldEndIndex: old.length - tail,
          newEndIndex: text.length - tail,
          startPosition: pointAt(old, head),
          oldEndPosition: pointAt(old, old.length - tail),
          newEndPosition: pointAt(text, text.length - tail),
        }),
      );
      return tree;
    }
    return undefined;
  }
}

/** How many characters two texts share at their start, and how many more at their end. */
function sharedEnds(a: string, b: string): { head: number; tail: number } {
  const most = Math.min(a.length, b.length);
  let head = 0;
  while (head < most && a.charCodeAt(head) === b.charCodeAt(head)) head++;
  let tail = 0;
  while (head + tail < most && a.charCodeAt(a.length - tail - 1) === b.charCodeAt(b.length - tail - 1))
    tail++;
  return { head, tail };
}

function pointAt(text: string, index: number): Point {
  const lines = text.slice(0, index).split('\n');
  return { row: lines.length - 1, column: lines.at(-1)?.length ?? 0 };
}
