import type { EndpointSummary } from '../../contract/api/trace.ts';
import type { LinkedIndex } from '../../contract/links.ts';
import { ordinal } from '../../contract/order.ts';
import { findFacts } from '../csharp/fact-keys.ts';

/** Every route of the index, in the order of their paths and then their verbs. */
export function endpoints(index: LinkedIndex): EndpointSummary[] {
  const summaries = findFacts(index, 'endpoints', '').flatMap(({ path, value }) => {
    const file = index.file(path);
    const routes = new Map(value.map((entry) => [entry.key, entry.routes]));
    return (file?.links.structured ?? []).flatMap(
      ({ labels: { Endpoint: endpoint }, declaration, startLine }) => {
        if (!endpoint) return [];
        const { Authorization: authorization, Handler: handler } = endpoint;
        return (routes.get(endpoint.EndpointKey) ?? []).map(({ template, verbs }): EndpointSummary => ({
          key: endpoint.EndpointKey,
          methods: verbs,
          route: `/${template}`,
          symbol: `${endpoint.ControllerName}.${endpoint.ActionName}`,
          path,
          line: file?.analysis.declarations[declaration ?? -1]?.line ?? startLine,
          requires_authentication: authorization.RequiresAuthentication,
          allow_anonymous: authorization.AllowAnonymous,
          roles: authorization.Roles ?? [],
          policies: authorization.Policies ?? [],
          handler: handler && `${handler.Interface}.${handler.Method}`,
          summary: endpoint.Summary,
        }));
      },
    );
  });
  return summaries.sort(
    (a, b) =>
      ordinal(a.route.toLowerCase(), b.route.toLowerCase()) || ordinal(a.methods.join(), b.methods.join()),
  );
}
