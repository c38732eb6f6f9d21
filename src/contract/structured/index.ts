import * as z from 'zod';
import { endpointSchema } from './endpoint.ts';
import { interfaceSchema } from './interface.ts';
import { modelMetadataSchema } from './model-metadata.ts';
import { modelStructureSchema } from './model-structure.ts';

export { storageProfileSchema } from './storage-profile.ts';

/** The payload fields of which a structured chunk has at most one. */
export const structuredSchema = z.strictObject({
  ModelStructure: modelStructureSchema.optional(),
  ModelMetadata: modelMetadataSchema.optional(),
  Endpoint: endpointSchema.optional(),
  Interface: interfaceSchema.optional(),
});
