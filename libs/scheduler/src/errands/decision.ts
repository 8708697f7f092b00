import { z } from 'zod';
import { REPORT_MAX_LIMIT } from '#libs/plugin-sdk';

const text = (limit: number): z.ZodString => z.string().trim().min(1).max(limit);

export const reportInput = z.object({
  urgency: z.enum(['urgent', 'normal']),
  text: text(REPORT_MAX_LIMIT).describe('Plain text.'),
  actions: z
    .array(z.object({ label: text(28), prompt: text(500) }))
    .max(3)
    .optional()
    .describe('Buttons. Pressing one sends you its prompt.'),
  link: z
    .string()
    .regex(/^#\/(?!\/)[^\s\\]{0,300}$/, 'must be a route of the dashboard that starts with #/')
    .optional(),
  linkLabel: text(40).optional(),
  audio: z.string().optional().describe('The id of an audio file that this run saved.'),
});

export const silentInput = z.object({ reason: text(500) });

export type Report = z.infer<typeof reportInput>;

/** The agent's latest word on whether the owner should hear. */
export type Decision = { report: Report } | { silence: string };
