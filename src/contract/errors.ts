import type { ZodError } from 'zod';

/** `usage`: the request is wrong. `missing`: it names something that is not there. `failure`: the rest. */
export type ErrorKind = 'usage' | 'missing' | 'failure';

/** An error whose message is written for the user. Front ends show it without a stack. */
export class KindexError extends Error {
  constructor(
    readonly kind: ErrorKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = 'KindexError';
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** One line that names each wrong field. */
export function describeIssues(error: ZodError): string {
  return error.issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
