import { glob } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { PluginManifest } from '#libs/plugin-sdk';

const PLUGINS_FOLDER = join(import.meta.dirname, '../../../plugins');

/** The plugins that were built with this copy of Steward. The host knows none of them by name. */
export async function builtInPlugins(): Promise<PluginManifest[]> {
  const entries = await Array.fromAsync(glob('*/src/index.js', { cwd: PLUGINS_FOLDER }));
  const modules: { manifest: PluginManifest }[] = await Promise.all(
    entries.toSorted().map((entry) => import(pathToFileURL(join(PLUGINS_FOLDER, entry)).href)),
  );
  return modules.map(({ manifest }) => manifest);
}
