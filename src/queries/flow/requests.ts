import { memo } from '../../model/collections.ts';
import { allows, FIT, fitsOf, matchRoutes, wordsOfPath, wordsOfRoute } from '../../model/route-matching.ts';
import { parseTemplate, type PathSegment } from '../../model/route-templates.ts';
import type { CodeGraph, PortOf } from '../code-graph.ts';

type Route = PortOf<'route'>;
type Request = PortOf<'request'>;

export interface Served {
  request: Request;
  route: Route;
  guess?: true;
}

/** Gives the items that have any of some words, in their order. */
type Finder<Item> = (words: string[]) => Item[];

/** How many leading segments a base URL, or a proxy, may add or take away. */
const MAX_PREFIX = 3;

/** Joins HTTP calls to the routes that serve them. */
export class Requests {
  readonly #templates = new Map<string, PathSegment[]>();
  readonly #routes = new Map<Request, Served[]>();
  readonly #folders = new Map<string | undefined, string>();
  #routesWith: Finder<Route> | undefined;
  #requestsWith: Finder<Request> | undefined;

  constructor(private readonly graph: CodeGraph) {}

  routesOf(request: Request): Served[] {
    return memo(this.#routes, request, () => this.#match(request));
  }

  requestsTo(route: Route): Served[] {
    this.#requestsWith ??= finderOf(this.graph.ports('request'), wordsOfRequest);
    return this.#requestsWith(wordsOfRoute(this.templateOf(route))).flatMap((request) =>
      this.routesOf(request).filter((served) => served.route === route),
    );
  }

  templateOf(route: Route): PathSegment[] {
    return memo(this.#templates, route.route, () => parseTemplate(route.route));
  }

  #match(request: Request): Served[] {
    const path = segmentsOf(request.key);
    const inTest = this.graph.symbol(request.symbol)?.test;
    this.#routesWith ??= finderOf(this.graph.ports('route'), (route) => wordsOfRoute(this.templateOf(route)));
    const routes = this.#routesWith(wordsOfRequest(request)).filter(
      (route) => allows(route.methods, request.method) && (!route.test || inTest),
    );
    // A route without a word in common, such as a fallback page, fits every path and so says nothing.
    const closest = (segments: PathSegment[], among: Route[], skipped: number) => {
      const templateOf = (route: Route) => this.templateOf(route).slice(skipped);
      const telling = among.filter((route) => fitsOf(templateOf(route), segments)?.includes(FIT.same));
      return matchRoutes(segments, telling, templateOf)[0];
    };
    // A generated client knows a remote procedure's service, but not the package that qualifies it.
    const qualified = routes.filter(
      ({ route }) => route.endsWith(`.${request.key.slice(1)}`) && path.length === 2,
    );
    const exact = qualified.length > 0 ? qualified : closest(path, routes, 0);
    if (exact) return exact.map((route) => ({ request, route, guess: request.guess ?? route.guess }));

    // A service's call that misses its own routes is far more likely to be meant for another host.
    const others = routes.filter((route) => inTest ?? !this.#isInService(request, route));
    for (let length = 1; length <= MAX_PREFIX; length++) {
      const near = closest(path, others, length) ?? closest(path.slice(length), others, 0);
      if (near) return near.map((route) => ({ request, route, guess: true }));
    }
    return [];
  }

  #isInService({ path }: Request, { service }: Route): boolean {
    const folder = memo(this.#folders, service, () =>
      commonFolder(
        this.graph
          .ports('route')
          .flatMap((route) => (route.service === service && !route.test ? route.path : [])),
      ),
    );
    return folder !== '' && path.startsWith(folder);
  }
}

/** An unknown start is the base URL, and an unknown end that follows a word is the query string. */
function segmentsOf(key: string): PathSegment[] {
  const [path = ''] = key.replace(/^(?:\{\})+/, '').split(/[?#]/);
  return parseTemplate(path.replace(/(?<=[\p{L}\d}])\{\}$/u, ''));
}

/** A remote procedure is matched by the end of its key as it is written. */
function wordsOfRequest({ key }: Request): string[] {
  return [...wordsOfPath(segmentsOf(key)), ...wordsOfRoute(parseTemplate(key).slice(-1))];
}

function finderOf<Item>(items: Item[], wordsOf: (item: Item) => string[]): Finder<Item> {
  const places = new Map<string, number[]>();
  items.forEach((item, at) => {
    for (const word of wordsOf(item)) memo(places, word, () => []).push(at);
  });
  return (words) =>
    [...new Set(words.flatMap((word) => places.get(word) ?? []))]
      .sort((a, b) => a - b)
      .flatMap((at) => items[at] ?? []);
}

function commonFolder([first = '', ...rest]: string[]): string {
  let folder = first.slice(0, first.lastIndexOf('/') + 1);
  while (!rest.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}
