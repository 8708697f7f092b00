import { defineTool, type PluginManifest } from 'steward-host/plugin';
import { z } from 'zod';
import { cleanEnvironment } from './environment.js';
import { MAX_PATH_LENGTH } from './paths.js';
import { planOf, previewOf } from './plan.js';
import { runCommand } from './run-command.js';
import { shareFile } from './share-file.js';

const MAX_COMMAND_LENGTH = 32_000;
const MAX_TIMEOUT_SECONDS = 600;

/** Leaves room to end a command that ran out of time, so that its outcome is known. */
const CLEAN_UP_MS = 15_000;

const exec = defineTool({
  name: 'host.exec',
  description:
    "Run a bash command on the owner's machine, once they approve it. It gets no input, and whatever it leaves running is ended.",
  tier: 'gated',
  reusableApproval: true,
  sequential: true,
  timeoutMs: MAX_TIMEOUT_SECONDS * 1000 + CLEAN_UP_MS,
  input: z.object({
    command: z.string().max(MAX_COMMAND_LENGTH),
    cwd: z.string().max(MAX_PATH_LENGTH).optional().describe('Default: your work folder'),
    timeoutSeconds: z.int().min(1).max(MAX_TIMEOUT_SECONDS).optional().describe('Default: 60'),
  }),

  async describe(input, { steward }) {
    const plan = await planOf(input, steward.dir.path);
    return { envelope: plan, preview: previewOf(plan) };
  },

  async execute(input, { steward, signal }) {
    return runCommand(await planOf(input, steward.dir.path), {
      environment: cleanEnvironment(steward.owner.timezone),
      scrub: (text) => steward.scrub(text),
      signal,
    });
  },
});

export const manifest: PluginManifest = {
  name: 'host',
  version: '1.0.0',
  description: 'Runs shell commands on this machine and hands you its files, with your approval.',
  uses: ['files'],
  tools: [exec, shareFile],
  views: [
    {
      tool: exec.name,
      renderer: 'terminal',
      title: 'Command',
      map: {
        output: 'stdout',
        exitCode: 'exitCode',
        metadata: [
          { label: 'Ended by', value: { path: 'signal' } },
          { label: 'Timed out', value: { path: 'timedOut' } },
          { label: 'Standard error', value: { path: 'stderr' } },
        ],
      },
    },
  ],
};
