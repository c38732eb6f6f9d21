// The text of `local-index.json`, in pieces. It is laid out as `JSON.stringify` indents it, so a record's braces are
// known by their lines, and a few records can be changed without parsing the rest.
import { ordinal } from '../contract/order.ts';

interface Keyed {
  FilePath: string;
  DocId: string;
}

/** Some whole records, with the commas between them. */
type Piece = string | Uint8Array;

/** The bytes from `start` up to `end` give way to a record, or to nothing. */
interface Edit {
  start: number;
  end: number;
  record?: Keyed;
}

const OPENING = '\n  {';
const CLOSING = '\n  }';
const ENDING = '\n]\n';
const COMMA = ','.charCodeAt(0);
const RECORDS_A_PIECE = 1000;

export function wholeText(records: Keyed[]): Iterable<Piece> {
  records.sort(inOrder);
  function* pieces() {
    for (let at = 0; at < records.length; at += RECORDS_A_PIECE)
      yield textOf(records.slice(at, at + RECORDS_A_PIECE));
  }
  return asList(pieces());
}

/** `growth` is how many more records there are afterwards. */
export function patchedText(
  text: Buffer,
  changed: Keyed[],
  removedIds: string[],
): { pieces: Iterable<Piece>; growth: number } {
  const limit = Math.max(1, text.length - ENDING.length);
  const alive = new Set(changed.map(({ DocId }) => DocId));
  const removals = [...new Set(removedIds)].flatMap((id): Edit[] => {
    const at = alive.has(id) ? -1 : text.indexOf(`"DocId": "${id}"`);
    return at < 0 ? [] : [recordAround(text, at)];
  });
  const puts = changed.toSorted(inOrder).map((record) => ({ ...placeOf(text, limit, record), record }));

  const pieces: Piece[] = [];
  const keep = (from: number, to: number) => {
    const start = text[from] === COMMA ? from + 1 : from;
    const end = text[to - 1] === COMMA ? to - 1 : to;
    if (start < end) pieces.push(text.subarray(start, end));
  };
  let done = 1;
  for (const { start, end, record } of [...puts, ...removals].sort(
    (a, b) => a.start - b.start || a.end - b.end,
  )) {
    keep(done, start);
    if (record) pieces.push(textOf([record]));
    done = end;
  }
  keep(done, limit);
  const added = puts.filter(({ start, end }) => start === end).length;
  return { pieces: asList(pieces), growth: added - removals.length };
}

function inOrder(a: Keyed, b: Keyed): number {
  return ordinal(a.FilePath, b.FilePath) || ordinal(a.DocId, b.DocId);
}

function textOf(records: Keyed[]): string {
  return JSON.stringify(records, undefined, 2).slice(1, -2);
}

function* asList(pieces: Iterable<Piece>): Iterable<Piece> {
  let before = '[';
  for (const piece of pieces) {
    yield before;
    yield piece;
    before = ',';
  }
  yield before === '[' ? '[]\n' : ENDING;
}

/** Where a record is, or else the empty place where it belongs. The last record ends at `limit`. */
function placeOf(text: Buffer, limit: number, wanted: Keyed): Edit {
  let [low, high] = [1, limit];
  while (low < high) {
    const { start, end } = recordAround(text, (low + high) >>> 1);
    const order = inOrder(wanted, JSON.parse(text.toString('utf8', start, end)) as Keyed);
    if (order === 0) return { start, end };
    if (order < 0) high = start;
    else low = end + 1;
  }
  const start = Math.min(low, limit);
  return { start, end: start };
}

function recordAround(text: Buffer, at: number): Edit {
  const start = text.lastIndexOf(OPENING, at);
  return { start, end: text.indexOf(CLOSING, start) + CLOSING.length };
}
