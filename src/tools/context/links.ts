import type { Excerpt } from '../../contract/api/context.ts';
import type { Project } from '../../contract/api/project.ts';
import type { SearchResult } from '../../contract/api/search.ts';
import { KindexError } from '../../contract/errors.ts';
import type { Payload } from '../../contract/payload.ts';
import { excerptOfPayload, isDescription } from '../excerpts.ts';
import type { Mark } from '../narrow.ts';
import { typesUsedBy, type UsedType } from './names.ts';

export interface Link {
  excerpt: Excerpt;
  /** Where it has the members that the match uses. */
  marks: Mark[];
}

/** What says how to call or build something, rather than how it works. */
const SHAPES = new Set(['Interface', 'Trait', 'Type', 'Record', 'Struct', 'Enum']);
const DECLARING_KINDS = new Set(['Model', 'Interface']);
const NAMESAKES = 10;
/** Each look-up is a search. */
const MOST_LOOK_UPS = 24;

/** Finds the interfaces and models that matches use. An ambiguous name links to nothing. */
export class Linker {
  private readonly files = new Map<string, Payload[]>();
  private readonly seen = new Set<string>();
  private lookUps = 0;

  constructor(private readonly project: Project) {}

  /** Each type is given once, for the first match that uses it. */
  async *linksOf(hit: SearchResult): AsyncGenerator<Link> {
    const payloads = hit.team ? [] : await this.payloadsOf(hit.path);
    const user = payloads.find(({ ChunkId }) => ChunkId === hit.id);
    for (const type of user ? typesUsedBy(user) : []) {
      if (this.seen.has(type.name)) continue;
      this.seen.add(type.name);
      const path = type.path ?? importedFrom(payloads, type.name) ?? (await this.declarerOf(type.name, hit));
      const declaration = path === undefined ? undefined : shapeOf(await this.payloadsOf(path), type);
      if (!declaration) continue;
      const excerpt = { ...excerptOfPayload(declaration), linked_from: hit.title };
      yield { excerpt, marks: marksOf(excerpt.text, type.members) };
    }
  }

  private async declarerOf(name: string, { path, language }: SearchResult): Promise<string | undefined> {
    if (this.files.get(path)?.some((payload) => declares(payload, name))) return path;
    if (++this.lookUps > MOST_LOOK_UPS) return undefined;
    const { results } = await this.project.search({
      query: name,
      filter: { languages: [language] },
      top_k: NAMESAKES,
      max_per_file: 1,
      dense_weight: 0,
      enable_reranking: false,
      include_content: false,
    });
    const declarers = [];
    for (const result of results.filter(({ symbol, symbols }) =>
      symbol ? symbol === name : symbols.includes(name),
    )) {
      if ((await this.payloadsOf(result.path)).some((payload) => declares(payload, name)))
        declarers.push(result.path);
    }
    return declarers.length === 1 ? declarers[0] : undefined;
  }

  private async payloadsOf(path: string): Promise<Payload[]> {
    const payloads =
      this.files.get(path) ??
      (await this.project.payloads(path).catch((error: unknown) => {
        // The file went between the search and now.
        if (error instanceof KindexError && error.kind === 'missing') return [];
        throw error;
      }));
    this.files.set(path, payloads);
    return payloads;
  }
}

function importedFrom(payloads: Payload[], name: string): string | undefined {
  return payloads
    .flatMap(({ Meta }) => Meta.Relations?.Imports ?? [])
    .find(({ Names }) => Names?.includes(name))?.Path;
}

function declares({ Symbol, Symbols, SymbolType = '', SubKind }: Payload, name: string): boolean {
  // Short declarations share a chunk that is named after none of them.
  if (!Symbol) return DECLARING_KINDS.has(SubKind) && (Symbols?.includes(name) ?? false);
  return Symbol === name && (SymbolType === 'Class' || SHAPES.has(SymbolType));
}

/** A model's description has inherited properties too. Of an interface, the part with the members used is best. */
function shapeOf(payloads: Payload[], { name, members }: UsedType): Payload | undefined {
  const parts = payloads.filter((payload) => declares(payload, name));
  const sources = parts.filter((payload) => !isDescription(payload));
  const [head] = sources;
  if (!head || !(DECLARING_KINDS.has(head.SubKind) || SHAPES.has(head.SymbolType ?? ''))) return undefined;
  const withMember = payloads.find(
    (payload) =>
      (sources.includes(payload) || (payload.Title.startsWith(`${name}.`) && !isDescription(payload))) &&
      members.some((member) => payload.Symbols?.includes(member)),
  );
  return parts.find(({ ModelStructure }) => ModelStructure) ?? withMember ?? head;
}

function marksOf(text: string, members: string[]): Mark[] {
  return [...text.matchAll(/[\p{L}\d_]+/gu)].flatMap(({ 0: word, index }): Mark[] =>
    members.includes(word) ? [[index, index + word.length]] : [],
  );
}
