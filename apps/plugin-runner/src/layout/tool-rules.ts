import * as z from 'zod';
import type { PluginTool } from '#libs/layout-sdk';
import { inputSchema, jsonSchemaOf, MAX_DESCRIPTION_LENGTH, MAX_TIMEOUT_MS } from '#libs/plugin-guest';
import { type Flaw, isObject, unknownKeys } from './flaws.js';

interface Rule {
  schema: z.ZodType;
  /** Completes "Make it". */
  wanted: string;
}

const callback = z.custom((value) => typeof value === 'function');
const flag: Rule = { schema: z.boolean().optional(), wanted: 'true or false' };

const RULES: Record<keyof PluginTool, Rule> = {
  description: {
    schema: z.string().trim().min(1).max(MAX_DESCRIPTION_LENGTH),
    wanted: `text of 1 to ${MAX_DESCRIPTION_LENGTH} characters, which tells the model when to use the tool`,
  },
  parameters: { schema: z.instanceof(z.ZodType), wanted: 'a zod schema, such as z.object({})' },
  approval: {
    schema: callback.nullable(),
    wanted: 'a function, so that the owner approves each call, or null, so that calls run at once',
  },
  execute: { schema: callback, wanted: 'a function' },
  retryable: flag,
  timeoutMs: {
    schema: z.int().positive().max(MAX_TIMEOUT_MS).optional(),
    wanted: `a whole number from 1 to ${MAX_TIMEOUT_MS}`,
  },
  concurrent: flag,
  supersedable: flag,
  traceDetail: { schema: callback.optional(), wanted: 'a function' },
};

/** What is wrong with the default export of a file in `src/tools`. */
export function toolFlaws(tool: unknown): Flaw[] {
  if (!isObject(tool)) {
    const fix = 'Write: export default defineTool({ … }); or move a helper out of src/tools.';
    return [{ problem: 'Its default export is not a tool.', fix }];
  }
  const broken = Object.entries(RULES).filter(([key, { schema }]) => !schema.safeParse(tool[key]).success);
  return [
    ...broken.map(([key, { wanted }]) => ({
      problem: tool[key] === undefined ? `It has no ${key}.` : `Its ${key} is not valid.`,
      fix: `Make ${key} ${wanted}.`,
    })),
    ...unknownKeys(tool, Object.keys(RULES)),
    ...(tool.parameters instanceof z.ZodType ? parameterFlaws(tool.parameters) : []),
  ];
}

function parameterFlaws(parameters: z.ZodType): Flaw[] {
  const issues = inputSchema.safeParse(jsonSchemaOf(parameters)).error?.issues ?? [];
  return issues.map(({ message }) => ({
    problem: `A model cannot be given its parameters: their schema ${message}.`,
    fix: 'Make parameters one z.object({ … }), with any union inside a field.',
  }));
}
