import type * as z from 'zod';
import type { IndexResult } from '../../contract/api/indexing.ts';
import { documentSchema } from '../../contract/api/stores.ts';
import { describeIssues, KindexError } from '../../contract/errors.ts';
import { sha256 } from '../../contract/ids.ts';
import { parseLanguage } from '../../contract/languages.ts';
import { LIMITS } from '../../contract/limits.ts';
import { isBinary } from '../../workspace/left-out.ts';
import { TOO_LARGE } from '../../workspace/reading.ts';
import type { PostedDocument } from './archive.ts';

export interface Batch {
  byConnection: Map<string, Map<string, PostedDocument>>;
  errors: IndexResult['errors'];
}

/**
 * Sorts a request's documents into those to store and those that fail. `connectionOf` says under which
 * connection a document goes, given the one that it names, or throws.
 */
export function batchOf(inputs: unknown[], connectionOf: (named: string | undefined) => string): Batch {
  const batch: Batch = { byConnection: new Map(), errors: [] };
  inputs.forEach((input, at) => {
    try {
      const parsed = documentSchema.safeParse(input);
      if (!parsed.success) throw refusal(describeIssues(parsed.error));
      const connection = connectionOf(parsed.data.connection_id ?? undefined);
      const document = documentOf(parsed.data);
      const documents = batch.byConnection.get(connection) ?? new Map<string, PostedDocument>();
      if (documents.has(document.path)) throw refusal('path: an earlier document of this request has it');
      batch.byConnection.set(connection, documents.set(document.path, document));
    } catch (error) {
      if (!(error instanceof KindexError)) throw error;
      batch.errors.push({ path: nameOf(input), message: `Document ${at}: ${error.message}` });
    }
  });
  return batch;
}

/** A path as the index spells it. */
export function spelled(typed: string): string {
  return typed.replaceAll('\\', '/').replace(/^(?:\.\/)+/, '');
}

function documentOf({
  path,
  content,
  language,
  hash: claimed,
}: z.output<typeof documentSchema>): PostedDocument {
  const size = Buffer.byteLength(content);
  if (size > LIMITS.fileBytes) throw refusal(`content: ${TOO_LARGE}`);
  if (isBinary(content)) throw refusal('content: it is binary, and only text can be posted');
  const hash = sha256(content);
  if (claimed && claimed.toLowerCase() !== hash) throw refusal(`hash: the SHA-256 of the content is ${hash}`);
  return {
    path: checkedPath(spelled(path)),
    language: language ? checkedLanguage(language) : null,
    hash,
    size,
    content: new TextEncoder().encode(content),
  };
}

function checkedPath(path: string): string {
  if (/[\p{Cc}\p{Cs}]/u.test(path))
    throw refusal('path: it has a control character or half a surrogate pair');
  if (/^[a-z]:\//i.test(path) || path.split('/').some((name) => ['', '.', '..'].includes(name))) {
    throw refusal('path: it must be relative, with no empty, "." or ".." part');
  }
  return path;
}

function checkedLanguage(alias: string): string {
  try {
    return parseLanguage(alias);
  } catch (error) {
    throw error instanceof KindexError ? refusal(`language: ${error.message}`) : error;
  }
}

function nameOf(input: unknown): string {
  const path = typeof input === 'object' && input !== null && 'path' in input ? input.path : undefined;
  return typeof path === 'string' ? path.slice(0, LIMITS.pathCharacters) : '';
}

function refusal(message: string): KindexError {
  return new KindexError('usage', message);
}
