import * as z from 'zod';

const patterns = (what: string) =>
  z.array(z.string().min(1).max(200)).max(200).optional().describe(`${what} "*" stands for any characters.`);

const ruleSchema = z.strictObject({
  attributes: patterns('Attributes on the class, without "Attribute".'),
  baseClasses: patterns('Classes that it derives from, however indirectly.'),
  interfaces: patterns('Interfaces that it implements.'),
  folders: patterns('Whole folder or namespace segments, which count only when nothing above does.'),
});

const classificationSchema = z.strictObject({
  DomainDescription: ruleSchema.optional(),
  Model: ruleSchema.optional(),
  Manager: ruleSchema.optional(),
  Repository: ruleSchema.optional(),
  Controller: ruleSchema.optional(),
  Service: ruleSchema.optional(),
});

/** A project's own SubKind rules, which are added to the built-in ones. */
export const classificationShape = {
  classification: classificationSchema.optional().describe('More evidence for the SubKind of a C# file.'),
};

export type ClassificationRule = z.infer<typeof ruleSchema>;
export type ClassificationRules = z.infer<typeof classificationSchema>;
