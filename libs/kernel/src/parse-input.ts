import type { ZodType } from 'zod';
import { describeIssues } from '#libs/plugin-sdk';
import { Refusal } from './errors.js';

/** Input from outside, as the schema makes it. `what` begins the sentence of the refusal. */
export function parseInput<T>(what: string, schema: ZodType<T>, given: unknown): T {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new Refusal('invalid', `${what} cannot be used: ${describeIssues(parsed.error)}.`);
}
