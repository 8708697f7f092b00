import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf } from '#libs/kernel';
import { Failure } from '../failure.js';
import { linkHost } from './link-host.js';
import { projectFiles } from './project-files.js';
import { sourceFiles } from './source-files.js';

/** One character short of a plugin's limit, since it has to name a Postgres schema too. */
const NAME = /^[a-z][a-z0-9_-]{0,62}$/;

/** Returns the files that it wrote. It never writes into a folder that exists. */
export async function scaffold(
  folder: string,
  { name, license }: { name: string; license: string },
): Promise<string[]> {
  if (!NAME.test(name)) {
    throw new Failure(
      'refused',
      "A plugin's name starts with a letter, and has up to 63 of a-z, 0-9, - and _.",
    );
  }
  const schema = name.replaceAll('-', '_');
  await refuseShipped(name, schema);
  if (existsSync(folder))
    throw new Failure('refused', `${folder} already exists. Choose another folder with --dir.`);

  const files = { ...projectFiles(name, schema, license), ...sourceFiles(name, schema) };
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  await linkHost(folder);
  return Object.keys(files);
}

async function refuseShipped(name: string, schema: string): Promise<void> {
  const { builtInPlugins, refuseReserved } = await import('#libs/plugin-runtime');
  const shipped = (await builtInPlugins()).map(({ descriptor }) => descriptor);
  try {
    refuseReserved({ name, schema }, shipped);
  } catch (error) {
    throw new Failure('refused', `${messageOf(error)} Choose another name.`);
  }
}
