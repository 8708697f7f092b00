import { glob } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '#libs/kernel';
import type { PluginManifest } from '#libs/plugin-sdk';
import { inProcessPlugin } from './in-process.js';
import { brokenPlugin, type PluginSource } from './plugin-source.js';

const PLUGINS_FOLDER = join(import.meta.dirname, '../../../plugins');
const ENTRY = 'src/index.js';

/** The plugins that were built with this copy of Steward. The host knows none of them by name. */
export async function builtInPlugins(folder = PLUGINS_FOLDER): Promise<PluginSource[]> {
  const entries = await Array.fromAsync(glob(`*/${ENTRY}`, { cwd: folder }));
  const names = entries.map((entry) => entry.slice(0, -ENTRY.length - 1)).toSorted();
  return Promise.all(
    names.map((name) => importPlugin(join(folder, name)).catch((error: unknown) => broken(name, error))),
  );
}

async function importPlugin(folder: string): Promise<PluginSource> {
  const { manifest }: { manifest?: PluginManifest } = await import(pathToFileURL(join(folder, ENTRY)).href);
  if (!manifest) throw new Error('It exports no manifest.');
  return inProcessPlugin(manifest);
}

function broken(name: string, error: unknown): PluginSource {
  return brokenPlugin({ name, version: '' }, `Its code could not be loaded. ${messageOf(error)}`, 'built-in');
}
