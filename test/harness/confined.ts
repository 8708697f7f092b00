import { join } from 'node:path';
import { LivePlugins } from '#libs/plugin-host';
import { installedPlugin, Sandbox } from '#libs/plugin-runtime';
import { ROOT } from './scratch.js';
import type { TestServer } from './test-server.js';

export const FIXTURES = join(ROOT, 'test/fixtures');

/** Loads a folder as an installed plugin, where it lies, without the staging and approvals that come before. */
export async function loadInstalled(
  { app }: TestServer,
  root: string,
  { entry = 'index.js', isTrusted = false } = {},
) {
  const pkg = { format: 'manifest' as const, root, entry, isTrusted };
  const descriptor = await app.get(Sandbox).describe(pkg);
  return app.get(LivePlugins).put(installedPlugin(pkg, descriptor, { isEnabled: true }));
}
