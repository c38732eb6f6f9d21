import { KindexError } from '../../contract/errors.ts';

/** The URL as typed, without a last slash. It holds no secret, so messages may show it. */
export function qdrantAddress(typed: string): string {
  const url = URL.parse(typed.trim());
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new KindexError(
      'usage',
      'The Qdrant URL must start with http:// or https://, as in http://localhost:6333.',
    );
  }
  if (url.username || url.password || url.search) {
    throw new KindexError(
      'usage',
      'The Qdrant URL must have no login or query. Give the key in KINDEX_QDRANT_API_KEY, or when the editor asks.',
    );
  }
  return url.origin + url.pathname.replace(/\/$/, '');
}

export function keyHeader(typed = ''): Record<string, string> {
  const key = typed.trim();
  if (/[^ -~]/.test(key)) {
    throw new KindexError(
      'usage',
      'The Qdrant key has a line break or a character outside ASCII. Copy it again.',
    );
  }
  return key ? { 'api-key': key } : {};
}
