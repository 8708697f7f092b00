import type { input, ZodType } from 'zod';
import { checked, collectionOf, MemoryBackend } from '#libs/collections';
import type { PluginConfig } from './config.js';
import type { ToolContext, ToolTurnScope } from './context.js';
import { toolErrors } from './failure.js';
import type { WorkUnitReader, WorkUnitView } from './work-units.js';

export { PluginToolFailureError } from './failure.js';

type SettingsInput<Schema> = Schema extends ZodType ? input<Schema> : never;

/** What a test may choose about its context. */
export interface TestContextOptions<Config extends PluginConfig = PluginConfig> {
  /** As the owner would set them. They pass through the schema, so its defaults apply. */
  settings?: SettingsInput<Config['settings']>;
  /** Replaces facts of the default turn, in which the agent `tester` holds every tool. */
  turn?: Partial<ToolTurnScope>;
  /** The units that `workUnits.find` can reach. */
  workUnits?: readonly WorkUnitView[];
}

const TURN: ToolTurnScope = {
  agentUsername: 'tester',
  channelId: 'test-channel',
  turnId: 'test-turn',
  triggeringPostId: null,
  workUnit: null,
  isGranted: () => true,
};

/** A context for `execute` and `approval`, with empty storage in memory that answers as Postgres does. */
export function createTestContext<Config extends PluginConfig>(
  config: Config,
  { settings, turn, workUnits = [] }: TestContextOptions<Config> = {},
): ToolContext<Config> {
  const backend = checked(new MemoryBackend(() => new Date()));
  const collections = Object.entries(config.storage).map(([name, schema]) => [
    name,
    collectionOf(name, schema, backend),
  ]);
  const context = {
    ...(config.settings && { settings: config.settings.parse(settings ?? {}) }),
    storage: Object.fromEntries(collections),
    err: toolErrors,
    turn: { ...TURN, ...turn },
    workUnits: readerOf(workUnits),
  };
  return context as ToolContext<Config>;
}

function readerOf(units: readonly WorkUnitView[]): WorkUnitReader {
  return {
    async find(start) {
      const [unit, other] = units.filter(({ reference }) => start !== '' && reference.startsWith(start));
      return unit && !other ? unit : null;
    },
  };
}
