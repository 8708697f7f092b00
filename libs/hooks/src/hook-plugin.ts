import type { HostCall } from '#libs/kernel';
import type { Hook, HookSet, HookType, PluginDescriptor } from '#libs/plugin-guest';
import type { ScriptResult, ScriptRun } from '#libs/plugin-runtime';

/** One version of a hook plugin, and the way to its scripts. */
export interface HookPlugin {
  descriptor: PluginDescriptor;
  hookSet: HookSet;
  /** Whether it can reach beyond the host, so that what it prints may be a stranger's text. */
  isOnline(): boolean;
  runScript(script: ScriptRun, call: HostCall): Promise<ScriptResult>;
}

export interface BoundHook<Type extends HookType = HookType> {
  plugin: HookPlugin;
  hook: Hook & { type: Type };
}

export function hooksOf<Type extends HookType>(plugin: HookPlugin, type: Type): BoundHook<Type>[] {
  const hooks = plugin.hookSet.hooks.filter((hook): hook is Hook & { type: Type } => hook.type === type);
  return hooks.map((hook) => ({ plugin, hook }));
}

/** Also the name of a callable's tool, and of a cron hook's watcher. */
export function nameOf({ plugin, hook }: BoundHook): string {
  return `${plugin.descriptor.name}.${hook.id}`;
}
