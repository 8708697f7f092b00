import type { Files } from './packages.js';

const FIRST_MIGRATION = { 'migrations/001_entries.sql': 'create table entries (text text not null);' };

export interface LogbookOptions {
  version?: string;
  /** Over the fields of the manifest. */
  manifest?: object;
  /** Over the fields of package.json. */
  json?: object;
  /** Runs when the module is imported. */
  prelude?: string;
  /** The source of more fields of the manifest. */
  code?: string;
  files?: Files;
}

/** The files of a small plugin with a table, a gated tool and two `auto` ones. It needs no dependency. */
export function logbook(name: string, options: LogbookOptions = {}): Files {
  const { version = '1.0.0', manifest = {}, json = {}, prelude = '', code = '', files = {} } = options;
  return {
    'package.json': { name: `plugin-${name}`, version, type: 'module', main: 'dist/index.js', ...json },
    'dist/index.js': `
      import { join } from 'node:path';
      ${prelude}
      const tool = (what, tier, execute) => ({
        name: '${name}.' + what, description: 'Does ' + what + '.', tier, inputSchema: { type: 'object' }, execute,
      });
      export const manifest = {
        name: '${name}',
        version: '${version}',
        description: 'Keeps a log.',
        schema: '${name}',
        migrationsDir: join(import.meta.dirname, '../migrations'),
        tools: [
          tool('erase', 'gated', async () => 'erased'),
          tool('version', 'auto', async () => '${version}'),
          tool('write', 'auto', async (_input, { steward }) => {
            await steward.db.query("insert into ${name}.entries (text) values ('calm')");
            return (await steward.db.query('select from ${name}.entries')).rowCount;
          }),
        ],
        ${code}
        ...${JSON.stringify(manifest)},
      };`,
    ...FIRST_MIGRATION,
    ...files,
  };
}
