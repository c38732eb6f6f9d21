import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { KindexError, messageOf } from '../contract/errors.ts';
import { decodeText } from './decode.ts';

/** Reads a JSON file that a person may have edited: comments and trailing commas are fine, and so is no text. */
export function readJsonFile(root: string, path: string, maxBytes: number): unknown {
  const refuse = (problem: string) => new KindexError('failure', `${path} ${problem}.`);
  const stats = lstatSync(join(root, path));
  if (!stats.isFile()) throw refuse('must be a regular file, not a link or a folder');
  if (stats.size > maxBytes) throw refuse(`is larger than the limit of ${maxBytes / 1024 / 1024} MB`);

  const text = decodeText(readFileSync(join(root, path)));
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    throw refuse(`is nested too deeply (${messageOf(error)})`);
  }
  const [first] = errors;
  if (!first) return value;
  const line = text.slice(0, first.offset).split('\n').length;
  throw refuse(`is not valid JSON: ${printParseErrorCode(first.error)} on line ${line}`);
}
