import * as z from 'zod';
import { searchFilterSchema, searchRequestSchema, searchResponseSchema } from '../../contract/api/search.ts';
import { connectionSchema, type StoresApi } from '../../contract/api/stores.ts';
import {
  type App,
  checkRepeatedStore,
  CONNECTION,
  errors,
  headers,
  params,
  repeatedStore,
} from './shared.ts';

const body = searchRequestSchema.extend({
  store: repeatedStore,
  include_content: z.boolean().default(false),
  filter: searchFilterSchema
    .extend({
      connection_id: connectionSchema
        .optional()
        .describe(
          'Whose documents to search: "*" or "all" for everyone\'s. By default X-Connection-ID, or else everyone\'s.',
        ),
    })
    .nullish(),
});

export function addSearchRoute(app: App, stores: StoresApi): void {
  app.route({
    method: 'POST',
    url: '/v1/stores/:store/search',
    schema: {
      operationId: 'search',
      summary: 'Search by keywords and by meaning',
      params,
      headers,
      body,
      response: { 200: searchResponseSchema, ...errors },
    },
    handler({ params, headers, body: { store, filter, ...request } }) {
      checkRepeatedStore(store, params.store);
      const connection_id = [filter?.connection_id, headers[CONNECTION]].find(Boolean);
      return stores.search(params.store, { ...request, filter: { ...filter, connection_id } });
    },
  });
}
