const MIGRATION = `-- It runs once, inside the plugin's own schema. To change a table, add a new file.
create table notes (
  id integer generated always as identity primary key,
  text text not null,
  created_at timestamptz not null
);
`;

/** The code of a new plugin: two tools that run at once, one that asks first, and their test. */
export function sourceFiles(name: string, schema: string): Record<string, string> {
  return {
    'migrations/001_notes.sql': MIGRATION,
    // Quoted, since a name such as `order` or `user` is a word of SQL.
    'src/index.ts': manifest(name, schema, `"${schema}".notes`),
    'src/index.test.ts': test(name),
  };
}

function manifest(name: string, schema: string, table: string): string {
  return `import { createRequire } from 'node:module';
import { join } from 'node:path';
import { defineTool, type PluginManifest, ToolRefusal } from 'steward-host/plugin';
import { z } from 'zod';

// An \`auto\` tool runs as soon as an agent calls it. That suits reads, and writes to your own schema.
const add = defineTool({
  name: '${name}.add',
  description: 'Write a note down.',
  tier: 'auto',
  input: z.object({ text: z.string().min(1).max(2000).describe('What to write') }),
  async execute({ text }, { steward }) {
    const { rows } = await steward.db.query<{ id: number }>(
      'insert into ${table} (text, created_at) values ($1, $2) returning id',
      [text, steward.clock.now()],
    );
    return rows[0];
  },
});

const list = defineTool({
  name: '${name}.list',
  description: 'List the notes, newest first.',
  tier: 'auto',
  input: z.object({ limit: z.number().int().min(1).max(100).default(20) }),
  async execute({ limit }, { steward }) {
    const { rows } = await steward.db.query('select id, text from ${table} order by id desc limit $1', [limit]);
    return { notes: rows };
  },
});

// A \`gated\` tool waits for the owner, who reads what \`describe\` returns.
const remove = defineTool({
  name: '${name}.remove',
  description: 'Delete a note for good.',
  tier: 'gated',
  input: z.object({ id: z.int32() }),
  async describe({ id }, { steward }) {
    const { rows } = await steward.db.query<{ text: string }>('select text from ${table} where id = $1', [id]);
    if (!rows[0]) throw new ToolRefusal(\`There is no note \${id}.\`);
    const envelope = { id, text: rows[0].text };
    return { envelope, preview: \`Delete the note "\${envelope.text}"\` };
  },
  async execute({ id }, { steward }) {
    await steward.db.query('delete from ${table} where id = $1', [id]);
    return { removed: id };
  },
});

export const manifest: PluginManifest = {
  name: '${name}',
  version: createRequire(import.meta.url)('../package.json').version,
  description: 'Keeps a list of notes.',
  schema: '${schema}',
  migrationsDir: join(import.meta.dirname, '../migrations'),
  // Areas such as 'http' go here, and under "steward" in package.json.
  uses: [],
  tools: [add, list, remove],
};
`;
}

function test(name: string): string {
  return `import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startTestHost } from 'steward-host/testing';
import { manifest } from './index.ts';

const host = await startTestHost(manifest);
after(() => host.close());

test('a note stays until the owner approves its removal', async () => {
  await host.call('${name}.add', { text: 'Buy stamps' });
  const asked = await host.call('${name}.remove', { id: 1 });
  assert.ok(!asked.ok && asked.actionId);
  assert.deepEqual(await host.call('${name}.list'), { ok: true, output: { notes: [{ id: 1, text: 'Buy stamps' }] } });

  const card = await host.approve(asked.actionId);
  assert.equal(card.preview, 'Delete the note "Buy stamps"');
  assert.deepEqual(await host.call('${name}.list'), { ok: true, output: { notes: [] } });
});
`;
}
