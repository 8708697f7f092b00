import * as z from 'zod';
import type { NetworkArea, SecretDestination, ToolContext, ToolsArea } from '#libs/plugin-sdk';
import {
  destinationDescriptor,
  MAX_DESTINATIONS,
  MAX_HOSTS,
  networkUse,
  type PluginDescriptor,
} from './descriptor.js';
import { GuestTool } from './guest-tool.js';
import { parseOrThrow } from './issues.js';
import { destinationCode } from './read-manifest.js';
import { MAX_TOOLS, namingFault, toolDescriptor } from './tool-descriptor.js';

/** The last label starts with a letter, which keeps addresses out. */
const HOST_NAME = /^(\*\.)?([a-z0-9][a-z0-9-]*\.)+[a-z][a-z0-9-]*$/;

const declaredHost = networkUse.refine(
  ({ host }) => HOST_NAME.test(host),
  'a host is a name or *.name, and never a URL, a port or an address',
);

const additions = z.object({
  tools: z.array(toolDescriptor).max(MAX_TOOLS),
  network: z.array(declaredHost).max(MAX_HOSTS),
  destinations: z.array(destinationDescriptor).max(MAX_DESTINATIONS),
});

/** All that a plugin has added to its manifest while running. It travels whole, so the two sides cannot drift. */
export type Additions = z.infer<typeof additions>;

export function additionsSchema(plugin: PluginDescriptor): z.ZodType<Additions> {
  return additions.superRefine(({ tools, destinations }, context) => {
    const names = [...plugin.tools, ...tools].map(({ name }) => name);
    const kinds = destinations.map(({ kind }) => kind);
    const message = namingFault(plugin.name, names) ?? namingFault(plugin.name, kinds);
    if (message) context.addIssue({ code: 'custom', message });
  });
}

interface Added {
  tools: GuestTool<ToolContext>[];
  network: Additions['network'];
  destinations: SecretDestination[];
}

/** The members of the host that hand it code, or must answer at once. They live beside the plugin. */
export class Registrar {
  added: Added = { tools: [], network: [], destinations: [] };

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

  constructor(
    private readonly plugin: PluginDescriptor,
    private readonly onChange: (additions: Additions) => void,
  ) {}

  registerDestination(destination: SecretDestination): void {
    parseOrThrow('The destination', destinationCode, destination);
    const others = this.added.destinations.filter(({ kind }) => kind !== destination.kind);
    this.change({ destinations: [...others, destination] });
  }

  /** Nothing changes unless the whole result is valid. */
  private change(change: Partial<Added>): void {
    const added = { ...this.added, ...change };
    const outline = { ...added, tools: added.tools.map(({ descriptor }) => descriptor) };
    this.onChange(parseOrThrow('The addition', additionsSchema(this.plugin), outline));
    this.added = added;
  }
}
