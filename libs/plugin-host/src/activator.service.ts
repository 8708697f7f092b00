import { Injectable } from '@nestjs/common';
import { PolicyHandlers } from '#libs/approvals';
import { Allowances } from '#libs/egress';
import { Channels } from '#libs/notifications';
import { ProposedAgents } from '#libs/platform';
import { CarryOverLines } from '#libs/runs';
import { ScreenRegistry } from '#libs/screens';
import { Destinations } from '#libs/secrets';
import { ToolRegistry } from '#libs/tools';
import { channelsOf } from './channels.js';
import { destinationsOf, policiesOf, screensOf, toolsOf } from './contributions.js';
import { HookActivator } from './hook-activator.service.js';
import type { HostedPlugin } from './hosted-plugin.js';
import { ToolsetActivator } from './toolset-activator.service.js';
import { WorkActivator } from './work-activator.service.js';

/** Tells the rest of the host about a plugin. It is synchronous, so no call sees a plugin half swapped. */
@Injectable()
export class Activator {
  constructor(
    private readonly registry: ToolRegistry,
    private readonly carryOverLines: CarryOverLines,
    private readonly destinations: Destinations,
    private readonly policies: PolicyHandlers,
    private readonly proposed: ProposedAgents,
    private readonly channels: Channels,
    private readonly screens: ScreenRegistry,
    private readonly work: WorkActivator,
    private readonly toolsets: ToolsetActivator,
    private readonly hooks: HookActivator,
    private readonly allowances: Allowances,
  ) {}

  /** Replaces whatever the plugin had registered before. */
  serve(plugin: HostedPlugin): void {
    const { descriptor } = plugin;
    const { name } = descriptor;
    const policies = policiesOf(plugin);
    plugin.withdraw();

    using undo = new DisposableStack();
    undo.defer(this.destinations.register(name, () => destinationsOf(plugin)));
    undo.defer(this.proposed.register(descriptor));
    undo.defer(this.screens.register(screensOf(plugin)));
    if (policies) undo.defer(this.policies.register(name, policies));
    if (descriptor.hooks.includes('carryOver')) {
      undo.defer(
        this.carryOverLines.register(name, (request, call) => plugin.invoke('carryOver', [request], call)),
      );
    }
    undo.use(this.work.serve(plugin));
    undo.use(this.toolsets.serve(plugin));
    undo.use(this.hooks.serve(plugin));
    this.followAdditions(plugin);
    plugin.registration = undo.move();
  }

  /** Leaves the rest alone, or a watch that added something would be restarted for it. */
  followAdditions(plugin: HostedPlugin): void {
    plugin.changeable?.[Symbol.dispose]();
    using undo = new DisposableStack();
    const tools = toolsOf(plugin, this.allowances, (tool) => this.hooks.handlerFor(plugin, tool));
    undo.defer(this.registry.register(tools));
    for (const channel of channelsOf(plugin)) undo.defer(this.channels.register(channel));
    plugin.changeable = undo.move();
  }

  markDisabled(plugin: HostedPlugin): void {
    plugin.registration = { [Symbol.dispose]: this.registry.markDisabled(plugin.descriptor.name) };
  }
}
