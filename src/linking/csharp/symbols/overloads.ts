import type { Call, MemberSignature } from '../../../contract/csharp-outline.ts';

const MAX_ARGUMENT_TEXT = 2000;
const PIECES = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[^"'()[\]{},]+|./gs;

export function accepts({ parameters = [] }: MemberSignature, arity: number): boolean {
  const required = parameters.filter(
    (parameter) => parameter.default === undefined && parameter.modifier !== 'params',
  );
  return arity >= required.length && (arity <= parameters.length || parameters.at(-1)?.modifier === 'params');
}

/**
 * The source of each argument of a call. Outlines leave arguments out, since only the rare overloads of equal
 * length need them.
 */
export function argumentTexts(call: Call, text: string): string[] {
  const texts: string[] = [];
  let current = '';
  let depth = 0;
  for (const [piece] of text.slice(call.at + 1, call.at + MAX_ARGUMENT_TEXT).matchAll(PIECES)) {
    if (depth === 0 && (piece === ',' || piece === ')')) {
      texts.push(current.trim());
      current = '';
      if (piece === ')') break;
    } else {
      if ('([{'.includes(piece)) depth++;
      if (')]}'.includes(piece)) depth--;
      current += piece;
    }
  }
  return texts;
}

/** The type of an argument that shows it: a literal, or `new T`. */
export function evidentType(argument: string): string | undefined {
  if (/^[$@]*"|\.ToString\([^()]*\)$/.test(argument)) return 'string';
  if (/^-?\d+$/.test(argument)) return 'int';
  if (argument === 'true' || argument === 'false') return 'bool';
  return /^new ([\w.]+)\s*[({]/.exec(argument)?.[1];
}
