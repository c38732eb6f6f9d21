import type * as z from 'zod';
import { describeIssues, KindexError } from './errors.ts';

/** Validates what a user supplied, and names `what` and each wrong field if it is bad. */
export function check<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  what: string,
): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new KindexError('usage', `${what}: ${describeIssues(result.error)}`);
}
