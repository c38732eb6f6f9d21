import * as z from 'zod';

/** Optional fields, as structured chunks have many. */
export const text = z.string().optional();
export const texts = z.array(z.string()).optional();
export const flag = z.boolean().optional();
export const number = z.number().optional();
