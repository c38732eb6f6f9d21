import { codeOf, messageOf } from '../../contract/errors.ts';

export type StorageFault = 'busy' | 'corrupt' | 'full' | 'read-only';

/** The driver does not give every error a code, so SQLite's own fixed messages tell them apart. */
const MESSAGES: [RegExp, StorageFault][] = [
  [/database is locked/, 'busy'],
  [
    /database disk image is malformed|file is not a database|malformed database schema|no such table|malformed JSON/,
    'corrupt',
  ],
  [/database or disk is full|disk I\/O error/, 'full'],
  [/attempt to write a readonly database|unable to open database file/, 'read-only'],
];

const CODES: Record<string, StorageFault> = {
  EBUSY: 'busy',
  ENOSPC: 'full',
  EDQUOT: 'full',
  EFBIG: 'full',
  EROFS: 'read-only',
  EACCES: 'read-only',
  EPERM: 'read-only',
};

export function faultOf(error: unknown): StorageFault | undefined {
  return CODES[codeOf(error) ?? ''] ?? MESSAGES.find(([pattern]) => pattern.test(messageOf(error)))?.[1];
}
