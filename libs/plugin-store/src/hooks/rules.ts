import { z } from 'zod';
import type { Rule } from './section.js';

/** Python's YAML also reads yes, no, on and off as booleans, and manifests are written for that. */
export const FLAG: Rule<boolean> = {
  schema: z.union([
    z.boolean(),
    z.stringbool({ truthy: ['true', 'yes', 'on'], falsy: ['false', 'no', 'off'] }),
  ]),
  must: 'true or false',
  example: 'true',
};

export function text(limit: number, example: string): Rule<string> {
  const schema = z.string().trim().max(limit);
  return { schema, must: `text of up to ${limit} characters`, example, isText: true };
}

export function matching(pattern: RegExp, must: string, example: string): Rule<string> {
  return { schema: z.string().regex(pattern), must, example, isText: true };
}

export function oneOf<const T extends string>(choices: readonly T[], example: NoInfer<T>): Rule<T> {
  return { schema: z.enum(choices), must: `one of ${choices.join(', ')}`, example };
}

export function wholeNumber(example: number): Rule<number> {
  return { schema: z.int(), must: 'a whole number', example: String(example) };
}
