import type { Isolation, PluginDescriptor, PluginSource } from '#libs/plugin-runtime';
import type { NetworkUse } from '#libs/plugin-sdk';
import type { HostedPlugin } from './hosted-plugin.js';

export interface PluginStatus extends Pick<PluginDescriptor, 'name' | 'version' | 'description'> {
  format: PluginSource['format'];
  isolation: Isolation;
  /** `needs` means that it waits for a plugin that it requires, or for Python or bubblewrap. */
  state: 'ok' | 'failed' | 'disabled' | 'needs';
  problem: string | null;
  /** Why its process was last stopped, since this server started. */
  lastFault: string | null;
  /** The ones that can be called now. */
  tools: string[];
  hosts: (NetworkUse & { runtime: boolean })[];
  descriptor: PluginDescriptor;
}

export function statusOf(plugin: HostedPlugin): PluginStatus {
  const { descriptor, additions, source, isolation, problem, lastFault } = plugin;
  const { name, version, description } = descriptor;
  const tools = plugin.isServing ? [...descriptor.tools, ...additions.tools] : [];
  return {
    name,
    version,
    description,
    format: source.format,
    isolation,
    state: stateOf(plugin),
    problem,
    lastFault,
    tools: tools.map((tool) => tool.name),
    hosts: [
      ...descriptor.network.map((use) => ({ ...use, runtime: false })),
      ...additions.network.map((use) => ({ ...use, runtime: true })),
    ],
    descriptor,
  };
}

function stateOf({ source, connection, isServing }: HostedPlugin): PluginStatus['state'] {
  if (!source.isEnabled) return 'disabled';
  if (!connection) return 'failed';
  return isServing ? 'ok' : 'needs';
}
