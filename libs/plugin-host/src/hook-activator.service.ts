import { Injectable } from '@nestjs/common';
import { Allowances } from '#libs/egress';
import { type HookPlugin, HookPlugins } from '#libs/hooks';
import type { ToolDescriptor } from '#libs/plugin-guest';
import type { ToolHandler } from '#libs/tools';
import { reachesOut } from './contributions.js';
import type { HostedPlugin } from './hosted-plugin.js';

/** Tells the host about the hooks of a plugin that has a hook set. */
@Injectable()
export class HookActivator {
  constructor(
    private readonly hooks: HookPlugins,
    private readonly allowances: Allowances,
  ) {}

  serve(plugin: HostedPlugin): Disposable | undefined {
    const hookPlugin = this.hookPluginOf(plugin);
    return hookPlugin && this.hooks.serve(hookPlugin);
  }

  handlerFor(plugin: HostedPlugin, tool: ToolDescriptor): ToolHandler | undefined {
    const hookPlugin = this.hookPluginOf(plugin);
    return hookPlugin && this.hooks.handlerFor(hookPlugin, tool);
  }

  private hookPluginOf(plugin: HostedPlugin): HookPlugin | undefined {
    const { descriptor, connection } = plugin;
    const runScript = connection?.runScript?.bind(connection);
    if (!descriptor.hookSet || !runScript) return undefined;
    return {
      descriptor,
      hookSet: descriptor.hookSet,
      runScript,
      isOnline: () => reachesOut(plugin, this.allowances),
    };
  }
}
