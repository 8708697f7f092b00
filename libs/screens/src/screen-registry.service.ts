import { Injectable } from '@nestjs/common';
import { type HostCall, OWNER_ID, withDeadline } from '#libs/kernel';
import type { ScreenDescriptors, ScreenEntry } from '#libs/plugin-guest';
import type { PluginUse } from '#libs/plugin-sdk';

/** A plugin that is serving, as far as its screens go. */
export interface PluginScreens extends ScreenDescriptors {
  name: string;
  version: string;
  uses: PluginUse[];
  invoke(entry: ScreenEntry, args: unknown[], call: HostCall): Promise<unknown>;
}

@Injectable()
export class ScreenRegistry {
  private readonly plugins = new Map<string, PluginScreens>();

  /** Returns the undo. */
  register(plugin: PluginScreens): () => void {
    this.plugins.set(plugin.name, plugin);
    return () => this.plugins.delete(plugin.name);
  }

  get(name: string): PluginScreens | undefined {
    return this.plugins.get(name);
  }

  list(): PluginScreens[] {
    return [...this.plugins.values()].toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
  }
}

/** Runs a plugin's code for a screen: as the owner, read-only and against a deadline. The answer is unchecked. */
export function readFrom(
  plugin: PluginScreens,
  entry: ScreenEntry,
  args: unknown[],
  limitMs: number,
): Promise<unknown> {
  return withDeadline(limitMs, (signal) =>
    plugin.invoke(entry, args, { agentId: OWNER_ID, isReadOnly: true, signal }),
  );
}
