import { z } from 'zod';
import type { Json } from '#libs/kernel';
import type { HookSetting } from '#libs/plugin-guest';

const MAX_LINE_LENGTH = 4_000;
const MAX_TEXT_LENGTH = 20_000;
const MAX_ITEMS = 200;
const MAX_ITEM_LENGTH = 1_000;

export interface ValueSchema {
  schema: z.ZodType<NonNullable<HookSetting['default']> & Json>;
  /** Completes "It must be …". */
  must: string;
}

/** What a setting may hold. */
export function valueSchemaOf({ type, min, max, options }: HookSetting): ValueSchema {
  switch (type) {
    case 'string':
    case 'password':
      return textUpTo(MAX_LINE_LENGTH);
    case 'text':
      return textUpTo(MAX_TEXT_LENGTH);
    case 'boolean':
      return { schema: z.boolean(), must: 'true or false' };
    case 'integer':
      return wholeNumber(min, max);
    case 'string_list':
      return {
        schema: z.array(z.string().max(MAX_ITEM_LENGTH)).max(MAX_ITEMS),
        must: `a list of up to ${MAX_ITEMS} texts, each of up to ${MAX_ITEM_LENGTH} characters`,
      };
    case 'select':
      return { schema: z.enum(options), must: `one of ${options.join(', ')}` };
    case 'multi_select':
      return {
        schema: z.array(z.enum(options)).max(options.length),
        must: `a list drawn from ${options.join(', ')}`,
      };
  }
}

function textUpTo(length: number): ValueSchema {
  return { schema: z.string().max(length), must: `text of up to ${length} characters` };
}

function wholeNumber(min?: number, max?: number): ValueSchema {
  const bounds = [min !== undefined && `from ${min}`, max !== undefined && `up to ${max}`].filter(Boolean);
  return {
    schema: z
      .int()
      .min(min ?? Number.MIN_SAFE_INTEGER)
      .max(max ?? Number.MAX_SAFE_INTEGER),
    must: ['a whole number', ...bounds].join(' '),
  };
}
