import type { Call, MemberOutline, TypeOutline } from '../../contract/csharp-outline.ts';
import type { Fact } from '../../contract/links.ts';
import { fact, typeNameOf } from './fact-keys.ts';
import { typeNamedBy } from './symbols/constants.ts';
import { lastName, parseType, simpleName, type WrittenType } from './symbols/written-type.ts';

const REGISTRATION = /^(?:Try)?Add(?:Keyed)?(?:Transient|Scoped|Singleton)$|^Add(?:HttpClient|DbContext)$/;

/** The name of an interface or base class through which a class receives messages. */
export const HANDLER = /(?:Handler|Consumer)(?:Base|Async)?$|^IHandle/;

/** What joins classes at run time: service registrations, message handlers, and the sets and tables of a `DbContext`. */
export function wiringFacts(type: TypeOutline): Fact[] {
  const by = typeNameOf(type);
  const facts: Fact[] = [];
  const handlers = (type.bases ?? []).filter((base) => base.includes('<') && HANDLER.test(simpleName(base)));
  const messages = handlers.flatMap((base) => parseType(base).arguments.slice(0, 1)).flatMap(namesWithin);
  for (const message of new Set(messages)) facts.push(fact('handler', message, by));
  const configuration = type.bases?.find((base) => base.startsWith('IEntityTypeConfiguration<'));
  const configured = configuration && parseType(configuration).arguments[0]?.name;
  const name =
    configured &&
    type.members.flatMap(({ calls = [] }) => calls).find((call) => call.name === 'ToTable')?.arguments?.[0]
      ?.value;
  if (configured && name) facts.push(fact('table', lastName(configured), { by, entity: configured, name }));
  for (const member of type.members) {
    const entity = member.type?.startsWith('DbSet<') ? parseType(member.type).arguments[0]?.name : undefined;
    if (entity && member.kind === 'property')
      facts.push(fact('stored', lastName(entity), { by, entity, property: member.name }));
    for (const call of member.calls ?? []) {
      const [service, implementation] = REGISTRATION.test(call.name) ? registeredBy(call, member) : [];
      if (service && implementation)
        facts.push(fact('registration', simpleName(service), { by, service, implementation }));
    }
  }
  return facts;
}

function namesWithin({ name, arguments: items }: WrittenType): string[] {
  return [lastName(name), ...items.flatMap(namesWithin)];
}

/** The service and its implementation, from type arguments, `typeof`, an instance or a factory. */
function registeredBy(call: Call, { calls = [] }: MemberOutline): (string | undefined)[] {
  const types = call.typeArguments ?? call.arguments?.flatMap(({ value }) => typeNamedBy(value) ?? []) ?? [];
  const last = call.arguments?.at(-1);
  if (types.length !== 1 || !last) return types;
  const { lambda, operand } = last;
  const made = calls.find(
    ({ at, name, new: isNew }) =>
      (isNew ?? /^Get(?:Required)?Service$/.test(name)) &&
      (lambda ? lambda.start < at && at < lambda.end : operand === `#${at}`),
  );
  return [types[0], made?.new ? made.name : made?.typeArguments?.[0]];
}
