import { findWithPatterns } from './patterns.ts';
import { findWithSecretlint } from './secretlint.ts';

export type Span = [start: number, end: number];

const MASK = '[REDACTED]';

/** Replaces each key, token and password. Lines keep their numbers, and text without a secret is unchanged. */
export function maskSecrets(text: string): string {
  return maskSpans(text, findSecrets(text));
}

export function findSecrets(text: string): Span[] {
  return [...findWithSecretlint(text), ...findWithPatterns(text)].filter(
    ([start]) => !text.startsWith(MASK, start),
  );
}

export function maskSpans(text: string, spans: Span[]): string {
  let masked = '';
  let done = 0;
  for (const [start, end] of merged(spans)) {
    masked += text.slice(done, start) + text.slice(start, end).replace(/\S.*/g, MASK);
    done = end;
  }
  return masked + text.slice(done);
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}
