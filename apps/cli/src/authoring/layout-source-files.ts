const CONFIG = `import { defineConfig } from 'steward-host/layout';
import { z } from 'zod';

const config = defineConfig({
  settings: z.strictObject({
    shown: z.int().positive().default(50).describe('How many notes a listing shows'),
  }),
  storage: {
    notes: z.object({ text: z.string().min(1), writtenBy: z.string() }),
  },
});

export default config;

// This gives settings and storage their types in every tool.
declare module 'steward-host/layout' {
  interface Register {
    config: typeof config;
  }
}
`;

const ADD = `import { defineTool } from 'steward-host/layout';
import { z } from 'zod';

export default defineTool({
  description: 'Write a note down.',
  parameters: z.object({ text: z.string().min(1).max(2000) }),
  approval: null,
  async execute({ text }, { storage, turn }) {
    const { id } = await storage.notes.create({ text, writtenBy: turn.agentUsername });
    return \`Noted as \${id}.\`;
  },
});
`;

const LIST = `import { defineTool } from 'steward-host/layout';
import { z } from 'zod';

export default defineTool({
  description: 'List the notes, or those that hold some words.',
  parameters: z.object({ words: z.string().optional() }),
  approval: null,
  retryable: true,
  async execute({ words = '' }, { settings, storage }) {
    const notes = await storage.notes.findMany({ where: { text: { contains: words } }, limit: settings.shown });
    return notes.map(({ id, text }) => \`\${id}: \${text}\`).join('\\n') || 'There are no notes.';
  },
});
`;

const REMOVE = `import { defineTool } from 'steward-host/layout';
import { z } from 'zod';

export default defineTool({
  description: 'Remove a note for good.',
  parameters: z.object({ id: z.string() }),
  // The owner reads what is stored, and not what the model says of it.
  async approval({ id }, { storage }) {
    const note = await storage.notes.findById(id);
    return { body: note ? \`Remove the note: \${note.text}\` : \`There is no note \${id}.\`, presentation: 'verbatim' };
  },
  async execute({ id }, { err, storage }) {
    const wasThere = await storage.notes.deleteById(id);
    if (!wasThere) err.invalidArguments(\`There is no note \${id}.\`);
    return 'Removed.';
  },
});
`;

const TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestContext, PluginToolFailureError } from 'steward-host/layout/testing';
import config from '../../config.ts';
import add from '../add.ts';
import list from '../list.ts';
import remove from '../remove.ts';

test('a note is found by its words', async () => {
  const context = createTestContext(config);
  await add.execute({ text: 'Water the fern' }, context);

  assert.match(String(await list.execute({ words: 'FERN' }, context)), /Water the fern/);
  assert.equal(await list.execute({ words: 'cactus' }, context), 'There are no notes.');
});

test('the owner is shown the note that would go', async () => {
  const context = createTestContext(config);
  const { id } = await context.storage.notes.create({ text: 'Water the fern', writtenBy: 'tester' });

  assert.equal((await remove.approval?.({ id }, context))?.body, 'Remove the note: Water the fern');
  await remove.execute({ id }, context);
  await assert.rejects(async () => remove.execute({ id }, context), PluginToolFailureError);
});
`;

const SKILL = `---
title: Tidying notes
description: Use when the owner asks to clear out or merge their notes.
---

1. List the notes, and group those that say the same thing.
2. Add one note for each group.
3. Remove the notes that it replaces. The owner approves each removal.
`;

/** The code of a new layout plugin. */
export const LAYOUT_SOURCE_FILES = {
  'src/config.ts': CONFIG,
  'src/tools/add.ts': ADD,
  'src/tools/list.ts': LIST,
  'src/tools/remove.ts': REMOVE,
  'src/tools/__tests__/notes.test.ts': TEST,
  'src/skills/tidying-notes/SKILL.md': SKILL,
};
