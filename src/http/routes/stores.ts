import * as z from 'zod';
import { newStoreSchema, type StoresApi, storeSchema, storeStatsSchema } from '../../contract/api/stores.ts';
import { Refusal } from '../errors.ts';
import { type App, errors, params } from './shared.ts';

export function addStoreRoutes(app: App, stores: StoresApi): void {
  app.route({
    method: 'GET',
    url: '/v1/stores',
    schema: {
      operationId: 'listStores',
      summary: 'List the stores',
      response: { 200: z.object({ stores: z.array(storeSchema) }), ...errors },
    },
    handler: () => ({ stores: stores.list() }),
  });
  app.route({
    method: 'POST',
    url: '/v1/stores',
    schema: {
      operationId: 'createStore',
      summary: 'Create a store',
      body: newStoreSchema,
      response: { 201: storeSchema, ...errors },
    },
    async handler({ body }, reply) {
      const store = await stores.create(body);
      if (!store) throw new Refusal(409, `name: there is already a store "${body.name}".`);
      return reply.code(201).header('location', `/v1/stores/${store.name}`).send(store);
    },
  });
  app.route({
    method: 'GET',
    url: '/v1/stores/:store',
    schema: {
      operationId: 'getStore',
      summary: 'Describe a store',
      params,
      response: { 200: storeSchema, ...errors },
    },
    handler: (request) => stores.get(request.params.store),
  });
  app.route({
    method: 'GET',
    url: '/v1/stores/:store/stats',
    schema: {
      operationId: 'getStoreStats',
      summary: 'Count what a store holds',
      params,
      response: { 200: storeStatsSchema, ...errors },
    },
    handler: (request) => stores.get(request.params.store).stats,
  });
  app.route({
    method: 'DELETE',
    url: '/v1/stores/:store',
    schema: {
      operationId: 'deleteStore',
      summary: 'Delete a store with all that was posted to it',
      params,
      response: { 204: z.null(), ...errors },
    },
    async handler(request, reply) {
      await stores.remove(request.params.store);
      return reply.code(204).send(null);
    },
  });
}
