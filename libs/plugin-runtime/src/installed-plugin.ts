import { join } from 'node:path';
import type { PluginDescriptor } from '#libs/plugin-guest';
import type { PluginPackage, PluginSource } from './plugin-source.js';
import { Supervisor } from './process/supervisor.js';
import { ScriptConnection } from './scripts/script-connection.js';

/** A package whose code runs in a process of its own. The host believes the descriptor that was approved. */
export function installedPlugin(
  pkg: PluginPackage,
  descriptor: PluginDescriptor,
  { isEnabled }: { isEnabled: boolean },
): PluginSource {
  return {
    descriptor,
    format: pkg.format,
    origin: pkg.isTrusted ? 'trusted' : 'confined',
    isEnabled,
    migrationsDir: descriptor.migrationsDir === null ? null : join(pkg.root, descriptor.migrationsDir),
    connect: (host, sandbox) =>
      pkg.format === 'hooks'
        ? new ScriptConnection((script, signal) => sandbox.scripts.run(pkg, host.dir.path, script, signal))
        : new Supervisor(descriptor, host, () => sandbox.recipeFor(pkg, host.dir.path)),
  };
}
