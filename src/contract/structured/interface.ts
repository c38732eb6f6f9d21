import * as z from 'zod';
import { text, texts } from './fields.ts';

const methodSchema = z.strictObject({
  Name: z.string(),
  ReturnType: z.string(),
  IsAsync: z.boolean(),
  Parameters: z.array(
    z.strictObject({ Name: z.string(), Type: z.string(), IsOptional: z.boolean(), DefaultValue: text }),
  ),
  Summary: text,
});

export const interfaceSchema = z.strictObject({
  InterfaceName: z.string(),
  Namespace: z.string(),
  FullName: z.string(),
  IsGeneric: z.boolean(),
  GenericArity: z.int().nonnegative(),
  BaseInterfaces: texts,
  PrimaryEntity: text,
  Role: z.enum(['ManagerContract', 'RepositoryContract', 'ServiceContract', 'OtherContract']),
  Methods: z.array(methodSchema),
  ImplementedBy: texts,
  UsedByControllers: texts,
});

export type InterfaceOverview = z.infer<typeof interfaceSchema>;
