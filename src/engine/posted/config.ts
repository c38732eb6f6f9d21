import { TARGET_SIZE } from '../../analysis/chunks/cuts.ts';
import type { NewStore, StoreConfig } from '../../contract/api/stores.ts';
import { KindexError } from '../../contract/errors.ts';
import { CHARACTERS_PER_TOKEN } from '../../contract/limits.ts';
import type { UserSettings } from '../../contract/settings/user.ts';
import { DEFAULT_EMBEDDER, NO_EMBEDDER } from '../choices.ts';

const REASONS: Record<keyof StoreConfig, string> = {
  embed_model: `or "${NO_EMBEDDER}": only whoever starts the server chooses a model, since that decides where code is sent`,
  sparse_model: 'since only whoever starts the server chooses a model',
  chunk_size: 'since chunks follow declarations, and only longer ones are split',
  chunk_overlap: 'since chunks follow declarations',
};

export function configOf(
  { embedder = DEFAULT_EMBEDDER, models }: UserSettings,
  keywordsOnly: boolean,
): StoreConfig {
  return {
    embed_model: keywordsOnly ? NO_EMBEDDER : embedder,
    sparse_model: models?.sparse ?? 'bm25',
    chunk_size: TARGET_SIZE / CHARACTERS_PER_TOKEN,
    chunk_overlap: 0,
  };
}

/** Whether a new store is to search by keywords alone. Any wish that cannot be honoured is refused. */
export function isKeywordsOnly(settings: UserSettings, wished: NewStore['config'] = {}): boolean {
  const keywordsOnly = wished.embed_model === NO_EMBEDDER;
  const config = configOf(settings, keywordsOnly);
  const refusals = (Object.keys(REASONS) as (keyof StoreConfig)[])
    .filter((field) => wished[field] && wished[field] !== config[field])
    .map((field) => `config.${field}: must be ${JSON.stringify(config[field])}, ${REASONS[field]}`);
  if (refusals.length > 0) throw new KindexError('usage', `${refusals.join('; ')}.`);
  return keywordsOnly;
}
