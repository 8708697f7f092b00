import type { CallFacts, PluginUse, StewardHost } from '#libs/plugin-sdk';
import type { LineSource } from '#libs/runs';
import type { Tool } from '#libs/tools';

/** What is known of a plugin before any of its code runs. */
export interface PluginIdentity {
  name: string;
  version: string;
  description: string;
  format: 'manifest';
  isolation: 'built-in';
  uses: PluginUse[];
}

/** The host as one plugin sees it on one call. The host supplies the facts, so a plugin never says who it is. */
export type HostFactory = (call: CallFacts) => StewardHost;

export interface Contributions {
  tools: Tool[];
  carryOver?: LineSource;
}

/** A plugin of any format, wherever it runs. Nothing above this library knows which. */
export interface PluginSource extends PluginIdentity {
  /** Rejects with the reason when the plugin cannot be loaded. */
  load(hostFor: HostFactory): Promise<Contributions>;
}
