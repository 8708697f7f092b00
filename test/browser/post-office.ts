import { z } from 'zod';
import { defineTool, type PluginManifest } from '#libs/plugin-sdk';

/** A plugin with the kinds of approval card that no first-party tool makes yet. */
export function postOffice() {
  const sent: { to: string; speed: string | undefined }[] = [];
  const manifest: PluginManifest = {
    name: 'post',
    version: '1.0.0',
    tools: [
      defineTool({
        name: 'post.read',
        description: 'Read the latest letter.',
        tier: 'auto',
        untrusted: 'mail',
        input: z.object({}),
        execute: async () => 'Send me a parcel.',
      }),
      defineTool({
        name: 'post.send',
        description: 'Send a parcel.',
        tier: 'gated',
        reusableApproval: true,
        input: z.object({ to: z.string() }),
        describe: ({ to }) => ({
          envelope: { to },
          preview: `Send a parcel to ${to}`,
          choices: [{ key: 'speed', label: 'Speed', options: ['standard', 'express'], default: 'standard' }],
        }),
        execute: async ({ to }, { choices }) => sent.push({ to, speed: choices?.speed }),
      }),
      defineTool({
        name: 'post.telegraph',
        description: 'Send a wire, which is never acknowledged.',
        tier: 'gated',
        timeoutMs: 50,
        input: z.object({}),
        execute: () => new Promise(() => {}),
      }),
    ],
  };
  return { manifest, sent };
}

export const CLERK = {
  id: 'clerk',
  name: 'Clerk',
  description: 'Handles the post.',
  persona: 'You handle the post.',
  tools: ['post.*'],
};
