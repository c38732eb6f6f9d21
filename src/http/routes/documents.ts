import * as z from 'zod';
import { indexResultSchema } from '../../contract/api/indexing.ts';
import {
  documentPathSchema,
  documentSchema,
  POSTING_LIMITS,
  storedDocumentSchema,
  type StoresApi,
} from '../../contract/api/stores.ts';
import {
  type App,
  checkRepeatedStore,
  CONNECTION,
  errors,
  headers,
  params,
  repeatedStore,
} from './shared.ts';

const PAGE = 1000;

const documents = z
  .array(
    z.union([documentSchema, z.unknown().describe('Anything else fails alone, and is listed under errors.')]),
  )
  .max(POSTING_LIMITS.documents);

const indexRequestSchema = z
  .strictObject({
    store: repeatedStore,
    documents: documents.optional(),
    files: documents.optional().describe('Another name for documents.'),
    force: z.boolean().default(false).describe('Index them although they have not changed.'),
  })
  .refine((body) => (body.documents === undefined) !== (body.files === undefined), {
    path: ['documents'],
    error: 'give either documents or files',
  });

const removalSchema = z
  .strictObject({
    paths: z.array(documentPathSchema).max(POSTING_LIMITS.documents).optional(),
    path_prefix: documentPathSchema
      .optional()
      .describe('Every path that starts like this. "./" is all of them.'),
  })
  .refine((body) => (body.paths ?? body.path_prefix) !== undefined, {
    path: ['paths'],
    error: 'give paths or path_prefix',
  });

const pageRequestSchema = z.strictObject({
  after: z.string().default('').describe('The `next` of the page before.'),
  limit: z.coerce.number().int().min(1).max(PAGE).default(PAGE),
});

const pageSchema = z.object({ documents: z.array(storedDocumentSchema), next: z.string().optional() });

export function addDocumentRoutes(app: App, stores: StoresApi): void {
  const changed = { 200: indexResultSchema, ...errors };
  app.route({
    method: 'POST',
    url: '/v1/stores/:store/index',
    schema: {
      operationId: 'indexDocuments',
      summary: 'Add or replace documents',
      params,
      headers,
      body: indexRequestSchema,
      response: changed,
    },
    handler({ params: { store }, headers, body }) {
      checkRepeatedStore(body.store, store);
      return stores.index(
        { store, connection: headers[CONNECTION] },
        body.documents ?? body.files ?? [],
        body.force,
      );
    },
  });
  app.route({
    method: 'DELETE',
    url: '/v1/stores/:store/index',
    schema: {
      operationId: 'deleteDocuments',
      summary: "Delete a connection's documents",
      params,
      headers,
      body: removalSchema,
      response: changed,
    },
    handler: ({ params: { store }, headers, body }) =>
      stores.removeDocuments({ store, connection: headers[CONNECTION] }, body),
  });
  app.route({
    method: 'GET',
    url: '/v1/stores/:store/index',
    schema: {
      operationId: 'listDocuments',
      summary: "List a connection's documents, by path",
      params,
      headers,
      querystring: pageRequestSchema,
      response: { 200: pageSchema, ...errors },
    },
    handler({ params: { store }, headers, query: { after, limit } }) {
      const found = stores.documents({ store, connection: headers[CONNECTION] }, after, limit + 1);
      return {
        documents: found.slice(0, limit),
        next: found.length > limit ? found[limit - 1]?.path : undefined,
      };
    },
  });
}
