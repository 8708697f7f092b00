import * as z from 'zod';
import type { Parser } from '#libs/plugin-sdk';
import { type InputSchema, inputSchemaOf } from './input-schema.js';

/** Strict even when none is declared, so a metric or a query is never handed a field that it did not ask for. */
export function paramsOf({ params = z.object({}) }: { params?: Parser }): InputSchema {
  return inputSchemaOf((params as Parser & { strict(): Parser }).strict());
}
