import { expect, it } from '@jest/globals';
import { z } from 'zod';
import { defineConfig, type WorkUnitView } from './index.js';
import { createTestContext, PluginToolFailureError } from './testing.js';

const config = defineConfig({
  settings: z.strictObject({ shelves: z.int().default(3) }),
  storage: { books: z.object({ title: z.string() }) },
});

it('passes settings through the schema, and has none where the config has none', () => {
  expect(createTestContext(config).settings).toEqual({ shelves: 3 });
  expect(() => createTestContext(config, { settings: { shelves: 0.5 } })).toThrow(/shelves/);
  expect(createTestContext(defineConfig({}))).not.toHaveProperty('settings');
});

it('gives each context storage of its own, and a turn over the default one', async () => {
  await createTestContext(config).storage.books.create({ title: 'Maps' });
  const { storage, turn } = createTestContext(config, { turn: { agentUsername: 'cook' } });
  expect(await storage.books.findMany()).toEqual([]);
  expect(turn).toMatchObject({ agentUsername: 'cook', channelId: 'test-channel', workUnit: null });
});

it('finds a work unit by a start that only it has', async () => {
  const units = ['ab12cd34', 'ab99zz00'].map((reference) => ({ reference }) as WorkUnitView);
  const { workUnits } = createTestContext(config, { workUnits: units });
  const found = await Promise.all(['ab1', 'ab', 'zz'].map((start) => workUnits.find(start)));
  expect(found).toEqual([units[0], null, null]);
  expect(await createTestContext(config, { workUnits: units.slice(1) }).workUnits.find('')).toBeNull();
});

it('throws failures that say their kind', () => {
  const { err } = createTestContext(config);
  expect(() => err.invalidArguments('No such book.')).toThrow(PluginToolFailureError);
  expect(() => err.unresolved('Perhaps sent.')).toThrow(
    expect.objectContaining({ failure: { kind: 'unresolved', message: 'Perhaps sent.' } }),
  );
});
