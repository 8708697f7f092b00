import { glob } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '#libs/kernel';
import type { Listing } from './listing.js';
import { identityOf } from './package-facts.js';
import { readPackageJson } from './package-json.js';

const FOLDER = join(PACKAGE_ROOT, 'plugins');

/** The packages that come with Steward. They are installed and confined like anybody's, by their names. */
export async function shippedPlugins(): Promise<(Listing & { path: string })[]> {
  const found = await Array.fromAsync(glob('*/package.json', { cwd: FOLDER }));
  return Promise.all(
    found.toSorted().map(async (file) => {
      const name = dirname(file);
      const path = join(FOLDER, name);
      const { packageName, version, description, author } = identityOf(
        await readPackageJson(path, name),
        name,
      );
      return { name, packageName, version, description, author: author?.name ?? null, spec: name, path };
    }),
  );
}
