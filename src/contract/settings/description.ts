import * as z from 'zod';
import { CONTENT_TYPES } from '../content-types.ts';
import { SUB_KINDS } from '../sub-kinds.ts';

const MOST_RULES = 1000;

export const pascalCaseSchema = z
  .string()
  .regex(/^[A-Z][A-Za-z0-9]*$/, 'must be PascalCase, such as "Billing"');

export const labelSlugSchema = z
  .string()
  .max(128)
  .regex(/^[a-z0-9]+(?:-[a-z0-9]+)*$/, 'must be lowercase words joined by hyphens, such as "public-api"');

export const labelIdSchema = z
  .string()
  .regex(/^[A-Z][A-Z0-9]*$/, 'must be capitals and digits, such as "LBL001"');

const fileRuleSchema = z.strictObject({
  files: z
    .array(z.string().min(1).max(1024))
    .min(1)
    .max(MOST_RULES)
    .optional()
    .describe('The files that the rule is for. Patterns are as in .gitignore. By default, all files.'),
  subKinds: z
    .array(z.enum(SUB_KINDS))
    .min(1)
    .optional()
    .describe('Narrows the rule to files of these SubKinds.'),
  kind: pascalCaseSchema.optional().describe('The broad category, such as "SourceCode" or "Documentation".'),
  contentType: z.enum(CONTENT_TYPES).optional().describe('What the content is for.'),
  domain: pascalCaseSchema.optional().describe('The functional area, such as "Billing" or "UI".'),
  layer: pascalCaseSchema.optional().describe('The architectural layer, such as "Api" or "Persistence".'),
  role: pascalCaseSchema.optional().describe('The responsibility within the layer, such as "Validator".'),
  priority: z.int().min(1).max(10).optional().describe('From 1, the most important, to 10.'),
  labels: z.array(labelSlugSchema).optional().describe('Labels to add, such as "public-api".'),
});

const classRuleSchema = z.strictObject({
  decorator: z.string().min(1).describe('A decorator or annotation, without "@" or arguments.'),
  subKind: z.enum(SUB_KINDS).optional().describe('The SubKind of a file that has such a class.'),
  role: pascalCaseSchema.optional().describe('The Role of that file. By default, its SubKind.'),
});

/** A project's own domains, layers, roles, priorities and labels. */
export const descriptionShape = {
  describe: z
    .array(fileRuleSchema)
    .max(MOST_RULES)
    .optional()
    .describe(
      'Sets the Kind, ContentType, Domain, Layer, Role, Priority and labels of files. A later rule wins over an earlier one, and labels add up.',
    ),
  labelIds: z
    .record(labelSlugSchema, labelIdSchema)
    .refine(
      (ids) => new Set(Object.values(ids)).size === Object.keys(ids).length,
      'must not give two labels one id',
    )
    .optional()
    .describe(
      'The id of each label, such as { "public-api": "LBL001" }. A label that is not listed gets an id made from its slug.',
    ),
  decorators: z
    .array(classRuleSchema)
    .max(MOST_RULES)
    .optional()
    .describe(
      'Decorators and annotations that give a class outside C# its SubKind or Role. They are tried before the built-in ones.',
    ),
};

export type FileRule = z.infer<typeof fileRuleSchema>;
