import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf } from '#libs/kernel';
import type { PluginFormat } from '#libs/plugin-runtime';
import { Failure } from '../failure.js';
import { hookFiles } from './hook-files.js';
import { LAYOUT_SOURCE_FILES } from './layout-source-files.js';
import { linkHost, linkPythonSdk } from './link-host.js';
import { layoutProjectFiles, projectFiles } from './project-files.js';
import { sourceFiles } from './source-files.js';

const NAMES: Record<PluginFormat, { pattern: RegExp; rule: string }> = {
  // One character short of a plugin's limit, since it has to name a Postgres schema too.
  manifest: { pattern: /^[a-z][a-z0-9_-]{0,62}$/, rule: 'has up to 63 of a-z, 0-9, - and _' },
  // It has to leave room for its tools in the 64 characters by which a model knows each.
  layout: {
    pattern: /^(?=.{1,50}$)[a-z][a-z0-9]*(_[a-z0-9]+)*$/,
    rule: 'is up to 50 characters of snake_case',
  },
  hooks: { pattern: /^[a-z][a-z0-9_-]{0,49}$/, rule: 'has up to 50 of a-z, 0-9, - and _' },
};

/** Returns the files that it wrote. It never writes into a folder that exists. */
export async function scaffold(
  folder: string,
  { name, license, format }: { name: string; license: string; format: PluginFormat },
): Promise<string[]> {
  const { pattern, rule } = NAMES[format];
  if (!pattern.test(name)) throw new Failure('refused', `A plugin's name starts with a letter, and ${rule}.`);
  const schema = name.replaceAll('-', '_');
  await refuseShipped(name, format === 'manifest' ? schema : null);
  if (existsSync(folder))
    throw new Failure('refused', `${folder} already exists. Choose another folder with --dir.`);

  const files = {
    manifest: { ...projectFiles(name, schema, license), ...sourceFiles(name, schema) },
    layout: { ...layoutProjectFiles(name, license), ...LAYOUT_SOURCE_FILES },
    hooks: hookFiles(name),
  }[format];
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  await (format === 'hooks' ? linkPythonSdk(folder) : linkHost(folder));
  return Object.keys(files);
}

async function refuseShipped(name: string, schema: string | null): Promise<void> {
  const { builtInPlugins, refuseReserved } = await import('#libs/plugin-runtime');
  const shipped = (await builtInPlugins()).map(({ descriptor }) => descriptor);
  try {
    refuseReserved({ name, schema }, shipped);
  } catch (error) {
    throw new Failure('refused', `${messageOf(error)} Choose another name.`);
  }
}
