import * as z from 'zod';
import { text } from './fields.ts';

export const storageProfileSchema = z.strictObject({
  StorageKind: z.enum(['DocumentDb', 'TableStorage', 'Sql', 'InMemory', 'Other']),
  EntityType: text,
  CollectionOrTable: text,
  PartitionKeyField: text,
});

export type StorageProfile = z.infer<typeof storageProfileSchema>;
