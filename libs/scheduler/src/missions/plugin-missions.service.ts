import { Injectable } from '@nestjs/common';
import type { MissionContext, SuggestedMission } from '#libs/plugin-sdk';

interface Contribution {
  suggested: SuggestedMission[];
  /** Calls the export as that plugin would. */
  produceContext(context: MissionContext): Promise<unknown>;
}

/** The plugins that are serving, with the missions that each suggests. */
@Injectable()
export class PluginMissions {
  readonly serving = new Map<string, Contribution>();

  register(plugin: string, contribution: Contribution): () => void {
    this.serving.set(plugin, contribution);
    return () => this.serving.delete(plugin);
  }

  /** Why a mission of that plugin cannot run, or null. */
  whyPaused({ plugin }: { plugin: string | null }): string | null {
    if (plugin === null || this.serving.has(plugin)) return null;
    return `Paused, since the plugin ${plugin} is disabled or did not load.`;
  }
}
