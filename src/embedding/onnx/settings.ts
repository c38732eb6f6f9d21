import { readSettings } from '../files/model-files.ts';

export const TOKENIZER_SETTINGS_FILE = 'tokenizer_config.json';
export const POOLING_FILE = '1_Pooling/config.json';

/** Which tokens' states make the text's vector. */
export type Pooling = 'mean' | 'first' | 'last';

/** Attention is quadratic, so longer input is too slow on a CPU even where the model allows it. */
const MOST_TOKENS = 512;
/** Trained on the first token's state. Their ONNX exports often leave out the file that says so. */
const POOLS_FIRST = /\bbge-|arctic-embed|mxbai-embed-large|coderankembed/i;

/** Reads what a model's folder says about how to run it. */
export async function runSettings(folder: string, name: string) {
  const tokenizer = await readSettings(folder, TOKENIZER_SETTINGS_FILE);
  const maxTokens = Math.min(Number(tokenizer.model_max_length) || MOST_TOKENS, MOST_TOKENS);
  return { tokenizer, maxTokens, pooling: poolingOf(await readSettings(folder, POOLING_FILE), name) };
}

function poolingOf(settings: Record<string, unknown>, name: string): Pooling {
  if (settings.pooling_mode_mean_tokens) return 'mean';
  if (settings.pooling_mode_lasttoken) return 'last';
  return settings.pooling_mode_cls_token || POOLS_FIRST.test(name) ? 'first' : 'mean';
}
