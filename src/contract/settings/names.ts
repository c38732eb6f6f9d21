import { KindexError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

export const DEFAULT_ORG = 'local';
export const DEFAULT_STORE = 'default';
export const STORE_NAME = new RegExp(`^[a-z][a-z0-9-]{0,${LIMITS.storeNameCharacters - 1}}$`);
export const STORE_NAME_RULE = `must start with a letter and have at most ${LIMITS.storeNameCharacters} lowercase letters, digits and hyphens`;
export const PROJECT_ID = /^[^/\\\s](?:[^/\\]{0,126}[^/\\\s])?$/;
export const PROJECT_ID_RULE = 'must have 1 to 128 characters, no slash, and no space at either end';

export function checkStoreName(name: string): string {
  if (STORE_NAME.test(name)) return name;
  throw new KindexError('usage', `The store name "${name}" ${STORE_NAME_RULE}.`);
}
