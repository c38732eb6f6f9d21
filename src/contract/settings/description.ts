import * as z from 'zod';

/** A project's own domains, layers, roles, priorities and labels. */
export const descriptionShape = {
  labels: z.array(z.unknown()).optional(),
};
