import * as z from 'zod';
import { classificationShape } from './classification.ts';
import { descriptionShape } from './description.ts';
import { PROJECT_ID, PROJECT_ID_RULE } from './names.ts';

const globs = z.array(z.string().min(1).max(1024)).max(1000);

/** `.nuvos/kindex.json`. It comes with a clone, so nothing here may name a URL, a key or a program. */
export const projectSettingsSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional().describe('The version of this file format.'),
  projectId: z
    .string()
    .regex(PROJECT_ID, PROJECT_ID_RULE)
    .optional()
    .describe("The first segment of each Path. By default, the repository's name."),
  orgId: z
    .string()
    .min(1)
    .optional()
    .describe('The organisation that owns the project. By default, "local".'),
  include: globs
    .optional()
    .describe(
      'Files to index although they are ignored, generated, minified or lock files. Patterns are as in .gitignore.',
    ),
  exclude: globs
    .optional()
    .describe('Files to leave out, even if "include" names them. Patterns are as in .gitignore.'),
  ...classificationShape,
  ...descriptionShape,
});

export type ProjectSettings = z.infer<typeof projectSettingsSchema>;
