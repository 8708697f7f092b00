import { Injectable } from '@nestjs/common';
import { completeMissions } from '#libs/plugin-guest';
import { Metrics, PluginMissions, Watchers } from '#libs/scheduler';
import { PluginsAreaProvider } from './areas/plugins.area.js';
import type { HostedPlugin } from './hosted-plugin.js';
import { metricsOf, watchersOf } from './work.js';

/** Tells the scheduler about a plugin's watchers, metrics and missions. */
@Injectable()
export class WorkActivator {
  constructor(
    private readonly watchers: Watchers,
    private readonly metrics: Metrics,
    private readonly missions: PluginMissions,
    private readonly exports: PluginsAreaProvider,
  ) {}

  serve(plugin: HostedPlugin): Disposable {
    const { name, missions } = plugin.descriptor;
    using undo = new DisposableStack();
    undo.defer(this.metrics.register(name, metricsOf(plugin)));
    undo.defer(this.watchers.register(name, watchersOf(plugin)));
    undo.defer(
      this.missions.register(name, {
        suggested: completeMissions(missions),
        produceContext: (context) => this.exports.contextFor(plugin, context),
      }),
    );
    return undo.move();
  }
}
