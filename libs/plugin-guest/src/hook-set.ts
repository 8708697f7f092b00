import * as z from 'zod';
import { flag, line, list } from './fields.js';

export const HOOK_TYPES = [
  'cron',
  'pre_conversation',
  'post_conversation',
  'pre_reflection',
  'post_reflection',
  'callable',
  'post_inbound_signals',
] as const;

export const HOOK_PERMISSIONS = [
  'read_user_facts',
  'read_memories',
  'output_mind_queue',
  'llm',
  'network',
  'openrouter_web',
] as const;

export const REFLECTION_TARGETS = ['deep', 'inner_monologue', 'morning', 'afternoon'] as const;

/** Those of messages to the owner, the most pressing first. */
export const PRIORITIES = ['bypass', 'critical', 'urgent', 'high', 'normal', 'low'] as const;

export const HOOK_SETTING_TYPES = [
  'string',
  'text',
  'password',
  'integer',
  'boolean',
  'string_list',
  'select',
  'multi_select',
] as const;

export const HOOK_LIMITS = { hooks: 50, settings: 100, options: 200, timeoutSeconds: 3_600 };

const common = z.object({
  /** `<plugin>.<id>` is a callable's tool and a cron hook's watcher. */
  id: line(100),
  /** The script, relative to the plugin's folder. */
  entry: line(1_000),
  timeoutSeconds: z.number().positive().max(HOOK_LIMITS.timeoutSeconds),
  /** Among the hooks of one event, a lower number comes first. */
  priority: z.number(),
  description: z.string().max(8_000),
});

const hook = z.discriminatedUnion('type', [
  common.extend({ type: z.literal('cron'), schedule: line(200) }),
  common.extend({ type: z.literal('callable'), requiresApproval: flag }),
  common.extend({
    type: z.enum(['pre_reflection', 'post_reflection']),
    target: z.enum([...REFLECTION_TARGETS, 'all']),
  }),
  common.extend({ type: z.enum(['pre_conversation', 'post_conversation', 'post_inbound_signals']) }),
]);

const setting = z.object({
  key: line(100),
  type: z.enum(HOOK_SETTING_TYPES),
  label: line(200),
  description: z.string().max(2_000).default(''),
  default: z.json().optional(),
  min: z.int().optional(),
  max: z.int().optional(),
  options: list(line(200), HOOK_LIMITS.options),
});

/** What a PLUGIN.md declares. Its callables are among the descriptor's tools too, and its hosts are the descriptor's. */
export const hookSet = z.object({
  hooks: list(hook, HOOK_LIMITS.hooks),
  permissions: list(z.enum(HOOK_PERMISSIONS), HOOK_PERMISSIONS.length),
  maxPriority: z.enum(PRIORITIES),
  settings: list(setting, HOOK_LIMITS.settings),
});

export type HookSet = z.infer<typeof hookSet>;
export type Hook = z.infer<typeof hook>;
export type HookType = Hook['type'];
export type HookPermission = (typeof HOOK_PERMISSIONS)[number];
export type HookSetting = z.infer<typeof setting>;
export type ReflectionTarget = (typeof REFLECTION_TARGETS)[number];
