import { describeIssues, messageOf } from '#libs/kernel';
import type { CallFacts, PluginManifest, ToolContext } from '#libs/plugin-sdk';
import { localTool } from '#libs/tools';
import { manifestSchema } from './manifest-schema.js';
import type { Contributions, HostFactory, PluginSource } from './plugin-source.js';

/** A manifest whose code runs in the host, as that of the plugins that ship with Steward does. */
export function inProcessPlugin(manifest: PluginManifest): PluginSource {
  const { data, error } = manifestSchema.safeParse(manifest);
  return {
    name: String(manifest.name),
    version: String(manifest.version),
    description: data?.description ?? '',
    format: 'manifest',
    isolation: 'built-in',
    uses: data?.uses ?? [],
    load: async (hostFor) => {
      if (error) throw new Error(`Its manifest is not valid. ${describeIssues(error)}.`);
      return contributionsOf(manifest, hostFor);
    },
  };
}

async function contributionsOf(manifest: PluginManifest, hostFor: HostFactory): Promise<Contributions> {
  const contextFor = (call: CallFacts): ToolContext => ({ ...call, steward: hostFor(call) });
  const tools = manifest.tools.map((definition) =>
    localTool(manifest, definition, contextFor).catch((error: unknown) => {
      throw new Error(`The tool ${definition.name} is not valid. ${messageOf(error)}`);
    }),
  );
  const { carryOver } = manifest;
  return {
    tools: await Promise.all(tools),
    carryOver: carryOver && ((request, call) => carryOver.lines(request, contextFor(call))),
  };
}
