import type { Payload } from '../../contract/payload.ts';

/** A type that a chunk depends on. */
export interface UsedType {
  name: string;
  /** The file that declares it, where linking found that. */
  path?: string | undefined;
  /** Its members that the chunk calls. */
  members: string[];
}

/** Types that stand in nearly every signature, and are not worth a look-up. */
const BUILT_IN = new Set(
  (
    'Action ActionResult Array CancellationToken DateTime Dictionary Func Guid IActionResult IEnumerable IList ' +
    'IReadOnlyList List Map Optional Promise Record Set String Task TimeSpan ValueTask'
  ).split(' '),
);

/** The types that a chunk implements, takes, gives and calls, the most telling first. */
export function typesUsedBy(payload: Payload): UsedType[] {
  const { Endpoint, ModelStructure, Meta } = payload;
  const { Params = {}, Returns = [] } = Meta.Types?.Declared ?? {};
  const used = new Map<string, UsedType>();
  const use = (name: string) => {
    const type = used.get(name) ?? { name, members: [] };
    used.set(name, type);
    return type;
  };

  const written = [
    Endpoint?.RequestBody?.ModelType,
    ...(Endpoint?.Responses.map(({ ModelType }) => ModelType) ?? []),
    ...[...Object.values(Params).flat(), ...Returns].map(({ Type }) => Type),
    payload.PrimaryEntity,
    ...(ModelStructure?.Relationships.map(({ TargetType }) => TargetType) ?? []),
  ];
  if (Endpoint?.Handler) use(Endpoint.Handler.Interface).members.push(Endpoint.Handler.Method);
  if (payload.PrimaryInterface) use(payload.PrimaryInterface).members.push(payload.Symbol ?? '');
  for (const name of written.join(' ').match(/(?<![\p{L}\d_])\p{Lu}[\p{L}\d_]+(?![\p{L}\d_.])/gu) ?? [])
    use(name);
  for (const { Symbol, Path } of Meta.Relations?.CallLinks ?? []) {
    const [name = '', member] = Symbol.split('.').slice(-2);
    const type = use(name);
    type.path = Path;
    if (member) type.members.push(member);
  }
  return [...used.values()].filter(({ name }) => !BUILT_IN.has(name) && name !== payload.Symbol);
}
