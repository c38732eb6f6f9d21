import { KindexError } from './errors.ts';

/** A file's place in the architecture. Where evidence names several, the earliest wins. */
export const SUB_KINDS = [
  'DomainDescription',
  'Model',
  'Manager',
  'Repository',
  'Controller',
  'Service',
  'Interface',
  'Other',
] as const;

export type SubKind = (typeof SUB_KINDS)[number];

/** Reads a SubKind as a user types it, in any case. */
export function parseSubKind(typed: string): SubKind {
  const subKind = SUB_KINDS.find((name) => name.toLowerCase() === typed.toLowerCase());
  if (subKind) return subKind;
  throw new KindexError('usage', `Unknown SubKind "${typed}". Use one of: ${SUB_KINDS.join(', ')}.`);
}
