import * as z from 'zod';
import { flag, text, texts } from './fields.ts';

const parameterSchema = z.strictObject({
  Name: z.string(),
  BindingName: text.describe('The name in the request, where it is not that of the C# parameter.'),
  Source: z.enum(['Route', 'Query', 'Header', 'Unknown']),
  Type: z.string(),
  IsRequired: z.boolean(),
  IsCollection: z.boolean(),
  DefaultValue: text,
  Description: text,
});

const requestBodySchema = z.strictObject({
  ModelType: z.string(),
  IsCollection: z.boolean(),
  IsPrimitive: z.boolean(),
  ContentTypes: z.array(z.string()),
  Description: text,
});

const responseSchema = z.strictObject({
  StatusCode: z.int(),
  Description: text,
  ModelType: text,
  IsCollection: flag,
  IsWrapped: flag,
  WrapperType: text,
  ContentTypes: texts,
  IsError: z.boolean(),
  ErrorShape: text,
});

const authorizationSchema = z.strictObject({
  RequiresAuthentication: z.boolean(),
  AllowAnonymous: z.boolean(),
  Roles: texts,
  Policies: texts,
  Scopes: texts,
  Tenancy: z.enum(['OrgScoped', 'UserScoped', 'System', 'Public']).optional(),
});

export const endpointSchema = z.strictObject({
  ControllerName: z.string(),
  ActionName: z.string(),
  EndpointKey: z.string(),
  RouteTemplate: z.string(),
  RouteTemplates: texts.describe('Every route, where there are several.'),
  HttpMethods: z.array(z.string()).min(1).describe('"ANY" where the action accepts every verb.'),
  ApiVersion: text,
  Area: text,
  PrimaryEntity: text,
  Handler: z.strictObject({ Interface: z.string(), Method: z.string(), Kind: z.string() }).optional(),
  Summary: z.string(),
  Description: text,
  Tags: texts,
  Notes: texts,
  Parameters: z.array(parameterSchema),
  RequestBody: requestBodySchema.optional(),
  Responses: z.array(responseSchema),
  Authorization: authorizationSchema,
});

export type Endpoint = z.infer<typeof endpointSchema>;
export type EndpointParameter = z.infer<typeof parameterSchema>;
export type RequestBody = z.infer<typeof requestBodySchema>;
export type EndpointResponse = z.infer<typeof responseSchema>;
export type Authorization = z.infer<typeof authorizationSchema>;
