import type { Fault } from '#libs/plugin-guest';
import type { PluginDescriptor, PluginPackage, Sandbox } from '#libs/plugin-runtime';
import { descriptorOfHooks, FaultyPlugin, readHookFolder, tidyFaults } from '#libs/plugin-store';

/** Reads a PLUGIN.md and has Python compile its scripts. None of them runs. `label` serves if it has no name. */
export async function describeHooks(
  sandbox: Sandbox,
  pkg: PluginPackage,
  label: string,
  known: Fault[] = [],
): Promise<{ descriptor: PluginDescriptor; warnings: string[] }> {
  const manifest = await readHookFolder(pkg.root);
  const entries = new Set(manifest.hookSet.hooks.map(({ entry }) => entry).filter(Boolean));
  const faults = [...known, ...manifest.faults, ...(await sandbox.checkScripts(pkg, [...entries]))];
  if (faults.length > 0) throw new FaultyPlugin(manifest.name ?? label, tidyFaults(faults));
  return { descriptor: descriptorOfHooks(manifest), warnings: manifest.warnings };
}
