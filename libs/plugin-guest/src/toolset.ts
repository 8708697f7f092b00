import * as z from 'zod';
import { flag, line, list } from './fields.js';

export const TOOLSET_LIMITS = { collections: 100, skills: 50, references: 50, toolsOfSkill: 100 };

const document = z.object({ name: line(64), title: line(200), description: line(1_024), body: z.string() });

const skill = document.extend({
  tools: list(line(200), TOOLSET_LIMITS.toolsOfSkill),
  references: list(document, TOOLSET_LIMITS.references),
});

/**
 * What the host keeps for a plugin that is only tools: its records, each agent's settings and its skills.
 * Such a plugin adds nothing while it runs, and only a tool's `execute` may write or reach the network.
 */
export const toolset = z.object({
  collections: list(line(64), TOOLSET_LIMITS.collections),
  /** A JSON Schema. Null when it takes no settings. */
  settingsSchema: z.record(z.string(), z.unknown()).nullable(),
  /** Whether its schema passes when nothing is set, which then needs no process to tell. */
  acceptsNoSettings: flag,
  skills: list(skill, TOOLSET_LIMITS.skills),
});

export type ToolsetSkill = z.infer<typeof skill>;
