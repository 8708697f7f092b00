import { posix } from 'node:path';
import { z } from 'zod';
import { clip, describeIssues, messageOf } from '#libs/kernel';
import {
  type Hook,
  HOOK_LIMITS,
  HOOK_TYPES,
  type HookType,
  inputSchema,
  inputSchemaOf,
  REFLECTION_TARGETS,
} from '#libs/plugin-guest';
import { Timetable } from '#libs/scheduler';
import { FLAG, matching, oneOf, text } from './rules.js';
import type { Rule, Section } from './section.js';

const DEFAULT_PRIORITY = 50;
const NO_ARGUMENTS = { type: 'object', properties: {} };
/** Any instant serves to find out whether a schedule ever comes round. */
const SOME_INSTANT = new Date(0);

/** Short for those that the owner waits for. */
const DEFAULT_TIMEOUTS: Record<HookType, number> = {
  cron: 120,
  pre_conversation: 10,
  post_conversation: 60,
  pre_reflection: 60,
  post_reflection: 60,
  callable: 30,
  post_inbound_signals: 8,
};

const CALLABLE_NAME = matching(/^[a-z][\w-]{0,63}$/i, 'up to 64 letters, digits, _ and -', 'look_up');
const PRIORITY: Rule<number> = { schema: z.number(), must: 'a number', example: '50' };
const TIMEOUT: Rule<number> = {
  schema: z.number().positive().max(HOOK_LIMITS.timeoutSeconds),
  must: `a number of seconds, above 0 and up to ${HOOK_LIMITS.timeoutSeconds}`,
  example: '30',
};
const ARGS_SCHEMA: Rule<Record<string, unknown>> = {
  schema: z.record(z.string(), z.unknown()),
  must: 'a JSON Schema',
  example: '{ type: object, properties: { city: { type: string } } }',
};

/** What a model is told of a callable. */
export interface Callable {
  id: string;
  description: string;
  inputSchema: Record<string, unknown>;
  timeoutSeconds: number;
}

/** Reads the list under `hooks`. `hasFile` says what the plugin's folder holds. */
export class HookList {
  readonly hooks: Hook[] = [];
  readonly callables: Callable[] = [];

  constructor(
    top: Section,
    private readonly hasFile: (path: string) => boolean,
  ) {
    if (top.isEmpty('hooks')) {
      top.fault('hooks', 'has no hooks.', 'List at least one under hooks:, with a type and an entry.');
    }
    const list = { noun: 'Hook', limit: HOOK_LIMITS.hooks, example: 'type: cron' };
    for (const section of top.items('hooks', list)) this.add(section);
  }

  private add(section: Section): void {
    const given = section.required('type', text(100, 'cron'));
    const type = HOOK_TYPES.find((known) => known === given);
    if (!type) {
      const known = HOOK_TYPES.join(', ');
      const warning = `${section.title} never runs, since Steward has no "${given}" hook. It has ${known}.`;
      if (given !== undefined) section.warn('type', warning);
      return;
    }
    const id = this.idOf(section, type);
    this.hooks.push(
      this.completed(section, type, {
        id,
        entry: this.entryOf(section),
        timeoutSeconds: section.optional('timeout', TIMEOUT) ?? DEFAULT_TIMEOUTS[type],
        priority: section.optional('priority', PRIORITY) ?? DEFAULT_PRIORITY,
        description: section.optional('description', text(3_000, 'What it does')) ?? '',
      }),
    );
    section.finish();
  }

  private completed(section: Section, type: HookType, common: Omit<Hook, 'type'>): Hook {
    switch (type) {
      case 'cron':
        return { ...common, type, schedule: scheduleOf(section) };
      case 'callable':
        this.callables.push(callableOf(section, common));
        return { ...common, type, requiresApproval: section.optional('requires_approval', FLAG) ?? false };
      case 'pre_reflection':
      case 'post_reflection': {
        const target = section.optional('target', oneOf([...REFLECTION_TARGETS, 'all'], 'deep'));
        return { ...common, type, target: target ?? 'all' };
      }
      default:
        return { ...common, type };
    }
  }

  private idOf(section: Section, type: HookType): string {
    const earlier = this.hooks.filter((hook) => hook.type === type);
    if (type !== 'callable') return earlier.length === 0 ? type : `${type}-${earlier.length + 1}`;
    const name = section.required('name', CALLABLE_NAME);
    if (name === undefined) return '';
    const isOfAnotherKind = HOOK_TYPES.some((other) => other !== type && other === name.replace(/-\d+$/, ''));
    if (isOfAnotherKind || earlier.some(({ id }) => id === name)) {
      section.fault(
        'name',
        `is called ${name}, a name that is taken.`,
        'Give each callable a name of its own.',
      );
    }
    return name;
  }

  private entryOf(section: Section): string {
    const given = section.required('entry', text(1_000, 'scripts/hook.py'));
    if (given === undefined) return '';
    const entry = posix.normalize(given.replaceAll('\\', '/'));
    const fix = "Name a .py file by its path from the plugin's folder, as in entry: scripts/hook.py";
    const runs = `runs ${clip(given, 200)}, which`;
    if (!entry.endsWith('.py')) section.fault('entry', `${runs} is not a Python script.`, fix);
    else if (!this.hasFile(entry)) section.fault('entry', `${runs} is not among the plugin's files.`, fix);
    else return entry;
    return '';
  }
}

function scheduleOf(section: Section): string {
  const given = section.required('schedule', text(200, '"0 7 * * *"'));
  if (given === undefined) return '';
  try {
    const timetable = new Timetable(given, 'UTC');
    timetable.after(SOME_INSTANT);
    return timetable.expression;
  } catch (error) {
    const fix = 'Give minute, hour, day, month and weekday in UTC, as in schedule: "0 7 * * *"';
    section.fault('schedule', `has no usable schedule. ${messageOf(error)}`, fix);
    return '';
  }
}

function callableOf(section: Section, { id, description, timeoutSeconds }: Omit<Hook, 'type'>): Callable {
  const whenToUse = section.optional('when_to_use', text(3_000, 'When the owner asks for…'));
  const parts = [description, whenToUse && `When to use it: ${whenToUse}`].filter(Boolean);
  if (parts.length === 0) {
    section.fault('description', 'does not tell a model what it does.', 'Give it a description.');
  }
  return { id, timeoutSeconds, description: parts.join('\n'), inputSchema: argumentsOf(section) };
}

function argumentsOf(section: Section): Record<string, unknown> {
  const schema = { ...NO_ARGUMENTS, ...section.optional('args_schema', ARGS_SCHEMA) };
  try {
    inputSchemaOf(undefined, inputSchema.parse(schema));
  } catch (error) {
    const cause = error instanceof z.ZodError ? describeIssues(error) : messageOf(error);
    const fix = `Write it as the JSON Schema of one object, like ${ARGS_SCHEMA.example}`;
    section.fault('args_schema', `has an args_schema that cannot be used: ${cause}`, fix);
  }
  return schema;
}
