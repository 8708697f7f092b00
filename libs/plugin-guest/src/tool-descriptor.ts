import * as z from 'zod';
import { conduct } from './conduct.js';
import { flag } from './fields.js';

const DEFAULT_TIMEOUT_MS = 60_000;
const MAX_SCHEMA_BYTES = 64 * 1024;

export const MAX_TOOLS = 500;
export const MAX_TIMEOUT_MS = 3 * 3_600_000;
export const MAX_DESCRIPTION_LENGTH = 8_000;
export const MAX_PREVIEW_LENGTH = 200_000;

export const untrustedKind = z.enum(['web', 'mail', 'file', 'chat', 'finding', 'mcp', 'other']);

export const inputSchema = z
  .record(z.string(), z.unknown())
  .refine(
    (schema) => schema.type === 'object' && !['anyOf', 'oneOf', 'allOf'].some((keyword) => keyword in schema),
    'must be one object, with no anyOf, oneOf or allOf at the top',
  )
  .refine(
    (schema) => Buffer.byteLength(JSON.stringify(schema)) <= MAX_SCHEMA_BYTES,
    `is larger than the limit of ${MAX_SCHEMA_BYTES / 1024} KiB`,
  );

export const toolDescriptor = z
  .object({
    name: z
      .string()
      .max(200)
      .regex(/^[\w-]+(\.[\w-]+)+$/, 'must be <plugin>.<what>'),
    description: z.string().min(1).max(MAX_DESCRIPTION_LENGTH),
    tier: z.enum(['auto', 'gated', 'session', 'draft']),
    inputSchema,
    timeoutMs: z.number().positive().max(MAX_TIMEOUT_MS).default(DEFAULT_TIMEOUT_MS),
    hasTierRule: flag,
    hasImage: flag,
    hasTraceDetail: flag,
    conduct: conduct.prefault({}),
    reusableApproval: flag,
    ownerOnly: flag,
    sequential: flag,
    waitsForOwner: flag,
    untrusted: untrustedKind.nullable().default(null),
  })
  .refine(
    ({ tier, hasTierRule }) => tier !== 'draft' || !hasTierRule,
    'a draft never runs. Remove its tierFor',
  );

/** All that the host knows of a tool. */
export type ToolDescriptor = z.infer<typeof toolDescriptor>;

/** What is wrong with the names of a plugin's tools or destinations, if anything. */
export function namingFault(plugin: string, names: string[]): string | undefined {
  const seen = new Set<string>();
  for (const name of names) {
    if (!name.startsWith(`${plugin}.`)) return `${name} must be named ${plugin}.<what>`;
    if (seen.has(name)) return `${name} is there twice`;
    seen.add(name);
  }
  return undefined;
}
