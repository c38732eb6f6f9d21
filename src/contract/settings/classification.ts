import * as z from 'zod';

/** A project's own SubKind rules, which are added to the built-in ones. */
export const classificationShape = {
  classification: z.strictObject({}).optional(),
};
