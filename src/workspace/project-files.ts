import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { describeIssues, KindexError } from '../contract/errors.ts';
import { ordinal } from '../contract/order.ts';
import { type ProjectSettings, projectSettingsSchema } from '../contract/settings/project.ts';
import { SUB_KINDS, type SubKind } from '../contract/sub-kinds.ts';
import { readJsonFile } from './json-file.ts';
import { OVERRIDES_FILE, SETTINGS_FILE } from './paths.ts';

const MAX_BYTES = 4 * 1024 * 1024;
const OVERRIDES_VERSION = 1;

const overridesSchema = z.strictObject({
  version: z.literal(OVERRIDES_VERSION, 'is not one that this release of Kindex reads').optional(),
  overrides: z.record(z.string(), z.enum(SUB_KINDS)).default({}),
});

export function readSettings(root: string): ProjectSettings {
  return readChecked(root, SETTINGS_FILE, projectSettingsSchema);
}

export function readOverrides(root: string): Map<string, SubKind> {
  return new Map(Object.entries(readChecked(root, OVERRIDES_FILE, overridesSchema).overrides));
}

/** Sorted, one a line, so that teammates' changes merge. */
export async function writeOverrides(root: string, overrides: ReadonlyMap<string, SubKind>): Promise<void> {
  const sorted = Object.fromEntries([...overrides].sort(([a], [b]) => ordinal(a, b)));
  const text = JSON.stringify({ version: OVERRIDES_VERSION, overrides: sorted }, undefined, 2);
  await writeFileAtomic(join(root, OVERRIDES_FILE), `${text}\n`);
}

function readChecked<Schema extends z.ZodType>(root: string, path: string, schema: Schema): z.output<Schema> {
  const result = schema.safeParse(readJsonFile(root, path, MAX_BYTES) ?? {});
  if (result.success) return result.data;
  throw new KindexError('failure', `${path}: ${describeIssues(result.error)}`);
}
