import { expect, it } from '@jest/globals';
import { z } from 'zod';
import { defineQuery, type PluginManifest } from '#libs/plugin-sdk';
import { startTestHost } from '../../../apps/server/src/testing/index.js';

const steps: string[] = [];

const shed: PluginManifest = {
  name: 'shed',
  version: '1.0.0',
  uses: ['schedule', 'owner:notify'],
  tools: [],
  queries: [
    defineQuery({
      name: 'shelf',
      params: z.object({ row: z.coerce.number() }),
      produce: async ({ row }) => [row],
    }),
  ],
  home: [
    { id: 'door', title: 'Door', placement: 'glance', produce: async () => ({ icon: 'key', text: 'Open' }) },
  ],
  widgets: [
    {
      id: 'shed.size',
      title: 'Size',
      sizes: ['small'],
      produce: async (_ctx, { size }) => ({ kind: 'text', text: size }),
    },
  ],
  sentinels: [
    {
      id: 'shed.door',
      description: 'Looks at the door.',
      every: 1,
      run: async () => [
        { key: 'open', severity: 'info', title: 'Open', detail: 'Ask why.', ownerLine: 'It is open.' },
      ],
    },
  ],
  sources: [
    {
      id: 'shed.post',
      description: 'Fetches the post.',
      every: 1,
      async poll({ steward }) {
        steps.push('polled');
        await steward.schedule!.enqueueRun({
          agentId: 'assistant',
          prompt: 'Read the letter.',
          dedupKey: 'letter',
        });
        await steward.owner.notify!({ urgency: 'today', title: 'Post', text: 'One letter.' });
      },
      watch() {
        steps.push('watching');
        return { stop: () => void steps.push('stopped') };
      },
    },
  ],
  metrics: [
    {
      id: 'shed.pots',
      description: 'Counts the pots.',
      unit: 'count',
      direction: 'up',
      params: z.object({ shelves: z.number().default(2) }),
      measure: async (params) => ({ value: (params as { shelves: number }).shelves * 6, asOf: new Date(0) }),
    },
  ],
};

it("lets an author's test run a sentinel, a source, a metric and the reads behind screens", async () => {
  await using host = await startTestHost(shed);
  expect(await host.runWatcher('shed.door')).toEqual({ ok: true });
  expect(await host.findings()).toEqual([
    { key: 'open', severity: 'info', title: 'Open', line: 'It is open.' },
  ]);

  await host.runWatcher('shed.post');
  await host.watch('shed.post').stop();
  expect(await host.startedRuns()).toEqual([
    { agentId: 'assistant', prompt: expect.stringMatching(/^Read the letter\./) },
  ]);
  expect(await host.messages()).toEqual([{ title: 'Post', text: 'One letter.' }]);

  expect(await host.measure('shed.pots')).toMatchObject({ value: 12 });
  await expect(host.measure('shed.pots', { rows: 1 })).rejects.toThrow('rows');
  expect(await host.query('shelf', { row: '2' })).toEqual([2]);
  expect(await host.home('door')).toMatchObject({ text: 'Open' });
  expect(await host.widget('shed.size', { size: 'small', settings: {} })).toMatchObject({ text: 'small' });
  expect(steps).toEqual(['polled', 'watching', 'stopped']);
});
