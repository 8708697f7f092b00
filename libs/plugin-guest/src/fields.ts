import * as z from 'zod';

export const MAX_TEXT_LENGTH = 60_000;

export const line = (limit: number): z.ZodString => z.string().min(1).max(limit);

export function list<Item extends z.ZodType>(item: Item, limit: number): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).max(limit).default([]);
}

export const flag = z.boolean().default(false);
