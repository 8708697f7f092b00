import { z } from 'zod';

const MAX_MEMBERS = 12;
const agent = z.string().min(1).max(64);

const fields = z.strictObject({
  name: z
    .string()
    .trim()
    .min(1, 'is empty')
    .max(80, 'must be at most 80 characters')
    .regex(/^\P{Cc}*$/u, 'must be one line'),
  members: z.array(agent).max(MAX_MEMBERS, `must be at most ${MAX_MEMBERS} agents`).describe("Agents' ids"),
  coordinator: agent.describe('The member who answers when the owner names nobody'),
  turnBudget: z.int().min(1).max(1000).describe('Model replies for each message, among all members'),
  openUnitCap: z.int().min(1).max(100).describe('Open work units that a member may have handed out'),
});

export const DEFAULT_LIMITS = { turnBudget: 60, openUnitCap: 10 };

/** Without a coordinator, the first member is it. */
export const groupRequest = fields.partial({ coordinator: true, turnBudget: true, openUnitCap: true });
export const groupChanges = fields.partial();

export type GroupRequest = z.infer<typeof groupRequest>;
export type GroupChanges = z.infer<typeof groupChanges>;
