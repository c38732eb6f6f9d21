import { endpointSchema } from '../../src/contract/structured/endpoint.ts';
import { endpoints } from '../../src/linking/trace/index.ts';
import type { Sources } from '../support/linking.ts';
import { link } from './linked.ts';

export async function described(source: string, others: Sources = {}) {
  const { chunks } = await link({ 'A.cs': source, ...others });
  return chunks.flatMap(({ labels }) => (labels.Endpoint ? [endpointSchema.parse(labels.Endpoint)] : []));
}

export async function routes(source: string, others: Sources = {}) {
  const { index } = await link({ 'A.cs': source, ...others });
  return endpoints(index).map(
    ({ methods, route, requires_authentication }) =>
      `${methods} ${route}${requires_authentication ? ' auth' : ''}`,
  );
}
