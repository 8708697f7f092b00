import type { output, ZodType } from 'zod';
import type { Collection, CollectionReader } from '#libs/collections';
import type { PluginConfig, RegisteredConfig } from './config.js';
import type { ToolErrors } from './failure.js';
import type { WorkUnitReader } from './work-units.js';

type SettingsOf<Schema> = Schema extends ZodType ? output<Schema> : undefined;

/** The facts of the run that makes a call. */
export interface ToolTurnScope {
  /** The acting agent. */
  agentUsername: string;
  /** The conversation in which it acts. */
  channelId: string;
  turnId: string;
  /** The message that started the run, if one did. */
  triggeringPostId: string | null;
  /** The work unit whose assignment started the run, if one did. */
  workUnit: { reference: string; creatorUsername: string } | null;
  /** Whether the agent holds a tool, named as `plugin.tool` or `plugin::tool`. */
  isGranted(ref: string): boolean;
}

/** What `approval` is handed. It can read, and change nothing. */
export interface ApprovalContext<Config extends PluginConfig = RegisteredConfig> {
  /** The acting agent's settings, as the schema makes them. */
  settings: SettingsOf<Config['settings']>;
  /** The reads of each collection. */
  storage: { [Name in keyof Config['storage']]: CollectionReader<Config['storage'][Name]> };
}

/** What `execute` is handed. */
export interface ToolContext<Config extends PluginConfig = RegisteredConfig> {
  /** The acting agent's settings, as the schema makes them. */
  settings: SettingsOf<Config['settings']>;
  /** The plugin's collections, which all agents share. */
  storage: { [Name in keyof Config['storage']]: Collection<Config['storage'][Name]> };
  err: ToolErrors;
  turn: ToolTurnScope;
  workUnits: WorkUnitReader;
}
