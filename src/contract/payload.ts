import * as z from 'zod';
import { CONTENT_TYPES } from './content-types.ts';
import { LIMITS } from './limits.ts';
import { metaSchema } from './meta.ts';
import { structuredSchema } from './structured/index.ts';
import { SUB_KINDS } from './sub-kinds.ts';

const name = z.string().min(1);
const offset = z.int().nonnegative();
const ordinal = z.int().positive();

/** What Kindex stores for one chunk. It is the same in SQLite, the export and Qdrant. */
export const payloadSchema = z.strictObject({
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
  Kind: name,
  SubKind: z.enum(SUB_KINDS),
  ContentType: z.enum(CONTENT_TYPES),
  ContentTypeId: offset,
  Language: name,
  ChunkFlavor: name,
  PartIndex: ordinal,
  PartTotal: ordinal,
  ContentHash: z.string().regex(/^[0-9a-f]{64}$/),
  EstimatedTokens: offset.max(LIMITS.chunkTokens),
  Priority: z.int().min(1).max(10),
  LabelSlugs: z.array(name),
  LabelIds: z.array(name),
  IndexedUtc: z.iso.datetime(),
  Text: name,
  Meta: metaSchema,

  LineStart: ordinal.optional(),
  LineEnd: ordinal.optional(),
  CharStart: offset.optional(),
  CharEnd: offset.optional(),

  SymbolType: name.optional(),
  Domain: name.optional(),
  Layer: name.optional(),
  Role: name.optional(),
  Symbol: name.optional(),
  Symbols: z.array(name).max(LIMITS.symbolsPerChunk).optional(),

  ComponentType: z.enum(['primitive', 'composite', 'other']).optional(),
  ComponentName: name.optional(),
  PrimaryEntity: name.optional(),
  PrimaryInterface: name.optional(),
  ImplementedInterfaces: z.array(name).optional(),
  MethodKind: name.optional(),
  OverflowOf: name.optional(),
  StorageProfile: z.unknown().optional(),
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

export type Payload = z.infer<typeof payloadSchema>;
