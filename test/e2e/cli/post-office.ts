import { z } from 'zod';
import { defineTool, type PluginManifest } from '#libs/plugin-sdk';

const send = defineTool({
  name: 'post.send',
  description: 'Sends a parcel.',
  tier: 'gated',
  reusableApproval: true,
  input: z.object({ to: z.string() }),
  describe: ({ to }) => ({
    envelope: { to },
    preview: `Send a parcel to ${to}`,
    choices: [{ key: 'speed', label: 'Speed', options: ['slow', 'fast'], default: 'slow' }],
  }),
  execute: async ({ to }, { choices }) => `${choices?.speed} parcel to ${to}`,
});

const wire = defineTool({
  name: 'post.wire',
  description: 'Sends a telegram, and never hears back.',
  tier: 'gated',
  timeoutMs: 50,
  input: z.object({}),
  execute: () => new Promise(() => undefined),
});

const stamp = defineTool({
  name: 'post.stamp',
  description: 'Prices a letter.',
  tier: 'auto',
  input: z.object({ grams: z.number() }),
  execute: async ({ grams }) => ({ cents: grams * 4 }),
});

/** A plugin with a choice to make and an effect that overruns, which no first-party plugin offers on demand. */
export const postOffice: PluginManifest = { name: 'post', version: '1.0.0', tools: [send, stamp, wire] };
