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
