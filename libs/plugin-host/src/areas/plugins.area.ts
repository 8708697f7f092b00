import { Injectable } from '@nestjs/common';
import { satisfies } from 'semver';
import { clip, type HostCall, messageOf, withDeadline } from '#libs/kernel';
import type { PluginDescriptor } from '#libs/plugin-runtime';
import { type MissionContext, PluginCallRefusal, type PluginsArea } from '#libs/plugin-sdk';
import type { HostedPlugin } from '../hosted-plugin.js';
import { PluginDirectory } from '../plugin-directory.service.js';

const EXPORT_LIMIT_MS = 5_000;
const MAX_EXPORT_DEPTH = 8;

type Caller = Pick<PluginDescriptor, 'name' | 'requires' | 'optional'>;

/** The one road from a plugin to another: a named, read-only export. */
@Injectable()
export class PluginsAreaProvider {
  constructor(private readonly directory: PluginDirectory) {}

  viewFor(caller: Caller, { exportDepth = 0 }: HostCall): PluginsArea | undefined {
    if (rangesOf(caller).size === 0) return undefined;
    return {
      has: (name) => this.availableTo(caller).includes(name),
      call: async <Result>(name: string, exported: string, args: unknown = {}) => {
        const found = this.find(caller, name);
        if (typeof found === 'string') throw new PluginCallRefusal(found);
        return (await callExport(found, exported, args, exportDepth + 1)) as Result;
      },
    };
  }

  /** A mission may read its own plugin's exports too. */
  async contextFor(
    caller: HostedPlugin,
    { plugin, export: name, args = {} }: MissionContext,
  ): Promise<unknown> {
    const found = plugin === caller.descriptor.name ? caller : this.find(caller.descriptor, plugin);
    if (typeof found === 'string') throw new PluginCallRefusal(found);
    return callExport(found, name, args, 1);
  }

  availableTo(caller: Caller): string[] {
    return [...rangesOf(caller).keys()].filter((name) => typeof this.find(caller, name) !== 'string');
  }

  /** The plugin, or why the caller cannot have it. */
  private find(caller: Caller, name: string): HostedPlugin | string {
    const range = rangesOf(caller).get(name);
    if (range === undefined) return `${caller.name} does not name ${nameOf(name)} in requires or optional.`;
    const plugin = this.directory.get(name);
    if (!plugin?.isServing) return `${name} is not loaded.`;
    return isInRange(plugin, range)
      ? plugin
      : `${name} is at ${plugin.descriptor.version}, outside ${range}.`;
  }
}

/** One that ships with Steward satisfies any range. */
export function isInRange({ source, descriptor }: HostedPlugin, range: string): boolean {
  return source.origin === 'built-in' || satisfies(descriptor.version, range);
}

function rangesOf({ requires, optional }: Caller): Map<string, string> {
  return new Map(Object.entries({ ...requires, ...optional }));
}

/** It gets nothing of the call that led to it: not its agent, and not its signal, for ignoring which it would be stopped. */
async function callExport(
  plugin: HostedPlugin,
  name: string,
  args: unknown,
  exportDepth: number,
): Promise<unknown> {
  const owner = plugin.descriptor.name;
  if (!plugin.descriptor.exports.includes(name))
    throw new PluginCallRefusal(`${owner} has no export ${nameOf(name)}.`);
  if (exportDepth > MAX_EXPORT_DEPTH) {
    throw new PluginCallRefusal(`Exports may call one another only ${MAX_EXPORT_DEPTH} deep.`);
  }
  try {
    const produce = (signal: AbortSignal): Promise<unknown> =>
      plugin.invoke('export', [name, args], { isReadOnly: true, exportDepth, signal });
    return await withDeadline(EXPORT_LIMIT_MS, produce);
  } catch (error) {
    const isRefusal = ['TimeoutError', 'CutOff'].includes((error as Error).name);
    throw isRefusal
      ? new PluginCallRefusal(`${name} of ${owner} did not answer. ${messageOf(error)}`)
      : error;
  }
}

function nameOf(given: unknown): string {
  return clip(String(given), 80);
}
