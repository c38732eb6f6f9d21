import { unescape } from 'node:querystring';
import { memo } from './collections.ts';
import { matchesPieces } from './patterns.ts';
import type { Placeholder, PathSegment } from './route-templates.ts';

export interface Request {
  verb?: string;
  /** Without its leading slash. */
  path: string;
}

export const ANY_VERB = 'ANY';

const VERB = /^(?:GET|POST|PUT|DELETE|PATCH|HEAD|OPTIONS|ANY)$/i;
const CONSTRAINTS = new Map(
  Object.entries({
    int: /^-?\d+$/,
    long: /^-?\d+$/,
    bool: /^(?:true|false)$/,
    guid: /^[\da-f-]{32,36}$/,
    alpha: /^[a-z]+$/,
  }),
);

/** How closely one segment of a route fits one of a path. Lower is closer, in the order that routers use. */
export const FIT = { same: 0, alike: 1, constrained: 2, parameter: 3, omitted: 7, catchAll: 8 } as const;

/** Reads a route, a URL, or a line of a log that has one. Undefined if the text has neither verb nor slash. */
export function parseRequest(text: string): Request | undefined {
  const words = text.split(/[\s"']+/).filter(Boolean);
  const verbAt = words.findIndex(
    (word, index) =>
      index < words.length - 1 &&
      (index === 0 ? VERB.test(word.split(',')[0] ?? '') : VERB.test(word) && word === word.toUpperCase()),
  );
  const target =
    verbAt < 0
      ? (words.find((word) => /^(?:https?:\/)?\//i.test(word)) ?? words.find((word) => word.includes('/')))
      : words[verbAt + 1];
  if (target === undefined) return undefined;
  // A question mark before a brace belongs to an optional placeholder.
  const [path = ''] = target.replace(/^(?:https?:\/\/[^/]*|[\w.-]+:\d+(?=\/))/i, '').split(/\?(?!\})|#/);
  return {
    verb: words[verbAt]?.split(',')[0]?.toUpperCase(),
    path: path.replace(/^~?\//, '').replace(/(?<=^|\/):(\w+)(?=\/|$)/g, '{$1}'),
  };
}

/** The routes that fit a path, in groups that fit it equally well. The closest group comes first. */
export function matchRoutes<Route>(
  path: PathSegment[],
  routes: Iterable<Route>,
  templateOf: (route: Route) => PathSegment[],
): Route[][] {
  const byRank = new Map<string, Route[]>();
  for (const route of routes) {
    const rank = fitsOf(templateOf(route), path)?.join('');
    if (rank !== undefined) memo(byRank, rank, () => []).push(route);
  }
  return [...byRank.keys()].sort().map((rank) => byRank.get(rank) ?? []);
}

export function allows(methods: readonly string[], verb: string | undefined): boolean {
  return verb === undefined || methods.includes(verb) || methods.includes(ANY_VERB);
}

/** The `FIT` of each segment of a route's template. Undefined if the route does not serve the path. */
export function fitsOf(template: PathSegment[], path: PathSegment[]): number[] | undefined {
  const fits: number[] = [];
  for (const [index, segment] of template.entries()) {
    const placeholder = segment.length === 1 && typeof segment[0] === 'object' ? segment[0] : undefined;
    if (placeholder?.catchAll) return [...fits, FIT.catchAll];
    const given = path[index];
    const omitted = placeholder?.optional ? FIT.omitted : undefined;
    const fit = given ? fitOf(segment, placeholder, given) : omitted;
    if (fit === undefined) return undefined;
    fits.push(fit);
  }
  return path.length > template.length ? undefined : fits;
}

/**
 * A route that has a `FIT.same` with a path has one of these among that path's `wordsOfPath`, even if either has
 * lost its start. They are its last fixed segment and all after it, since first ones such as `api` tell little.
 */
export function wordsOfRoute(template: PathSegment[]): string[] {
  const open = template.findIndex((segment) =>
    segment.some((piece) => typeof piece !== 'string' && piece.catchAll),
  );
  const last = template.findLastIndex((segment, index) => (open < 0 || index < open) && isFixed(segment));
  return template.slice(Math.max(last, 0)).map((segment) => spell(segment, ({ source }) => source));
}

export function wordsOfPath(path: PathSegment[]): string[] {
  return path.map((segment) => {
    const word = spell(segment, ({ source }) => source);
    return isFixed(segment) ? unescape(word).toLowerCase() : word;
  });
}

function isFixed(segment: PathSegment): boolean {
  return segment.every((piece) => typeof piece === 'string');
}

function fitOf(
  segment: PathSegment,
  placeholder: Placeholder | undefined,
  given: PathSegment,
): number | undefined {
  if (!isFixed(given)) {
    const ways = [({ source }: Placeholder) => source, ({ name }: Placeholder) => `{${name}}`, () => '{}'];
    const way = ways.findIndex((name) => spell(segment, name) === spell(given, name));
    return way >= 0 ? way : placeholder && FIT.parameter;
  }
  const text = unescape(spell(given, () => '')).toLowerCase();
  if (!placeholder) {
    const pieces = spell(segment, () => '\n').split('\n');
    if (!matchesPieces(pieces, text)) return undefined;
    return pieces.length === 1 ? FIT.same : FIT.alike;
  }
  if (!placeholder.constraints.every((name) => CONSTRAINTS.get(name)?.test(text) ?? true)) return undefined;
  return placeholder.constraints.length > 0 ? FIT.constrained : FIT.parameter;
}

function spell(segment: PathSegment, name: (placeholder: Placeholder) => string): string {
  return segment
    .map((piece) => (typeof piece === 'string' ? piece : name(piece)))
    .join('')
    .toLowerCase();
}
