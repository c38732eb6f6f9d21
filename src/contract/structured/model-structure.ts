import * as z from 'zod';
import { flag, text } from './fields.ts';

const propertySchema = z.strictObject({
  Name: z.string(),
  Type: z.string(),
  IsCollection: z.boolean(),
  IsEnum: flag,
  IsKey: flag,
  Label: text,
  Summary: text,
  InheritedFrom: text,
});

const relationshipSchema = z.strictObject({
  PropertyName: z.string(),
  TargetType: z.string(),
  Kind: z.enum(['ForeignKey', 'Reference', 'Contains']),
  Cardinality: z.enum(['One', 'Many']),
  ForeignKey: text.describe('The property that holds the key, where it is another.'),
  WhereClause: text,
});

export const modelStructureSchema = z.strictObject({
  ModelName: z.string(),
  Namespace: z.string(),
  QualifiedName: z.string(),
  Domain: text,
  Title: text,
  Help: text,
  Description: text,
  Cloneable: z.boolean(),
  CanImport: z.boolean(),
  CanExport: z.boolean(),
  ListUIUrl: text,
  EditUIUrl: text,
  CreateUIUrl: text,
  HelpUrl: text,
  InsertUrl: text,
  SaveUrl: text,
  UpdateUrl: text,
  FactoryUrl: text,
  GetUrl: text,
  GetListUrl: text,
  DeleteUrl: text,
  Properties: z.array(propertySchema),
  EntityHeaderRefs: z.array(
    z.strictObject({ PropertyName: z.string(), TargetType: text, IsCollection: z.boolean() }),
  ),
  ChildObjects: z.array(
    z.strictObject({ PropertyName: z.string(), Type: z.string(), IsCollection: z.boolean() }),
  ),
  Relationships: z.array(relationshipSchema),
});

export type ModelStructure = z.infer<typeof modelStructureSchema>;
export type Relationship = z.infer<typeof relationshipSchema>;
