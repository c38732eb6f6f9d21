import type { Fact } from '../../contract/links.ts';
import type { RequestCall } from '../../contract/packs/boundaries.ts';
import { calleeOf, is, valuesOf } from '../../model/expressions.ts';
import type { Argument, Call } from '../../model/file-model.ts';
import type { RequestPort } from '../../model/ports.ts';
import { isFunction } from '../../model/symbols.ts';
import { labelOf, type Scoped, valueBehind } from '../../resolve/constants.ts';
import type { ResolvedFile } from '../../resolve/file.ts';
import type { Definition, Local } from '../../resolve/types.ts';
import { lineAt } from '../lines.ts';
import type { Linking } from '../linking.ts';
import { argumentOf, calledName, callsNamedIn, matchCall, matches } from '../packs/patterns.ts';
import { joined, type Piece, piecesOf, spell, textsOf } from './templates.ts';

const VERB = /^(?:get|post|put|patch|delete|head)/i;
const GENERATED_CLIENT = /(?:^|\.)(\w+)\.\1Client$/;
const PATH_PARAMETER = /url|uri|path|route|endpoint/i;
/** Each wrapper of a wrapper counts one more, so that a cycle of them ends. */
const MAX_WRAPPING = 3;

const wrapperKey = (id: number) => `wrapper:${id}`;

/** A function that makes a request to the path that it is given. Numbers stand for its parameters. */
interface Wrapper {
  url: (string | number)[];
  verb?: string | number | undefined;
  depth: number;
}

interface Request {
  url: Piece[];
  verb: Piece;
  depth: number;
  guess?: true | undefined;
}

/** The routes that a file calls, and the facts that tell other files of its thin wrappers. */
export function requestPorts(linking: Linking): { ports: RequestPort[]; derived: Fact[] } {
  const { file, resolved, packs } = linking;
  const rules = packs.flatMap(({ requests = [] }) => requests);
  const ports: RequestPort[] = [];
  const derived: Fact[] = [];
  const named = new Map(callsNamedIn(rules, resolved));
  for (const [call, { scope }] of resolved.calls) {
    for (const request of requestsOf(call, scope, named.has(call) ? rules : [], resolved)) {
      const path = request.url.find(isPathParameter);
      if (path) {
        if (request.depth < MAX_WRAPPING)
          derived.push({ key: wrapperKey(path.scope.symbol.id), value: wrapperOf(request, path.scope) });
        continue;
      }
      const key = pathOf(spell(request.url));
      const method = typeof request.verb === 'string' ? request.verb.toUpperCase() : undefined;
      if (key)
        ports.push({
          kind: 'request',
          key,
          method,
          guess: request.guess,
          symbol: scope.symbol.id,
          line: lineAt(file, calleeOf(call)?.at ?? call.at),
        });
    }
  }
  return { ports, derived };
}

/** A wrapper that the repository declares says more than a rule that goes by names. */
function requestsOf(call: Call, scope: Definition, rules: RequestCall[], file: ResolvedFile): Request[] {
  const wrapped = wrappedRequests(call, scope, file);
  if (wrapped.length > 0) return wrapped;
  for (const rule of rules) {
    if (!matchCall(rule, call, file)) continue;
    const client = file.calls.get(call)?.callee.origin?.replace(/\.[^.]*$/, '');
    if (rule.from !== undefined && !matches(rule.from, client)) continue;
    const requests = directRequests(rule, call, scope, file);
    const likely = rule.guess ? requests.filter((request) => isLikely(request, call, file)) : requests;
    if (likely.length > 0) return likely.map((request) => ({ ...request, guess: rule.guess }));
  }
  return [];
}

/** A call that only looks like a request must name a path, hand over no handler, and run no code of the repository. */
function isLikely({ url }: Request, call: Call, file: ResolvedFile): boolean {
  const takesHandler = valuesOf(call.arguments).some((value) =>
    isFunction(file.meaningOf(value).members?.[0]?.symbol ?? { kind: 'file' }),
  );
  return (
    /^(?:\{\})*\/\w/.test(spell(url)) &&
    !takesHandler &&
    file.calls.get(call)?.method?.symbol.bodyStart === undefined
  );
}

