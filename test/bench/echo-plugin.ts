import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** A plugin as `plugins init` makes one: zod, the SDK and a migration. Its tool does no work. */
export async function writeEchoPlugin(folder: string, name: string) {
  const source = `import { join } from 'node:path';
import { defineTool } from 'steward-host/plugin';
import { z } from 'zod';

export const manifest = {
  name: '${name}',
  version: '1.0.0',
  schema: '${name}',
  migrationsDir: join(import.meta.dirname, 'migrations'),
  tools: [
    defineTool({
      name: '${name}.echo',
      description: 'Returns its text.',
      tier: 'auto',
      input: z.object({ text: z.string() }),
      execute: async ({ text }) => text,
    }),
  ],
};
`;
  const json = { name, version: '1.0.0', type: 'module', main: 'index.js', dependencies: { zod: '*' } };
  await mkdir(join(folder, 'migrations'), { recursive: true });
  await mkdir(join(folder, 'node_modules'));
  await symlink(join(import.meta.dirname, '../../node_modules/zod'), join(folder, 'node_modules/zod'));
  await symlink(join(import.meta.dirname, '../..'), join(folder, 'node_modules/steward-host'));
  await writeFile(join(folder, 'migrations/001.sql'), 'create table notes (text text);');
  await writeFile(join(folder, 'package.json'), JSON.stringify(json));
  await writeFile(join(folder, 'index.js'), source);
  return folder;
}

/** A hook plugin whose cron hook imports the SDK and reads its input. */
export async function writeIdleHook(folder: string, name: string) {
  const hooks = [{ type: 'cron', entry: 'idle.py', schedule: '0 4 1 1 *' }];
  await mkdir(folder, { recursive: true });
  await writeFile(
    join(folder, 'PLUGIN.md'),
    `---\n${JSON.stringify({ name, version: '1.0.0', hooks })}\n---\n`,
  );
  await writeFile(join(folder, 'idle.py'), 'from steward_plugin import read_hook\n\nread_hook()\n');
  return folder;
}
