import type { Embedder } from '../../src/contract/embedder.ts';
import type { Payload } from '../../src/contract/payload.ts';
import { loadEmbedder } from '../../src/embedding/index.ts';
import { openProject } from '../../src/engine/index.ts';
import { LiveCatalog } from '../../src/engine/reading/live-catalog.ts';
import { folderSite } from '../../src/engine/site.ts';
import { Storage } from '../../src/engine/storage.ts';
import { parseQuery, rank } from '../../src/search/index.ts';
import type { Weights } from '../../src/search/rules.ts';
import { CUTOFF, type Place } from './ndcg.ts';

/** An index held in memory as the engine holds it, to be searched many times with different weights. */
export interface Checkout {
  embed(queries: string[]): Promise<void>;
  search(query: string, weights: Weights): Required<Place>[];
  /** The CPU time of each search so far. */
  milliseconds: number[];
}

let loading: Promise<Embedder> | undefined;

export async function openCheckout(
  root: string,
  embedder: string,
): Promise<{ checkout: Checkout; payloads: Payload[] }> {
  const project = await openProject(root, { embedder });
  await project.index();
  const payloads: Payload[] = [];
  for await (const payload of project.export()) payloads.push(payload);
  await project.close();

  const model = embedder === 'none' ? undefined : await (loading ??= loadEmbedder(embedder, {}));
  const storage = Storage.forReading(folderSite(root));
  const live = new LiveCatalog();
  const catalog = live.catalog(storage.current().index);
  const vectors = model && live.matrix(storage.current().vectors, model);
  storage.close();

  const texts = new Map<string, string[]>();
  for (const { RelativePath, Text } of payloads) {
    if (!texts.get(RelativePath)?.push(Text)) texts.set(RelativePath, [Text]);
  }
  const textOf = ({ path }: { path: string }, chunk: number) => texts.get(path)?.[chunk] ?? '';
  const queryVectors = new Map<string, Float32Array | undefined>();
  const milliseconds: number[] = [];
  const folder = project.root.replaceAll('\\', '/');

  const checkout: Checkout = {
    milliseconds,
    async embed(queries) {
      for (const query of queries) queryVectors.set(query, await model?.embedQuery(parseQuery(query).text));
    },
    search(query, weights) {
      const before = process.cpuUsage();
      const sources = { catalog, vectors, queryVector: queryVectors.get(query), textOf };
      const hits = rank(parseQuery(query), sources, { top_k: CUTOFF }, weights);
      const { user, system } = process.cpuUsage(before);
      milliseconds.push((user + system) / 1000);
      return hits.map(({ file, chunk }) => ({
        path: `${folder}/${file.path}`,
        start_line: file.chunks[chunk].startLine,
        end_line: file.chunks[chunk].endLine,
      }));
    },
  };
  return { checkout, payloads };
}
