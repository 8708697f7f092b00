import * as z from 'zod';
import type { MetricDefinition, Parser } from '#libs/plugin-sdk';
import { type InputSchema, inputSchemaOf } from './input-schema.js';

/** Strict even when the metric declares none, so `measure` is never handed a field that it did not ask for. */
export function paramsOf({ params = z.object({}) }: MetricDefinition): InputSchema {
  return inputSchemaOf((params as Parser & { strict(): Parser }).strict());
}
