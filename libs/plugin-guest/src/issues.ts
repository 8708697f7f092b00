import type { ZodType } from 'zod';
import { describeIssues, type Issues } from '#libs/plugin-sdk';

export function hasIssues(error: unknown): error is Issues {
  return typeof error === 'object' && error !== null && 'issues' in error && Array.isArray(error.issues);
}

export function parseOrThrow<T>(what: string, schema: ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Error(`${what} is not valid. ${describeIssues(parsed.error)}.`);
}
