import * as z from 'zod';

const offset = z.int().nonnegative();
const line = z.int().positive();

const identitySchema = z.strictObject({ Ext: z.string(), LanguageId: z.string() });

const segmentSchema = z.strictObject({
  SegmentId: z.string(),
  SegmentUid: z.string(),
  Type: z.string(),
  LanguageId: z.string().optional(),
  Start: offset,
  End: offset,
  StartLine: line,
  EndLine: line,
  ParentSegmentId: z.string().optional(),
  EmbeddingContext: z.string().optional(),
});

export const metaSchema = z.strictObject({
  Range: z.strictObject({ Start: offset, End: offset }),
  Container: identitySchema,
  Effective: identitySchema,
  Segment: segmentSchema.optional(),
  Signature: z.string().optional(),
  Doc: z.string().optional(),
  Types: z.unknown().optional(),
  Relations: z.unknown().optional(),
});

export type Meta = z.infer<typeof metaSchema>;
export type LanguageIdentity = z.infer<typeof identitySchema>;
export type Segment = z.infer<typeof segmentSchema>;
