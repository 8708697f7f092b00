import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { z } from 'zod';
import type { PluginManifest, ToolContext } from '#libs/plugin-sdk';
import { chatSuite } from '../../harness/chat-suite.js';
import { startTestServer } from '../../harness/index.js';
import { says } from '../../harness/model.js';
import { ownerOf } from '../../harness/owner.js';

const look = async (_input: unknown, { steward }: ToolContext) => ({
  version: steward.version,
  plugin: steward.plugin,
  hasMemory: steward.memory !== undefined,
  dir: steward.dir.path,
  overview: steward.owner.agentForRole('overview'),
  hasNobody: steward.owner.hasAgent('nobody'),
  today: steward.clock.today(),
});

function plugin(name: string, tool: object = {}, more: object = {}): PluginManifest {
  const tools = [
    {
      name: `${name}.look`,
      description: 'Looks.',
      tier: 'auto' as const,
      input: z.object({}),
      execute: look,
      ...tool,
    },
  ];
  return { name, version: '1.0.0', tools, ...more };
}

const FAULTY: [PluginManifest, string][] = [
  [plugin('squatter', { name: 'plain.steal' }), 'must be named squatter.<what>'],
  [plugin('platform'), 'is taken'],
  [plugin('twofold', { inputSchema: { type: 'object' } }), 'exactly one of input and inputSchema'],
  [plugin('scalar', { input: z.string() }), 'must be one object'],
  [
    plugin('remote', { input: undefined, inputSchema: { type: 'object', $ref: 'https://example.test/s' } }),
    'resolve reference',
  ],
  [plugin('ruled', { tier: 'draft', tierFor: look }), 'Remove its tierFor'],
  [plugin('greedy', {}, { uses: ['everything'] }), 'uses.0'],
  [plugin('tierless', { tier: 'sometimes' }), 'tierless.look is not valid. tier'],
];

const suite = chatSuite([
  plugin('plain'),
  plugin('mindful', {}, { uses: ['memory'] }),
  ...FAULTY.map(([manifest]) => manifest),
]);
const { owner } = suite;

it.each(FAULTY.map(([{ name }, problem]) => [name, problem]))(
  'refuses the plugin %s alone, with the reason',
  async (name, problem) => {
    const plugins = await owner.get('/api/plugins');
    expect(plugins).toContainEqual(
      expect.objectContaining({ name, state: 'failed', problem: expect.stringContaining(problem) }),
    );
    expect(plugins).toContainEqual(
      expect.objectContaining({ name: 'plain', state: 'ok', isolation: 'built-in', tools: ['plain.look'] }),
    );
    expect(await owner.call(`${name}.look`)).toMatchObject({ reason: 'unknown-tool' });
  },
);

it('gives a plugin its own view of the host, and only the areas that it declared', async () => {
  const dir = join(suite.server.home, 'plugin-data/plain');
  const today = expect.stringMatching(/^\d{4}-\d\d-\d\d$/);
  const seen = {
    version: '1.27',
    plugin: 'plain',
    hasMemory: false,
    dir,
    overview: 'assistant',
    hasNobody: false,
    today,
  };
  expect((await owner.call('plain.look')).output).toEqual(seen);
  expect(existsSync(dir)).toBe(true);
  expect((await owner.call('mindful.look')).output).toMatchObject({ plugin: 'mindful', hasMemory: true });
});

it('invariant 8: boots and answers with no plugin at all', async () => {
  const bare = await startTestServer({ plugins: [], env: suite.model.env });
  await bare.api.get('/api/plugins').expect([]);
  suite.model.script(says('Here.'));
  expect(await ownerOf(() => bare).ask('Hi.')).toMatchObject({ status: 'done', text: 'Here.' });
});
