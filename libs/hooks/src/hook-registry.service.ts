import { Injectable } from '@nestjs/common';
import type { HookType } from '#libs/plugin-guest';
import { type BoundHook, type HookPlugin, hooksOf, nameOf } from './hook-plugin.js';

/** The hook plugins that are serving. */
@Injectable()
export class HookRegistry {
  private readonly plugins = new Map<string, HookPlugin>();

  get size(): number {
    return this.plugins.size;
  }

  /** Returns the undo. */
  register(plugin: HookPlugin): () => void {
    const { name } = plugin.descriptor;
    this.plugins.set(name, plugin);
    return () => this.plugins.delete(name);
  }

  get(name: string): HookPlugin | undefined {
    return this.plugins.get(name);
  }

  /** By priority, and then by name. */
  ofType<Type extends HookType>(type: Type): BoundHook<Type>[] {
    const hooks = [...this.plugins.values()].flatMap((plugin) => hooksOf(plugin, type));
    return hooks.toSorted(
      (a, b) => a.hook.priority - b.hook.priority || nameOf(a).localeCompare(nameOf(b), 'en'),
    );
  }
}