function directRequests(rule: RequestCall, call: Call, scope: Definition, file: ResolvedFile): Request[] {
  const name = calledName(call) ?? '';
  if (rule.url === undefined) {
    // A generated client is nested in a class that has the name of its service.
    const service = GENERATED_CLIENT.exec(matchCall(rule, call, file)?.on?.origin ?? '')?.[1];
    return service ? [{ url: [`/${service}/${name.replace(/Async$/, '')}`], verb: 'POST', depth: 0 }] : [];
  }
  const url = argumentOf(rule.url, call.arguments, scope, file);
  const held = valueBehind({ value: calleeOf(call)?.of ?? call.callee, scope }, file);
  const client = is(held.value, 'enter') ? { ...held, value: held.value.value } : held;
  const base = is(client.value, 'call')
    ? argumentOf(rule.baseUrl, client.value.arguments, client.scope, file)
    : undefined;
  const written = argumentOf(rule.verb, rule.variables ? variablesOf(scope) : call.arguments, scope, file);
  if (!url || (rule.variables && !written)) return [];
  const verb = written ? verbOf(written, file) : (VERB.exec(name.replace(/^\$/, ''))?.[0] ?? 'GET');
  const prefix = base ? [spell(piecesOf(base, file)), '/'] : [];
  return textsOf(url, file).map((text) => ({ url: [...prefix, ...text], verb, depth: 0 }));
}

function variablesOf({ symbol: { body = [] } }: Definition): Argument[] {
  return body.flatMap((each) => (is(each, 'variable') ? { name: each.name, value: each.value ?? null } : []));
}

function wrappedRequests(call: Call, scope: Definition, file: ResolvedFile): Request[] {
  const { method } = file.calls.get(call) ?? {};
  const parameters = method?.symbol.parameters ?? [];
  if (!method || !parameters.some(({ name }) => PATH_PARAMETER.test(name))) return [];
  const given = (index: number) =>
    argumentOf(`${index} ${parameters[index]?.name ?? ''}`, call.arguments, scope, file);
  return file.program.lookups.findDerived(wrapperKey(method.symbol.id)).flatMap(({ value }) => {
    const { url, verb, depth } = value as Wrapper;
    const expand = (piece: string | number) => {
      const argument = typeof piece === 'number' ? given(piece) : undefined;
      return argument ? textsOf(argument, file) : [[typeof piece === 'string' ? piece : undefined]];
    };
    const named = typeof verb === 'number' ? given(verb) : undefined;
    return joined(url.map(expand)).map((text) => ({
      url: text,
      verb: named ? verbOf(named, file) : typeof verb === 'string' ? verb : undefined,
      depth: depth + 1,
    }));
  });
}

function verbOf(expression: Scoped, file: ResolvedFile): Piece {
  const [piece] = piecesOf(expression, file);
  return piece ?? VERB.exec(labelOf(expression, file)?.replace(/^Method/, '') ?? '')?.[0];
}

function isPathParameter(piece: Piece): piece is Local {
  return typeof piece === 'object' && PATH_PARAMETER.test(piece.name) && !/base/i.test(piece.name);
}

function wrapperOf({ url, verb, depth }: Request, { symbol: { parameters = [] } }: Definition): Wrapper {
  const stored = (piece: Piece) => {
    const index =
      typeof piece === 'object' ? parameters.findIndex((parameter) => parameter === piece.declared) : -1;
    return index >= 0 ? index : typeof piece === 'string' ? piece : undefined;
  };
  return { url: url.map((piece) => stored(piece) ?? '{}'), verb: stored(verb), depth };
}

/** A URL's path. Undefined if it says nothing, or is on a public host, whose routes are no part of the repository. */
function pathOf(url: string): string | undefined {
  const [, host = '', rest = ''] = /^(?:[a-z+]+:\/\/([^/]*))?([^?#]*)/i.exec(url) ?? [];
  if (/^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?::\d+)?$/i.test(host)) return undefined;
  const path = `/${rest.replace(/^(?:\{\})+/, '')}`.replace(/\/+/g, '/');
  return /[a-z]/i.test(path) ? path : undefined;
}
