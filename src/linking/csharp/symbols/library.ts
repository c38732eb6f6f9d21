import { elementOf, type Type } from './types.ts';

const SAME_TYPE =
  /^(?:ConfigureAwait|Where|(?:Order|Then)By\w*|(?:Then)?Include|As(?:NoTracking\w*|Queryable|Enumerable|SplitQuery|SingleQuery)|Skip|Take|Distinct\w*|Reverse|Concat|Except)$/;
const ONE_ELEMENT = /^(?:First|Single|Last|Find|ElementAt|M(?:in|ax)By)(?:OrDefault)?(?:Async)?$/;
/** AutoMapper's, Mapster's and the serialisers'. The last type argument is what they make. */
const CONVERTS = /^(?:Map|Adapt|Deserialize\w*|ToObject|(?:Read|Get)FromJsonAsync)$/;
const HOLDER = /^(?:Lazy|Nullable|IOptions\w*)$/;

/** What the well-known methods of .NET and common packages return, which no repository declares. */
export function libraryResult(
  method: string,
  receiver: Type | undefined,
  typeArguments: Type[],
): Type | undefined {
  if (/^(?:Get(?:Required)?(?:Keyed)?Service|CreateInstance|Resolve)$/.test(method)) return typeArguments[0];
  if (CONVERTS.test(method)) return typeArguments.at(-1);
  if (method === 'Set' && typeArguments.length === 1) return { name: 'DbSet', arguments: typeArguments };
  if (method === 'OfType' || method === 'Cast') return { name: 'IEnumerable', arguments: typeArguments };
  if (method === 'ConfigureAwait') return receiver;
  if (receiver?.name === 'IDbContextFactory') return receiver.arguments[0];
  const element = elementOf(receiver);
  if (!element) return undefined;
  if (SAME_TYPE.test(method))
    return receiver?.name === 'DbSet' ? { name: 'IQueryable', arguments: [element] } : receiver;
  if (/^To(?:List|Array)(?:Async)?$/.test(method)) return { name: 'List', arguments: [element] };
  return ONE_ELEMENT.test(method) ? element : undefined;
}

/** The same for their properties. */
export function libraryProperty(name: string, receiver: Type): Type | undefined {
  return name === 'Value' && HOLDER.test(receiver.name) ? receiver.arguments[0] : undefined;
}
