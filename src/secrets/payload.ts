import { sha256 } from '../contract/ids.ts';
import { estimateTokens, LIMITS } from '../contract/limits.ts';
import type { Payload } from '../contract/payload.ts';
import { findSecrets, maskSpans, type Span } from './mask.ts';

/** Fields that are never taken from a file's text. All others are searched, so a new field is safe by default. */
const IDENTITY = new Set<string>([
  'PointId',
  'DocId',
  'ChunkId',
  'Store',
  'ConnectionId',
  'OrgId',
  'ProjectId',
  'RepoUrl',
  'Path',
  'RelativePath',
  'Kind',
  'SubKind',
  'ContentType',
  'Language',
  'ChunkFlavor',
  'ContentHash',
  'IndexedUtc',
] satisfies (keyof Payload)[]);

/** A shorter secret, such as "admin", is likely to be an ordinary word where it stands alone. */
const SHORTEST_REPEATED_SECRET = 6;

/** The payload as a service may see it. One without a secret is returned itself. */
export function maskPayload(payload: Payload): Payload {
  const fields = Object.entries(payload).filter(([key]) => !IDENTITY.has(key));
  const all = stringsIn(fields.map(([, value]) => value)).join('\n\0\n');
  const found = findSecrets(all);
  if (found.length === 0) return payload;

  // A signature or a description may repeat a value without the name that gave it away.
  const values = new Set(found.map(([start, end]) => all.slice(start, end)));
  const repeatable = [...values].filter((value) => value.length >= SHORTEST_REPEATED_SECRET);
  const mask = (text: string) =>
    maskSpans(text, [...findSecrets(text), ...repeatable.flatMap((value) => occurrences(value, text))]);

  const masked: Payload = {
    ...payload,
    ...Object.fromEntries(fields.map(([key, value]) => [key, mapStrings(value, mask)])),
    Redacted: true,
  };
  masked.ContentHash = sha256(masked.Text);
  masked.EstimatedTokens = Math.min(estimateTokens(masked.Text), LIMITS.chunkTokens);
  delete masked.CharStart;
  delete masked.CharEnd;
  return masked;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]));
}

function occurrences(value: string, text: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
    spans.push([at, at + value.length]);
  }
  return spans;
}
