import { z } from 'zod';
import { clean, clip } from '#libs/kernel';
import { describeIssues, TILE_ICONS, WIDGET_LINE_MAX, WIDGET_TREND_MAX } from '#libs/plugin-sdk';

/* A plugin's answer is cut to fit. A part that is optional and unusable is left off, and the rest is kept. */

/** Only so much of a text or a list is looked at, however long the plugin made it. */
const MAX_READ_LENGTH = 2_000;
const MAX_READ_ITEMS = 200;

export function line(limit: number): z.ZodType<string> {
  return z
    .union([z.string(), z.number()], 'must be text')
    .transform((given) => clean(String(given).slice(0, MAX_READ_LENGTH)))
    .transform((text) => clip(text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim(), limit))
    .refine((text) => text !== '', 'must not be empty');
}

export function maybe<T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> {
  return schema.optional().catch(undefined).optional();
}

/** The first usable items. */
export function firstOf<T>(limit: number, item: z.ZodType<T>): z.ZodType<T[]> {
  return z.custom<unknown[]>(Array.isArray, 'must be a list').transform((items) => {
    const parsed = items.slice(0, MAX_READ_ITEMS).map((given) => item.safeParse(given));
    return parsed.flatMap((one) => (one.success ? [one.data] : [])).slice(0, limit);
  });
}

export const icon = maybe(z.enum(TILE_ICONS));
export const shortLine = maybe(line(WIDGET_LINE_MAX));

/** Of too many points, the latest are kept. */
const points = z
  .custom<unknown[]>(Array.isArray)
  .transform((given) => given.slice(-WIDGET_TREND_MAX))
  .pipe(z.array(z.number()).min(2));

export const trend = maybe(z.object({ label: shortLine, points }));

/** Null and undefined both mean that there is nothing to show. */
export function checked<T>(schema: z.ZodType<T>, answer: unknown): T | null {
  if (answer === null || answer === undefined) return null;
  const parsed = schema.safeParse(answer);
  if (parsed.success) return parsed.data;
  throw new Error(`The answer cannot be drawn: ${describeIssues(parsed.error)}.`);
}
