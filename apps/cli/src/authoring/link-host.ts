import { existsSync } from 'node:fs';
import { mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PACKAGE_ROOT } from '#libs/kernel';
import { Failure } from '../failure.js';

export const LINK_FOLDER = '.steward/host';
export const PYTHON_LINK = '.steward/python';

interface HostPackage {
  name: string;
  version: string;
  bin: { steward: string };
  exports: Record<string, string | { types: string; default: string }>;
  dependencies: { zod: string };
  devDependencies: { typescript: string; '@types/node': string };
}

export const HOST_PACKAGE: HostPackage = createRequire(import.meta.url)('steward-host/package.json');

/**
 * Writes a small package that stands for this installation. Steward is on no registry, and a link to its own folder
 * would put this machine's paths in package.json and have npm rebuild it.
 */
export async function linkHost(plugin: string): Promise<string> {
  if (!existsSync(join(plugin, 'package.json'))) {
    throw new Failure('refused', `${plugin} has no package.json. Give the folder of a plugin.`);
  }
  const { name, version, exports, bin } = HOST_PACKAGE;
  const folder = join(plugin, LINK_FOLDER);
  const launcher = pathToFileURL(join(PACKAGE_ROOT, bin.steward)).href;
  const manifest = { name, version, private: true, type: 'module', exports, bin: { steward: 'steward.js' } };

  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await symlink(join(PACKAGE_ROOT, 'dist'), join(folder, 'dist'));
  await writeFile(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  await writeFile(join(folder, 'steward.js'), `#!/usr/bin/env node\nimport ${JSON.stringify(launcher)};\n`, {
    mode: 0o755,
  });
  return folder;
}

/** Lets a type checker find the Python SDK. A hook that runs has it on its path anyway. */
export async function linkPythonSdk(plugin: string): Promise<string> {
  const link = join(plugin, PYTHON_LINK);
  await rm(link, { recursive: true, force: true });
  await mkdir(dirname(link), { recursive: true });
  await symlink(join(PACKAGE_ROOT, 'libs/python-sdk'), link);
  return link;
}
