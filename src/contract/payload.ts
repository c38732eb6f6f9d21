import * as z from 'zod';
import { CONTENT_TYPES } from './content-types.ts';
import { LIMITS } from './limits.ts';
import { metaSchema } from './meta.ts';
import { labelIdSchema, labelSlugSchema, pascalCaseSchema } from './settings/description.ts';
import { storageProfileSchema, structuredSchema } from './structured/index.ts';
import { SUB_KINDS } from './sub-kinds.ts';

const name = z.string().min(1);
const offset = z.int().nonnegative();
const ordinal = z.int().positive();

const fieldsSchema = z.strictObject({
  PointId: z.uuid(),
  DocId: z.string().regex(/^[0-9A-F]{32}$/),
  ChunkId: z.string().regex(/^[0-9a-f]{16}$/),
  Store: name,
  ConnectionId: name,
  OrgId: name.optional(),
  ProjectId: name,
  RepoUrl: name,
  Path: z.string().startsWith('/'),
  RelativePath: name.max(LIMITS.pathCharacters),
  Title: name,
  Kind: pascalCaseSchema,
  SubKind: z.enum(SUB_KINDS),
  ContentType: z.enum(CONTENT_TYPES),
  ContentTypeId: offset,
  Language: name,
  ChunkFlavor: name,
  PartIndex: ordinal,
  PartTotal: ordinal,
  ContentHash: z.string().regex(/^[0-9a-f]{64}$/),
  EstimatedTokens: ordinal.max(LIMITS.chunkTokens),
  Priority: z.int().min(1).max(10),
  LabelSlugs: z.array(labelSlugSchema),
  LabelIds: z.array(labelIdSchema),
  IndexedUtc: z.iso.datetime(),
  Text: name,
  Meta: metaSchema,

  LineStart: ordinal.optional(),
  LineEnd: ordinal.optional(),
  CharStart: offset.optional(),
  CharEnd: offset.optional(),

  SymbolType: pascalCaseSchema.optional(),
  Domain: pascalCaseSchema.optional(),
  Layer: pascalCaseSchema.optional(),
  Role: pascalCaseSchema.optional(),
  Symbol: name.optional(),
  Symbols: z.array(name).max(LIMITS.symbolsPerChunk).optional(),

  ComponentType: z.enum(['primitive', 'composite', 'other']).optional(),
  ComponentName: name.optional(),
  PrimaryEntity: name.optional(),
  PrimaryInterface: name.optional(),
  ImplementedInterfaces: z.array(name).optional(),
  MethodKind: name.optional(),
  OverflowOf: name.optional(),
  StorageProfile: storageProfileSchema.optional(),
  PdfPages: z.array(ordinal).optional(),
  HtmlAnchor: name.optional(),
  ChunkSizeTokens: offset.optional(),
  OverlapTokens: offset.optional(),
  ExternalId: name.optional(),
  BlobUri: name.optional(),
  BlobVersionId: name.optional(),
  Redacted: z.literal(true).optional(),

  ...structuredSchema.shape,
});

export type Payload = z.infer<typeof fieldsSchema>;

const REQUIRED_IN_CODE = ['SymbolType', 'Domain', 'Layer', 'Role'] as const;

type Rule = [blamed: keyof Payload, message: string, holds: (payload: Payload) => boolean];

/** What must hold between fields. */
const RULES: Rule[] = [
  ['PartIndex', 'must not exceed PartTotal', (p) => p.PartIndex <= p.PartTotal],
  ['ContentTypeId', 'must be the id of ContentType', (p) => CONTENT_TYPES[p.ContentTypeId] === p.ContentType],
  ['Language', 'must be Meta.Effective.LanguageId', (p) => p.Language === p.Meta.Effective.LanguageId],
  ['LineEnd', 'must come with LineStart, and not before it', (p) => isRange(p.LineStart, p.LineEnd)],
  ['CharEnd', 'must come with CharStart, and not before it', (p) => isRange(p.CharStart, p.CharEnd)],
  ['LabelSlugs', 'must not repeat a label', (p) => new Set(p.LabelSlugs).size === p.LabelSlugs.length],
  ['LabelIds', 'must have one id for each of LabelSlugs', (p) => p.LabelIds.length === p.LabelSlugs.length],
  ['ComponentName', 'must come with ComponentType', (p) => !p.ComponentName === !p.ComponentType],
  ...REQUIRED_IN_CODE.map((field): Rule => [
    field,
    'is required in source code',
    (p) => p.Kind !== 'SourceCode' || p[field] !== undefined,
  ]),
];

/** What Kindex stores for one chunk. It is the same in SQLite, the export and Qdrant. */
export const payloadSchema = fieldsSchema.superRefine((payload, context) => {
  for (const [field, message, holds] of RULES) {
    if (!holds(payload)) context.addIssue({ code: 'custom', path: [field], message });
  }
});

function isRange(start: number | undefined, end: number | undefined): boolean {
  return start === undefined || end === undefined ? start === end : start <= end;
}
