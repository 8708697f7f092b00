import { once } from 'node:events';
import { beforeEach } from '@jest/globals';
import { z } from 'zod';
import type { PluginManifest, ToolContext, ToolDefinition } from '#libs/plugin-sdk';

/** A plugin made of the given tools, which counts every call that reaches one. */
export function lab(
  tools: Record<string, Partial<ToolDefinition<Record<string, unknown>>>>,
  more: Partial<PluginManifest> = {},
) {
  const ran: { tool: string; input: unknown; ctx: ToolContext }[] = [];
  beforeEach(() => void ran.splice(0));
  const manifest: PluginManifest = {
    name: 'lab',
    version: '1.0.0',
    tools: Object.entries(tools).map(([tool, definition]) => ({
      name: `lab.${tool}`,
      description: `The ${tool} tool.`,
      tier: 'auto',
      ...(definition.inputSchema ? {} : { input: z.looseObject({}) }),
      ...definition,
      execute: async (input: Record<string, unknown>, ctx: ToolContext) => {
        ran.push({ tool, input, ctx });
        return definition.execute ? definition.execute(input, ctx) : `${tool} done`;
      },
    })),
    ...more,
  };
  return { manifest, ran, names: () => ran.map(({ tool }) => tool) };
}

export async function untilAborted(_input: unknown, { signal }: ToolContext): Promise<never> {
  await once(signal!, 'abort');
  throw signal!.reason;
}

export function throwing(message: string) {
  return (): Promise<never> => Promise.reject(new Error(message));
}
