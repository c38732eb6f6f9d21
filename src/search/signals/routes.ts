import type { Corpus } from '../corpus.ts';

interface Route {
  /** Empty for any method. */
  methods: string[];
  /** In lower case, with `*` for a parameter. */
  segments: string[];
}

const REQUEST = /^(?:(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) )?(?:https?:\/\/[^/\s]+(?=\/))?(\S*)$/i;

/** For a query such as `GET /api/devices/42`, how well each endpoint's route fits it. */
export function routeFits({ entries, chunkCount }: Corpus, text: string): Float32Array | undefined {
  const [, method, path = ''] = REQUEST.exec(text) ?? [];
  if (!path.includes('/')) return undefined;
  const asked = routeOf(method ?? '', path);
  const fits = new Float32Array(chunkCount);
  for (const { file, first } of entries) {
    file.chunks.forEach(({ routes }, chunk) => {
      for (const route of routes ?? []) {
        const space = route.indexOf(' ');
        const served = routeOf(route.slice(0, space), route.slice(space + 1));
        fits[first + chunk] = Math.max(fits[first + chunk] ?? 0, fit(asked, served));
      }
    });
  }
  return fits;
}

function routeOf(methods: string, path: string): Route {
  const segments = path
    .toLowerCase()
    .replace(/\{[^{}]*\}/g, '*')
    .replace(/[?#][^]*/, '')
    .split('/');
  return {
    methods: methods.toUpperCase().split(',').filter(Boolean),
    segments: segments.filter(Boolean).map((segment) => (/^:|\*/.test(segment) ? '*' : segment)),
  };
}

/** As in a router, a literal segment is a closer fit than a parameter that takes its value. */
function fit(asked: Route, served: Route): number {
  if (asked.segments.length !== served.segments.length) return 0;
  let closeness = 1;
  for (const [i, segment] of served.segments.entries()) {
    if (segment === asked.segments[i]) continue;
    if (segment !== '*' || i === 0) return 0;
    closeness *= 0.75;
  }
  const allowed =
    served.methods.length === 0 || asked.methods.every((method) => served.methods.includes(method));
  return allowed ? closeness : closeness / 4;
}
