import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import * as z from 'zod';
import { connectionSchema, storeNameSchema } from '../../contract/api/stores.ts';
import { KindexError } from '../../contract/errors.ts';
import { errorSchema } from '../errors.ts';

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export const CONNECTION = 'x-connection-id';

export const params = z.object({ store: storeNameSchema });
export const headers = z.looseObject({
  [CONNECTION]: connectionSchema
    .optional()
    .describe('Whose documents. It separates data, and is not authentication.'),
});
export const errors = { '4xx': errorSchema, '5xx': errorSchema };

export const repeatedStore = z.string().optional().describe('If given, it must be the store in the URL.');

export function checkRepeatedStore(inBody: string | undefined, inUrl: string): void {
  if (inBody && inBody !== inUrl) throw new KindexError('usage', `store: must be "${inUrl}", as in the URL.`);
}
