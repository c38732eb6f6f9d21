import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { KindexError, messageOf } from '../../contract/errors.ts';
import type { ModelSource } from '../names.ts';
import type { LoadOptions } from '../options.ts';
import { cachePath, keep, notDownloaded } from './cache.ts';

/** The files that one kind of model has, besides its tokenizer. */
export interface Layout {
  description: string;
  /** The first of these that exists is used. */
  weights: string[];
  optional: string[];
}

export interface ModelFiles {
  folder: string;
  weightsPath: string;
}

export const TOKENIZER_FILE = 'tokenizer.json';

/** Finds a model's files, and first downloads a hub model that this user does not have. */
export async function modelFiles(
  source: ModelSource,
  layout: Layout,
  options: LoadOptions,
): Promise<ModelFiles> {
  const folder = source.from === 'folder' ? source.name : cachePath(options, 'hub', source.name);
  const findWeights = () => layout.weights.map((path) => join(folder, path)).find((path) => existsSync(path));
  if (source.from === 'hub' && !findWeights()) {
    if (options.immediate) throw notDownloaded(source.name);
    await downloadModel(source.name, layout, folder, options);
  }
  const weightsPath = findWeights();
  if (weightsPath && existsSync(join(folder, TOKENIZER_FILE))) return { folder, weightsPath };
  throw new KindexError(
    'missing',
    `${source.name} is not ${layout.description}: that needs ${TOKENIZER_FILE} and ${layout.weights.join(' or ')}. ` +
      `Check the ${source.from === 'hub' ? "model's name" : 'path'}.`,
  );
}

/** An absent file reads as an empty object. */
export async function readSettings(folder: string, name: string): Promise<Record<string, unknown>> {
  const path = join(folder, name);
  if (!existsSync(path)) return {};
  return JSON.parse(new TextDecoder().decode(await readFile(path))) as Record<string, unknown>;
}

/** Names a vector space by the weights themselves, so that other weights under the same name are noticed. */
export function modelId(kind: string, source: ModelSource, weights: Uint8Array): string {
  return `${kind}:${basename(source.name)}@${sha256(weights).slice(0, 12)}`;
}

export function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

export function unusable(source: ModelSource, cause: unknown, advice = ''): KindexError {
  const reason = messageOf(cause).replace(/\.?$/, '.');
  return new KindexError('failure', `Cannot use the model ${source.name}: ${reason}${advice}`, { cause });
}

/** For files that cannot be read. A download can be repeated, but a folder of the user's is not ours to delete. */
export function unreadable(source: ModelSource, folder: string, cause: unknown): KindexError {
  return unusable(source, cause, source.from === 'hub' ? ` If its files are damaged, delete ${folder}.` : '');
}

async function downloadModel(model: string, layout: Layout, folder: string, options: LoadOptions) {
  const { download } = await import('./hub.ts');
  const fetchFile = async (path: string, onProgress?: LoadOptions['onProgress']) => {
    const bytes = await download({ model, revision: 'main', path }, { ...options, onProgress });
    if (bytes) await keep(join(folder, path), bytes);
    return bytes !== undefined;
  };
  if (!(await fetchFile(TOKENIZER_FILE))) return;
  for (const path of layout.optional) await fetchFile(path);
  // The weights come last, so their presence means that the download is complete.
  for (const path of layout.weights) if (await fetchFile(path, options.onProgress)) return;
}
