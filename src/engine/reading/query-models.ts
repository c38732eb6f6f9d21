import type { Reranker } from '../../contract/embedder.ts';
import { KindexError } from '../../contract/errors.ts';
import { choicesOf, NO_EMBEDDER } from '../choices.ts';
import { activeModel, EmbedderSlot, type LoadedEmbedder, MODEL_PROBLEM } from '../models.ts';
import type { Access } from './access.ts';

export interface Meaning {
  model: LoadedEmbedder;
  vector: Float32Array;
}

const ALONE = 'Search is by keywords alone';

/** The models that a query needs. One that is not there costs a notice, never the search. */
export class QueryModels {
  private readonly slot: EmbedderSlot;
  private reranker: Promise<Reranker> | undefined;

  constructor(private readonly access: Access) {
    this.slot = new EmbedderSlot(access.settings);
  }

  /** `keepLocal` is for unsaved text, which no service may see. */
  async meaningOf(text: string, notices: string[], keepLocal = false): Promise<Meaning | undefined> {
    const { site, settings, stores } = this.access;
    const { index, vectors } = stores();
    if (text === '' || choicesOf(site, settings, index).embedder === NO_EMBEDDER) return undefined;
    const active = activeModel(vectors);
    if (!active) {
      const problem = vectors.notes.text(MODEL_PROBLEM);
      notices.push(problem ? `${ALONE}. ${problem}` : `${ALONE} until indexing has made the vectors.`);
      return undefined;
    }
    try {
      const model = await this.slot.load(active.name, { immediate: true });
      if (model.id !== active.id)
        throw new KindexError('failure', `The model "${active.name}" has changed. Index again.`);
      return keepLocal && model.remote ? undefined : { model, vector: await model.embedQuery(text) };
    } catch (error) {
      if (!(error instanceof KindexError)) throw error;
      await this.slot.close();
      notices.push(`${ALONE}. ${error.message}`);
      return undefined;
    }
  }

  /** One score for each text, or undefined where there is no reranker to give them. */
  async rerank(query: string, texts: string[], notices: string[]): Promise<number[] | undefined> {
    const { models, network } = this.access.settings;
    const name = models?.reranker;
    if (name === undefined) {
      notices.push('Results are not reranked, since no reranker is set.');
      return undefined;
    }
    try {
      this.reranker ??= import('../../embedding/index.ts').then(({ loadReranker }) =>
        loadReranker(name, { models, network }),
      );
      return await (await this.reranker).score(query, texts);
    } catch (error) {
      this.reranker = undefined;
      if (!(error instanceof KindexError) || error.kind === 'usage') throw error;
      notices.push(`Results are not reranked. ${error.message}`);
      return undefined;
    }
  }

  async close(): Promise<void> {
    await this.slot.close();
    await (await this.reranker?.catch(() => undefined))?.close();
  }
}
