import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { PluginSchemas } from '#libs/database';
import { Clock, LiveEvents, Logger, messageOf, Scrubber } from '#libs/kernel';
import type { Additions } from '#libs/plugin-guest';
import { type HostLink, type PluginSource, Sandbox } from '#libs/plugin-runtime';
import { Previews } from '#libs/screens';
import { Activator } from './activator.service.js';
import type { PluginAreas } from './areas/plugin-areas.service.js';
import { callHook } from './contributions.js';
import { HostedPlugin } from './hosted-plugin.js';

/** Brings one plugin to the point where it could serve. */
@Injectable()
export class Loader {
  constructor(
    private readonly sandbox: Sandbox,
    private readonly schemas: PluginSchemas,
    private readonly activator: Activator,
    private readonly previews: Previews,
    private readonly events: LiveEvents,
    private readonly scrubber: Scrubber,
    private readonly logger: Logger,
    private readonly clock: Clock,
  ) {}

  async host(source: PluginSource): Promise<HostedPlugin> {
    const { format, origin, descriptor } = source;
    const { name, queries, home, widgets } = descriptor;
    const hasScreens = queries.length + home.length + widgets.length > 0;
    const isolation =
      origin === 'built-in' ? origin : await this.sandbox.isolationFor(format, origin === 'trusted');
    return new HostedPlugin(source, isolation, (isByOwner) => {
      if (hasScreens) this.events.publish({ type: 'screens.changed', plugin: name, isByOwner });
    });
  }

  /** Returns the migrations that it applied. With `mustStart`, a plugin whose `register` throws is refused. */
  async load(
    plugin: HostedPlugin,
    areas: PluginAreas,
    { mustStart }: { mustStart: boolean },
  ): Promise<string[]> {
    const { source, descriptor } = plugin;
    if (plugin.offersPreviews) await this.previews.open();
    if (source.isWrittenByAgent) plugin.obstacle = await this.sandbox.whyNoAgentCode();
    if (descriptor.hookSet) plugin.obstacle ??= await this.sandbox.whyNoHooks(source.origin === 'trusted');
    const connection = source.connect(this.linkFor(plugin, areas), this.sandbox);
    try {
      // Before the migrations, which cannot be undone.
      if (mustStart && descriptor.hooks.includes('register')) await connection.start();
      const migrations = await this.schemas.migrate(descriptor, source.migrationsDir);
      if (migrations.length > 0)
        this.logger.info('Migrated a plugin', { plugin: descriptor.name, migrations });
      plugin.connection = connection;
      return migrations;
    } catch (error) {
      await connection.stop();
      throw error;
    }
  }

  /** Runs the hooks that a plugin expects at a start. Nothing waits for a plugin that has none. */
  async greet(plugin: HostedPlugin): Promise<void> {
    const { name, hooks } = plugin.descriptor;
    try {
      if (hooks.includes('register')) await plugin.connection?.start();
      if (hooks.includes('policies.adopt')) await callHook(plugin, 'policies.adopt', []);
    } catch (error) {
      this.logger.warn('A hook of a plugin failed at its start', { plugin: name, problem: messageOf(error) });
    }
  }

  private linkFor(plugin: HostedPlugin, areas: PluginAreas): HostLink {
    const { descriptor } = plugin;
    return {
      dir: areas.dirOf(descriptor),
      areasFor: (call) => areas.viewFor(plugin, call),
      snapshot: () => areas.snapshotFor(descriptor),
      onAdditions: (additions) => this.applyAdditions(plugin, additions),
      onFault: (problem) => {
        plugin.lastFault = this.scrubber.text(problem);
        plugin.stoppedAt = [this.clock.now(), ...plugin.stoppedAt.slice(0, 2)];
        this.logger.warn('A plugin was stopped', { plugin: descriptor.name, problem });
        this.events.publish({ type: 'plugins.changed' });
      },
    };
  }

  private applyAdditions(plugin: HostedPlugin, additions: Additions): void {
    if (isDeepStrictEqual(additions, plugin.additions)) return;
    const known = new Set(plugin.additions.network.map(({ host }) => host));
    const hosts = additions.network.map(({ host }) => host).filter((host) => !known.has(host));
    if (hosts.length > 0)
      this.logger.info('A plugin declared more hosts', { plugin: plugin.descriptor.name, hosts });
    plugin.additions = additions;
    if (plugin.isServing) this.activator.followAdditions(plugin);
    this.events.publish({ type: 'plugins.changed' });
  }
}
