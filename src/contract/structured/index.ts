import * as z from 'zod';

/** The payload fields of which a structured chunk has exactly one. */
export const structuredSchema = z.strictObject({
  ModelStructure: z.unknown().optional(),
  ModelMetadata: z.unknown().optional(),
  Endpoint: z.unknown().optional(),
  Interface: z.unknown().optional(),
});

export type Structured = z.infer<typeof structuredSchema>;
