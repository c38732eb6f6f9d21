import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, printParseErrorCode, visit } from 'jsonc-parser';
import { KindexError } from '../contract/errors.ts';
import { decodeText, tooLarge } from './decode.ts';
import { unreadable } from './reading.ts';

const DEPTH = 32;
const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

type Refuse = (problem: string) => KindexError;

/** Reads a JSON file that a person may have edited: comments and trailing commas are fine, and so is no text. */
export function readJsonFile(root: string, path: string, maxBytes: number): unknown {
  const refuse: Refuse = (problem) => new KindexError('failure', `${path} ${problem}.`);
  let bytes: Uint8Array;
  try {
    const stats = lstatSync(join(root, path));
    if (!stats.isFile()) throw refuse('must be a regular file, not a link or a folder');
    if (stats.size > maxBytes) throw tooLarge(path, maxBytes);
    bytes = readFileSync(join(root, path));
  } catch (error) {
    throw error instanceof KindexError ? error : refuse(`is ${unreadable(error)}`);
  }
  const text = decodeText(bytes);
  check(text, refuse);
  return parse(text, [], LENIENT);
}

/** Stops at the first fault, so that a large bad file costs no more than its good start. */
function check(text: string, refuse: Refuse): void {
  const keysByDepth: Set<string>[] = [];
  const enter = () => {
    if (keysByDepth.push(new Set()) > DEPTH) throw refuse(`is nested more than ${DEPTH} deep`);
  };
  const leave = () => void keysByDepth.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, line) {
        const keys = keysByDepth.at(-1);
        if (keys?.has(key)) throw refuse(`has "${key}" a second time on line ${line + 1}. Keep one of them`);
        keys?.add(key);
      },
      onError(code, _offset, _length, line) {
        throw refuse(`is not valid JSON: ${printParseErrorCode(code)} on line ${line + 1}`);
      },
    },
    LENIENT,
  );
}
