import type { TypeOutline } from '../../../contract/csharp-outline.ts';
import type { Fact } from '../../../contract/links.ts';
import { fact, typeNameOf } from '../fact-keys.ts';
import { isClass } from '../symbols/types.ts';
import { couldBeAction, looksLikeController } from './controllers.ts';
import { fastGroupFacts, fastMethods } from './fast-endpoints.ts';
import { grpcMethods } from './grpc.ts';
import { plainKey } from './keys.ts';
import { pageAccessFacts, pageMethods } from './razor-pages.ts';
import { readRouteBuilders } from './route-builders.ts';

/** What a class tells other files about routes: the keys that it may want, and how it sets up theirs. */
export function endpointFacts(type: TypeOutline): Fact[] {
  const by = typeNameOf(type);
  const facts = fastGroupFacts(type);
  const actions = [
    ...(isClass(type) && looksLikeController(type) ? type.members.filter(couldBeAction) : []),
    ...fastMethods(type),
    ...pageMethods(type),
    ...grpcMethods(type),
  ].map(({ name }) => name);
  for (const member of type.members) {
    const { routes, mounts } = readRouteBuilders(member);
    for (const { name } of routes) actions.push(name);
    for (const { method, on, group } of mounts) facts.push(fact('mounted', method, { by, on, group }));
    facts.push(...pageAccessFacts(type, member));
    for (const { name, arguments: list = [] } of member.calls ?? []) {
      if (name !== 'MapControllerRoute' && name !== 'MapRoute') continue;
      const pattern =
        list.find((argument) => argument.name === 'pattern' || argument.name === 'template') ?? list[1];
      if (pattern) facts.push(fact('conventionalRoute', '', { by, pattern: pattern.value }));
    }
  }
  const keys = new Set(actions.map((action) => plainKey(type.name, action)));
  return [...facts, ...[...keys].map((key) => fact('endpointKey', key, true))];
}
