import { z } from 'zod';

/** An item is one line of a listing, whatever was pasted into it. */
const line = (limit: number): z.ZodString =>
  z
    .string()
    .overwrite((text) => text.replaceAll(/\s+/g, ' ').trim())
    .min(1)
    .max(limit);

export const MAX_ITEMS_PER_CALL = 100;

export const listName = line(60);
export const itemText = line(200);
export const itemNames = z.array(itemText).min(1).max(MAX_ITEMS_PER_CALL);

export const details = z.object({
  note: line(500).nullish().describe('Amount, brand or other detail'),
  section: line(60).nullish().describe('A heading to group it under, such as Dairy'),
  due: z.iso.date().nullish().describe('YYYY-MM-DD'),
});
