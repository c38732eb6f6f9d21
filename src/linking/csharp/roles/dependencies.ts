import type { Call } from '../../../contract/csharp-outline.ts';
import type { Code } from '../symbols/code.ts';
import type { Symbols } from '../symbols/symbols.ts';
import { elementOf, isInterface, type Type } from '../symbols/types.ts';
import { simpleName } from '../symbols/written-type.ts';

/** Injected everywhere, and never the work itself. */
const PLUMBING =
  /Logger|^I(?:Options\w*|Configuration|ServiceProvider|HttpContextAccessor|UrlHelper|\w*Environment|Antiforgery)$|^HttpContext$|^CancellationToken/;
const DATA_INTERFACE = /^I(?:FormFile\w*|\w*Dictionary|\w*Collection|Enumerable)$/;
const SERVICE_NAME =
  /(?:Services?|Manager|Repo|Repository|Client|Store|Handler|UseCase|Queries|Provider|Factory)$/;

/** Calls that prepare for the work: who is asking, whether they may, and in which language. */
const PREPARING_TYPE =
  /Locali[sz]|Translat|Authori[sz]ation|Permission|CurrentUser|UserContext|^IIdentityService$|Mapper$|Validator$|Clock|TimeProvider|Configuration(?:Manager)?$/;
const PREPARING_METHOD =
  /^(?:(?:Get|Find)(?:Current)?User(?:By\w+|Id\w*|Name)?|FindBy(?:Id|Name|Email)|Authorize\w*|\w*Authori[sz]ation\w*|(?:Is|Has|Can)\p{Lu}\w*)(?:Async)?$/u;

export interface DependencyCall {
  call: Call;
  service: Type;
  /** The call is on a `DbSet` of the service. */
  onSet: boolean;
  /** For a `DbSet`, this has its name too, as in `Orders.Add`. */
  method: string;
}

/** The injected service on which a call is made, if it is made on one. */
export function dependencyCall(code: Code, call: Call): DependencyCall | undefined {
  const { receiver, at } = call;
  if (receiver === undefined || /^[#?]|^(?:this|base)$|\[/.test(receiver)) return undefined;
  const made = code.local(receiver.split('.')[0] ?? '', at)?.value;
  // A variable stands for a service if it holds a `DbSet`, or what the container gave.
  const holdsSet = made?.includes('.') && !receiver.includes('.') && code.typeOf(made, at)?.name === 'DbSet';
  if (made !== undefined && !holdsSet && !/^Get(?:Required)?Service$/.test(code.callOf(made)?.name ?? ''))
    return undefined;
  const path = holdsSet && made ? made : receiver;
  const names = path.split('.');
  const types = code.steps(path, at);
  const onSet = types.at(-1)?.name === 'DbSet';
  const service = types.at(onSet ? -2 : -1);
  // A receiver that is the name of its own type is a class with static methods, unless a member has that name.
  if (
    !service ||
    (service.name === names.at(-1) &&
      names.length === 1 &&
      code.symbols.membersNamed(code.self, service.name).length === 0)
  )
    return undefined;
  if (
    PLUMBING.test(service.name) ||
    !(isService(service, code.symbols) || isConstructorParameter(service, code))
  )
    return undefined;
  return { call, service, onSet, method: onSet ? `${names.at(-1) ?? ''}.${call.name}` : call.name };
}

/** Whether a parameter of this type comes from the service container, and not from the request. */
export function isService(type: Type, symbols: Symbols): boolean {
  if (elementOf(type) || DATA_INTERFACE.test(type.name)) return false;
  return isInterface(type) || SERVICE_NAME.test(type.name) || isDbContext(type, symbols);
}

export function isDbContext(type: Type, symbols: Symbols): boolean {
  return symbols.lineage(type).some(({ name }) => name.endsWith('DbContext'));
}

export function isPreparation({ service, method }: DependencyCall): boolean {
  return PREPARING_TYPE.test(service.name) || PREPARING_METHOD.test(method);
}

function isConstructorParameter({ name, symbol }: Type, { symbols, self }: Code): boolean {
  if (!symbol) return false;
  return symbols
    .membersNamed(self, self.name)
    .some(({ signature }) => signature.parameters?.some((parameter) => simpleName(parameter.type) === name));
}
