import { RELEASE } from '../../contract/versions.ts';
import { messageOf } from '../../contract/errors.ts';
import type { UserSettings } from '../../contract/settings/user.ts';
import { choicesOf, DEFAULT_EMBEDDER, NO_EMBEDDER, remember } from '../choices.ts';
import { activeModel, EmbedderSlot, type LoadedEmbedder, MODEL_PROBLEM, setActiveModel } from '../models.ts';
import { Mirror } from '../team/index.ts';
import type { Run } from './run.ts';

const MODEL_RETRY_MS = 5 * 60_000;

/** Does the slow work that follows keywords. When it is done, files are no longer Active. */
export class Settler {
  private readonly slot: EmbedderSlot;
  private readonly mirror: Mirror;
  private retryModelAt = 0;

  constructor(settings: UserSettings) {
    this.slot = new EmbedderSlot(settings);
    this.mirror = new Mirror(settings);
  }

  /** The caller holds the vector lock. */
  async settle(run: Run): Promise<void> {
    const { revision } = run.index;
    await this.embed(run);
    await this.mirror.publish(run, revision, (name) => this.slot.load(name, { signal: run.signal }));
    run.index.settle(revision);
  }

  /** Has the next run try the default model again at once. */
  forgetFailure(): void {
    this.retryModelAt = 0;
  }

  async close(): Promise<void> {
    await Promise.all([this.slot.close(), this.mirror.close()]);
  }

  private async embed(run: Run): Promise<void> {
    const { site, settings, index, vectors } = run;
    const { embedder: name } = choicesOf(site, settings, index);
    try {
      const embedder = needsModel(run, name) ? await this.load(run, name) : undefined;
      // A model that cannot be loaded does not take the place of the one that the index has.
      remember(['embedder'], settings, index);
      if (!embedder) return;
      await this.mirror.borrowVectors(run, embedder);
      await (await import('./embed.ts')).embedChanges(run, embedder);
      setActiveModel(vectors, { name, id: embedder.id, release: RELEASE });
      vectors.notes.set(MODEL_PROBLEM, undefined);
    } catch (error) {
      await this.slot.close();
      if (!run.signal.aborted) vectors.notes.set(MODEL_PROBLEM, messageOf(error));
      throw error;
    }
  }

  /** The default model is optional: without it, search is by keywords alone. One that the user chose is not. */
  private async load(
    { signal, progress, warn, vectors }: Run,
    name: string,
  ): Promise<LoadedEmbedder | undefined> {
    if (Date.now() < this.retryModelAt) return undefined;
    try {
      return await this.slot.load(name, {
        signal,
        onNotice: warn,
        onProgress: ({ done, total }) => progress({ phase: 'model', done, total }),
      });
    } catch (error) {
      if (name !== DEFAULT_EMBEDDER || signal.aborted) throw error;
      this.retryModelAt = Date.now() + MODEL_RETRY_MS;
      vectors.notes.set(MODEL_PROBLEM, messageOf(error));
      warn(`Search is by keywords alone, since the default model is not available. ${messageOf(error)}`);
      return undefined;
    }
  }
}

/** The default model is pinned, so it need not be loaded to see that it is the same. Any other may have changed. */
function needsModel({ index, vectors }: Run, name: string): boolean {
  if (name === NO_EMBEDDER) return false;
  const active = activeModel(vectors);
  const pinned = name === DEFAULT_EMBEDDER && active?.name === name && active.release === RELEASE;
  return !pinned || vectors.cursor(active.id, index.id) < index.revision;
}
