import { readFile } from 'node:fs/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import type { Embedder } from '../../contract/embedder.ts';
import {
  type Layout,
  modelFiles,
  modelId,
  readSettings,
  TOKENIZER_FILE,
  unreadable,
} from '../files/model-files.ts';
import type { ModelSource } from '../names.ts';
import type { LoadOptions } from '../options.ts';
import { readTensors } from './safetensors.ts';
import { type Reading, tableEmbedder, tableOf } from './table.ts';
import { cacheByWord } from './word-cache.ts';

const LAYOUT: Layout = { description: 'a static model', weights: ['model.safetensors'], optional: [] };

/** Loads a Model2Vec model. Its vectors are those of the reference implementation, with no limit on length. */
export async function loadStaticEmbedder(source: ModelSource, options: LoadOptions): Promise<Embedder> {
  const { folder, weightsPath } = await modelFiles(source, LAYOUT, options);
  try {
    const weights = await readFile(weightsPath);
    const table = tableOf(readTensors(weights));
    const tokenizer = new Tokenizer(await readSettings(folder, TOKENIZER_FILE), {});
    const vocabularySize = tokenizer.model?.vocab.length ?? 0;
    if (vocabularySize > table.tokenCount) {
      throw new Error(`its tokenizer has ${vocabularySize} tokens, but its table only ${table.tokenCount}`);
    }
    return tableEmbedder(modelId('static', source, weights), table, readingOf(tokenizer));
  } catch (cause) {
    throw unreadable(source, folder, cause);
  }
}

function readingOf(tokenizer: Tokenizer): Reading {
  const unknown = tokenizer.model?.unk_token_id;
  const encode = (text: string) =>
    tokenizer.encode(text, { add_special_tokens: false }).ids.filter((token) => token !== unknown);
  const encodeWord = cacheByWord(encode);
  // WordPiece never looks past white space. Other tokenizers make the spaces part of their tokens.
  const byWord = tokenizer.model?.config.type === 'WordPiece';
  return {
    tokenize(text, add) {
      if (byWord) for (const word of text.split(/[ \t\r\n]+/)) encodeWord(word).forEach(add);
      else encode(text).forEach(add);
    },
    emphasis: (occurrences) => occurrences,
  };
}
