import { z } from 'zod';
import { clean } from '#libs/kernel';
import { REPORT_MAX_LIMIT } from '#libs/plugin-sdk';

export const MISFIRE_POLICIES = ['coalesce', 'latest-only', 'skip-after-deadline'] as const;
const MAX_PROMPT_LENGTH = 60_000;

const text = (limit: number): z.ZodString => z.string().overwrite(clean).trim().min(1).max(limit);

/** What the owner can set. The schedule and the agent are checked further when it is saved. */
export const missionSettings = z.object({
  name: text(200),
  prompt: text(MAX_PROMPT_LENGTH),
  cron: text(200),
  timezone: text(64).nullable().optional(),
  agentId: text(64).nullable().optional(),
  agentRole: text(64).nullable().optional(),
  misfirePolicy: z.enum(MISFIRE_POLICIES).optional(),
  deadlineMinutes: z.int().min(1).max(10_080).optional(),
  alwaysDeliver: z.boolean().optional(),
  reportMax: z.int().min(200).max(REPORT_MAX_LIMIT).optional(),
  isEnabled: z.boolean().optional(),
});

export type MissionSettings = z.infer<typeof missionSettings>;
