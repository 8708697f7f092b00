import { defineConfig } from 'steward-host/layout';
import { z } from 'zod';

declare module 'steward-host/layout' {
  interface Register {
    config: typeof config;
  }
}

const listName = z.string().trim().min(1).max(60);

const config = defineConfig({
  settings: z.strictObject({
    defaultList: listName.default('To do').describe('Where an item goes when no list is named.'),
    onlyLists: z
      .array(listName)
      .max(50)
      .default([])
      .describe('If any are named, the agent can see and change no other list.'),
    maxItems: z.int().min(1).max(1000).default(300).describe('The most open items on one list.'),
    keepDone: z
      .int()
      .min(0)
      .max(1000)
      .default(100)
      .describe('How many ticked items a list remembers. Older ones are dropped.'),
  }),
  storage: {
    /** A list's id is its name's key. */
    lists: z.object({ name: z.string() }),
    items: z.object({
      listId: z.string(),
      text: z.string(),
      note: z.string().nullable().default(null),
      section: z.string().nullable().default(null),
      due: z.iso.date().nullable().default(null),
      isDone: z.boolean().default(false),
    }),
  },
});

export default config;
