import { defineTool, type MemoryArea, type PluginManifest, type ToolContext } from 'steward-host/plugin';
import { z } from 'zod';

const scope = z.enum(['private', 'shared']).optional().describe('shared: every agent can read it');

function memoryOf({ steward }: ToolContext): MemoryArea {
  if (!steward.memory) throw new Error('This host has no memory area.');
  return steward.memory;
}

const note = defineTool({
  name: 'memory.note',
  description: 'Save one lasting fact, worded so that it makes sense alone.',
  tier: 'auto',
  input: z.object({ text: z.string(), scope }),
  execute: (input, ctx) => memoryOf(ctx).note(input.text, { scope: input.scope }),
});

const recall = defineTool({
  name: 'memory.recall',
  description: 'Search saved notes by keywords, best first. An empty query gives the latest.',
  tier: 'auto',
  input: z.object({ query: z.string(), limit: z.int().min(1).max(50).optional() }),
  execute: async ({ query, limit }, ctx) => ({ notes: await memoryOf(ctx).recall(query, { limit }) }),
});

const forget = defineTool({
  name: 'memory.forget',
  description: 'Delete a note by its id.',
  tier: 'auto',
  input: z.object({ id: z.string() }),
  async execute({ id }, ctx) {
    if (await memoryOf(ctx).forget(id)) return { forgotten: id };
    throw new Error('You have no note with that id. Recall it first to get its id.');
  },
});

const rememberPreference = defineTool({
  name: 'memory.remember_preference',
  description: "Save how the owner likes something done. Replaces the key's old value.",
  tier: 'auto',
  input: z.object({ key: z.string(), value: z.string(), scope }),
  async execute(input, ctx) {
    await memoryOf(ctx).setPreference(input.key, input.value, { scope: input.scope });
    return { saved: input.key };
  },
});

const getPreferences = defineTool({
  name: 'memory.get_preferences',
  description: "List the owner's saved preferences.",
  tier: 'auto',
  input: z.object({}),
  execute: async (_input, ctx) => ({ preferences: await memoryOf(ctx).preferences() }),
});

export const manifest: PluginManifest = {
  name: 'memory',
  version: '1.0.0',
  description: 'Notes and preferences that last from one conversation to the next.',
  uses: ['memory'],
  tools: [note, recall, forget, rememberPreference, getPreferences],
};
