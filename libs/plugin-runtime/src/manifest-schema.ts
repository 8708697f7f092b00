import { z } from 'zod';

const MAX_TIMEOUT_MS = 3 * 3_600_000;

const method = z.custom((value) => typeof value === 'function', 'must be a function');

const tool = z.object({
  name: z
    .string()
    .max(200)
    .regex(/^[\w-]+(\.[\w-]+)+$/, 'must be <plugin>.<what>'),
  description: z.string().min(1).max(8_000),
  tier: z.enum(['auto', 'gated', 'session', 'draft']),
  execute: method,
  tierFor: method.optional(),
  describe: method.optional(),
  claim: method.optional(),
  image: method.optional(),
  timeoutMs: z.number().positive().max(MAX_TIMEOUT_MS).optional(),
  reusableApproval: z.boolean().optional(),
  ownerOnly: z.boolean().optional(),
  sequential: z.boolean().optional(),
  waitsForOwner: z.boolean().optional(),
  untrusted: z.enum(['web', 'mail', 'file', 'chat', 'finding', 'mcp', 'other']).optional(),
});

export const manifestSchema = z.object({
  name: z.string().regex(/^[a-z][a-z0-9_-]{0,63}$/, 'must be lower case, and start with a letter'),
  version: z.string().min(1).max(64),
  description: z.string().max(500).optional(),
  uses: z.array(z.enum(['memory'])).optional(),
  tools: z.array(tool).max(500),
  carryOver: z.object({ lines: method }).optional(),
});
