import type { Declaration } from '../contract/analysis.ts';
import type { Range } from './source.ts';

/** A declaration as a parser or scanner finds it. Each list of them is in the order of the text. */
export interface Entry
  extends Range, Pick<Declaration, 'name' | 'symbolType' | 'signature' | 'doc' | 'decorators'> {
  /** The offset of the name. */
  at: number;
  parent?: Entry;
  /** It gets a chunk of its own, and does not share one with its neighbours. */
  alone: boolean;
}

export const MAX_NAME_CHARACTERS = 200;
export const MAX_SIGNATURE_CHARACTERS = 400;
export const MAX_DOC_CHARACTERS = 600;
