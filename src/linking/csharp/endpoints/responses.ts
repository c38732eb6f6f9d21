import { STATUS_CODES } from 'node:http';
import type { Value } from '../../../contract/csharp-outline.ts';
import type { EndpointResponse } from '../../../contract/structured/endpoint.ts';
import { labelOf, typeNamedBy } from '../symbols/constants.ts';
import type { Symbols } from '../symbols/symbols.ts';
import { awaited, elementOf, printType, type Type, type TypePart } from '../symbols/types.ts';
import type { Action } from './action.ts';
import { contentTypesOf } from './request.ts';

/** The status of each result helper, such as `NotFound()`, and of the result type of the same name. */
const STATUSES: [number, RegExp][] = [
  [200, /^(?:Ok|Json|Content|Text|Page|(?:Partial)?View|(?:Physical|Virtual)?File\w*)$/],
  [201, /^Created(?:At\w+)?$/],
  [202, /^Accepted(?:At\w+)?$/],
  [204, /^NoContent$/],
  [301, /^(?:Local)?Redirect\w*Permanent$/],
  [302, /^(?:Local)?Redirect(?:To\w+)?$/],
  [400, /^(?:BadRequest|ValidationProblem)$/],
  [401, /^(?:Unauthorized|Challenge)$/],
  [403, /^Forbid$/],
  [404, /^NotFound$/],
  [409, /^Conflict$/],
  [422, /^UnprocessableEntity$/],
  [500, /^(?:Problem|InternalServerError)$/],
];

const CODES_BY_NAME = new Map(
  Object.entries(STATUS_CODES).map(([code, phrase]) => [phrase?.replaceAll(' ', ''), code]),
);

/** Says how a response is sent, and not what it holds. */
const NO_PAYLOAD = /^(?:void|(?:Value)?Task|I?(?:Http)?ActionResult|IResult|HttpResponseMessage)$/;
const WRAPPER = /(?:Result|Response|Envelope)$|^Pag(?:ed|inated)/;
const LIST_WRAPPER = /^(?:List|Query|Pag)/;

/** One response for each status that the attributes, the return type, the comment or the code gives. */
export function responsesOf(action: Action, symbols: Symbols): EndpointResponse[] {
  const payloads = new Map<number, Type | undefined>();
  const add = (status: number | undefined, payload?: Type) => {
    if (status !== undefined && status >= 100 && status < 600)
      payloads.set(status, payloads.get(status) ?? payload);
  };
  for (const { attribute, names, arguments: list, part } of action.attributes.all(
    /^(?:ProducesResponseType|ProducesValidationProblem|SwaggerResponse)$/,
  )) {
    const values = [...list.unnamed(), list.value('StatusCode'), list.value('Type')];
    const written = attribute.typeArguments?.[0] ?? values.map(typeNamedBy).find(Boolean);
    const usual = names.includes('ProducesValidationProblem') ? 400 : 200;
    add(
      values.map((value) => statusOf(value, part, symbols)).find(Boolean) ?? usual,
      written ? symbols.type(written, part) : undefined,
    );
  }
  for (const status of action.doc.responses.keys()) add(status);

  const { body, method } = action;
  const returned = method?.signature.type ? awaited(symbols.typeOf(method)) : undefined;
  const isTyped = (type: Type) => !type.symbol && statusNamed(type.name) !== undefined;
  const results =
    returned?.name === 'Results' ? returned.arguments : returned && isTyped(returned) ? [returned] : [];
  for (const result of results) add(statusNamed(result.name), result.arguments[0]);
  for (const { name, receiver, arguments: list = [], new: isNew } of body?.calls ?? []) {
    if (
      !body ||
      !/^(?:this|base|Send|(?:Typed)?Results)$/.test(receiver ?? 'this') ||
      (isNew && !name.endsWith('Result'))
    )
      continue;
    // FastEndpoints says `Send.NotFoundAsync()`, and once said `SendNotFoundAsync()`.
    const helper = action.style === 'fast' ? name.replace(/^Send|Async$/g, '') : name;
    const given = list.map(({ value }) => statusOf(value, body.code.part, symbols)).find(Boolean);
    add((name === 'StatusCode' || name === 'Problem' ? given : undefined) ?? statusNamed(helper));
  }

  const payload =
    returned?.name === 'ActionResult'
      ? returned.arguments[0]
      : returned && results.length === 0 && !NO_PAYLOAD.test(returned.name)
        ? returned
        : undefined;
  const statuses = [...payloads.keys()].sort((a, b) => a - b);
  if (payload) add(statuses.find((status) => status < 300 && status !== 204) ?? 200, payload);
  else if (!statuses.some((status) => status < 400)) add(200);
  const contentTypes = contentTypesOf(action, /^Produces$/, symbols) ?? ['application/json'];
  return [...payloads]
    .sort(([a], [b]) => a - b)
    .map(([status, type]) => ({
      StatusCode: status,
      Description: action.doc.responses.get(status) || STATUS_CODES[status],
      ...(type && { ...payloadOf(type, status), ContentTypes: contentTypes }),
      IsError: status >= 400,
    }));
}

function payloadOf(type: Type, status: number): Partial<EndpointResponse> {
  const isInvokeResult = type.name === 'InvokeResult';
  const IsWrapped = isInvokeResult || (type.arguments.length === 1 && WRAPPER.test(type.name));
  const inner = IsWrapped ? type.arguments[0] : type;
  const model = elementOf(inner) ?? inner;
  return {
    ModelType: model && printType(model),
    IsCollection: model && (model !== inner || (IsWrapped && LIST_WRAPPER.test(type.name))),
    IsWrapped,
    WrapperType: IsWrapped ? printType(type) : undefined,
    // An InvokeResult carries its errors inside a 200.
    ErrorShape: isInvokeResult || status >= 400 ? type.name : undefined,
  };
}

function statusNamed(name: string): number | undefined {
  const helper = name.replace(/(?:Http|Object)?Result$/, '');
  return STATUSES.find(([, pattern]) => pattern.test(helper))?.[0];
}

/** Reads `404`, `StatusCodes.Status404NotFound` and `HttpStatusCode.NotFound`. */
function statusOf(value: Value | undefined, scope: TypePart, symbols: Symbols): number | undefined {
  const label = typeNamedBy(value) ? '' : (labelOf(value, scope, symbols) ?? '');
  const code = /^(?:Status)?(\d{3})(?:\p{L}|$)/u.exec(label)?.[1] ?? CODES_BY_NAME.get(label);
  return code === undefined ? undefined : Number(code);
}
