import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, messageOf } from '../contract/errors.ts';
import { sha256 } from '../contract/ids.ts';
import { LIMITS } from '../contract/limits.ts';
import { decodeText } from './decode.ts';
import { isBinary, reasonByText } from './left-out.ts';
import { relativeToRoot } from './paths.ts';
import type { Reading } from './source.ts';

export const TOO_LARGE = `too large: the limit is ${LIMITS.fileBytes / 1024 / 1024} MB`;

export function readDocument(root: string, path: string, included: boolean): Reading {
  const file = join(root, path);
  try {
    // The file, or a folder above it, may have become a link since it was listed.
    const stats = lstatSync(file);
    if (!stats.isFile() || relativeToRoot(root, realpathSync.native(dirname(file))) === undefined) {
      return { kind: 'left-out', reason: 'not a regular file inside the root' };
    }
    if (stats.size > LIMITS.fileBytes) return { kind: 'left-out', reason: TOO_LARGE };
    return readingOf(path, readFileSync(file), included);
  } catch (error) {
    return { kind: 'left-out', reason: unreadable(error), failed: codeOf(error) !== 'ENOENT' };
  }
}

function readingOf(path: string, bytes: Uint8Array, included: boolean): Reading {
  if (isPdf(path)) return { kind: 'pdf', bytes, hash: hash('sha256', bytes) };
  const text = decodeText(bytes);
  if (isBinary(text)) return { kind: 'left-out', reason: 'binary (or UTF-16 without a byte-order mark)' };
  const reason = included ? undefined : reasonByText(path, text);
  if (reason) return { kind: 'left-out', reason };
  const damaged = text.includes('\uFFFD') && !isUtf8(bytes);
  const warning = damaged ? 'has bytes that are not valid UTF-8, which were read as U+FFFD' : undefined;
  return { kind: 'text', text, hash: sha256(text), warning };
}

export function isPdf(path: string): boolean {
  return /\.pdf$/i.test(path);
}

export function unreadable(error: unknown): string {
  const code = codeOf(error);
  return `unreadable: ${code === 'EACCES' || code === 'EPERM' ? 'permission denied' : (code ?? messageOf(error))}`;
}
