import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { FIXTURES, loadInstalled } from './confined.js';
import { ROOT, tempFolder } from './scratch.js';
import type { TestServer } from './test-server.js';

/** Loads a fixture confined, with the zod 3 that published plugins bring. */
export async function loadWithZod(server: TestServer, fixture: string) {
  const root = await tempFolder();
  await cp(join(FIXTURES, fixture), root, { recursive: true });
  await cp(join(ROOT, 'node_modules/zod3'), join(root, 'node_modules/zod'), { recursive: true });
  await loadInstalled(server, root);
}

/** The plugin that draws everything. */
export function loadShowroom(server: TestServer) {
  return loadWithZod(server, 'showroom');
}
