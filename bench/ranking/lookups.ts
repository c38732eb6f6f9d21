import { posix } from 'node:path';
import type { Payload } from '../../src/contract/payload.ts';
import type { LabelledQuery } from './ndcg.ts';

const EACH = 10;

const nameOf = ({ Symbol = '', Symbols = [], SymbolType = '' }: Payload, types: RegExp) =>
  types.test(SymbolType) && Symbols.includes(Symbol) && /^\w{4,}$/.test(Symbol) ? [Symbol] : [];
const typeOf = (payload: Payload) => nameOf(payload, /^(Class|Interface|Struct|Enum|Record|Trait)$/);
const functionOf = (payload: Payload) => nameOf(payload, /^(Method|Function)$/);

/** What a user might type to find a chunk that they know is there. */
const LOOKUPS: Record<string, (payload: Payload) => string[]> = {
  type: typeOf,
  function: functionOf,
  question: (payload) =>
    functionOf(payload).flatMap((name) => (/[a-z][A-Z_]/.test(name) ? `how does ${name} work` : [])),
  'half-typed': (payload) => typeOf(payload).flatMap((name) => (name.length >= 10 ? name.slice(0, -4) : [])),
  identifier: ({ Text }) => Text.match(/\b[A-Za-z]{2,20}[a-z][A-Z_][A-Za-z_]{2,30}\b/g) ?? [],
  message: ({ Text }) => Text.match(/(?<=")[A-Za-z]+( [A-Za-z]+){4,11}(?=\.?")/g) ?? [],
  file: ({ RelativePath, PartIndex }) => (PartIndex === 1 ? [posix.basename(RelativePath)] : []),
  route: ({ Endpoint }) => (Endpoint ? [`${Endpoint.HttpMethods[0]} /${Endpoint.RouteTemplate}`] : []),
};

/** Queries with one right answer, taken from the checkout itself: each fits a single chunk, so none needs a label. */
export function lookupsIn(payloads: Payload[]): [string, LabelledQuery[]][] {
  return Object.entries(LOOKUPS).map(([kind, queriesFor]) => {
    const holders = new Map<string, Payload | undefined>();
    for (const payload of payloads) {
      for (const query of new Set(queriesFor(payload)))
        holders.set(query, holders.has(query) ? undefined : payload);
    }
    const unique = [...holders].flatMap(([query, payload]) =>
      payload ? labelled(kind, query, payload) : [],
    );
    const step = Math.ceil(unique.length / EACH);
    return [kind, unique.filter((_, i) => i % step === 0)];
  });
}

function labelled(kind: string, query: string, { RelativePath, LineStart, LineEnd }: Payload): LabelledQuery {
  if (kind === 'file') return { query, relevant: [RelativePath] };
  return { query, relevant: [{ path: RelativePath, start_line: LineStart, end_line: LineEnd }] };
}
