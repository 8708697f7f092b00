import * as z from 'zod';
import type {
  ChannelsArea,
  NetworkArea,
  PluginChannel,
  SecretDestination,
  ToolContext,
  ToolsArea,
} from '#libs/plugin-sdk';
import {
  destinationDescriptor,
  MAX_DESTINATIONS,
  MAX_HOSTS,
  networkUse,
  type PluginDescriptor,
} from './descriptor.js';
import { GuestTool, method } from './guest-tool.js';
import { parseOrThrow } from './issues.js';
import { destinationCode } from './read-manifest.js';
import { MAX_TOOLS, namingFault, toolDescriptor } from './tool-descriptor.js';
import { channelDescriptor } from './work-descriptors.js';

const MAX_CHANNELS = 10;

/** The last label starts with a letter, which keeps addresses out. */
const HOST_NAME = /^(\*\.)?([a-z0-9][a-z0-9-]*\.)+[a-z][a-z0-9-]*$/;

export const declaredHost = networkUse.refine(
  ({ host }) => HOST_NAME.test(host),
  'a host is a name or *.name, and never a URL, a port or an address',
);

const channelCode = z.object({ describe: method, deliver: method });

const additions = z.object({
  tools: z.array(toolDescriptor),
  network: z.array(declaredHost),
  destinations: z.array(destinationDescriptor),
  channels: z.array(channelDescriptor),
});

/** All that a plugin has added to its manifest while running. It travels whole, so the two sides cannot drift. */
export type Additions = z.infer<typeof additions>;

export const NO_ADDITIONS: Additions = { tools: [], network: [], destinations: [], channels: [] };

/** Undefined unless they are additions that this plugin may make. */
export function parseAdditions(plugin: PluginDescriptor, given: unknown): Additions | undefined {
  const { data } = additions.safeParse(given);
  return data && !faultOfWhole(plugin, data) ? data : undefined;
}

function faultOfWhole(
  plugin: PluginDescriptor,
  { tools, network, destinations, channels }: Additions,
): string | undefined {
  if (plugin.toolset) return 'This plugin can add nothing while it runs';
  if (tools.length > MAX_TOOLS) return `A plugin can add at most ${MAX_TOOLS} tools`;
  if (network.length > MAX_HOSTS) return `A plugin can add at most ${MAX_HOSTS} hosts`;
  if (destinations.length > MAX_DESTINATIONS)
    return `A plugin can add at most ${MAX_DESTINATIONS} destinations`;
  if (channels.length > MAX_CHANNELS) return `A plugin can add at most ${MAX_CHANNELS} channels`;
  if (channels.length > 0 && !plugin.uses.includes('owner:channel'))
    return 'A channel needs owner:channel in uses';
  const names = [...plugin.tools, ...tools].map(({ name }) => name);
  const kinds = destinations.map(({ kind }) => kind);
  const channelKinds = channels.map(({ kind }) => kind);
  return [names, kinds, channelKinds].map((family) => namingFault(plugin.name, family)).find(Boolean);
}

interface Added {
  tools: GuestTool<ToolContext>[];
  network: Additions['network'];
  destinations: SecretDestination[];
  channels: PluginChannel[];
}

/** The members of the host that hand it code, or must answer at once. They live beside the plugin. */
export class Registrar {
  added: Added = { tools: [], network: [], destinations: [], channels: [] };

  readonly tools: ToolsArea = {
    register: (definitions) => {
      const tools = definitions.map((definition) => new GuestTool(definition));
      this.change({ tools: [...this.added.tools, ...tools] });
    },
    unregister: (names) => {
      const registered = new Set(this.tools.registered());
      const stranger = names.find((name) => !registered.has(name));
      if (stranger !== undefined) throw new Error(`${stranger} was not added by tools.register.`);
      this.change({ tools: this.added.tools.filter(({ descriptor }) => !names.includes(descriptor.name)) });
    },
    registered: () => this.added.tools.map(({ descriptor }) => descriptor.name),
  };

  readonly network: NetworkArea = {
    declare: (uses) => {
      const given = parseOrThrow('The declaration', z.array(declaredHost), uses);
      const byHost = new Map([...this.added.network, ...given].map((use) => [use.host, use]));
      for (const { host } of this.plugin.network) byHost.delete(host);
      this.change({ network: [...byHost.values()] });
    },
    undeclare: (hosts) => {
      const gone = new Set(hosts.map((host) => host.toLowerCase()));
      this.change({ network: this.added.network.filter(({ host }) => !gone.has(host)) });
    },
    declared: () => [
      ...this.plugin.network.map((use) => ({ ...use, runtime: false })),
      ...this.added.network.map((use) => ({ ...use, runtime: true })),
    ],
  };

  readonly channels: ChannelsArea = {
    register: (channel) => {
      parseOrThrow('The channel', channelCode.and(channelDescriptor), channel);
      this.change({
        channels: [...this.added.channels.filter(({ kind }) => kind !== channel.kind), channel],
      });
      return () => this.change({ channels: this.added.channels.filter((other) => other !== channel) });
    },
  };

  constructor(
    private readonly plugin: PluginDescriptor,
    private readonly onChange: (additions: Additions) => void,
  ) {}

  registerDestination(destination: SecretDestination): void {
    parseOrThrow('The destination', destinationCode.and(destinationDescriptor), destination);
    const others = this.added.destinations.filter(({ kind }) => kind !== destination.kind);
    this.change({ destinations: [...others, destination] });
  }

  /** Nothing changes unless the whole result is valid. */
  private change(change: Partial<Added>): void {
    const added = { ...this.added, ...change };
    const outline = {
      tools: added.tools.map(({ descriptor }) => descriptor),
      network: added.network,
      destinations: added.destinations.map(({ kind, maxRule }) => ({ kind, maxRule })),
      channels: added.channels.map((channel) => channelDescriptor.parse(channel)),
    };
    const fault = faultOfWhole(this.plugin, outline);
    if (fault) throw new Error(`${fault}.`);
    this.onChange(outline);
    this.added = added;
  }
}
