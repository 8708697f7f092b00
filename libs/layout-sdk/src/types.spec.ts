import { execFile } from 'node:child_process';
import { mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { writeFolder } from '../../../test/harness/packages.js';
import { ROOT } from '../../../test/harness/scratch.js';

const WRONG = '// wrong';

const configFile = (sdk: string) => `
import { defineConfig } from '${sdk}';
import { z } from 'zod';

declare module '${sdk}' {
  interface Register {
    config: typeof config;
  }
}

const config = defineConfig({
  settings: z.strictObject({ shelves: z.int().default(3) }),
  storage: {
    books: z.object({
      title: z.string(),
      pages: z.int().optional(),
      state: z.enum(['new', 'read']).default('new'),
      tags: z.array(z.string()).default([]),
      boughtAt: z.date().optional(),
    }),
  },
});
export default config;
`;

/** It does not import the config, so its types can come only through `Register`. */
const toolFile = (sdk: string) => `
import { defineTool } from '${sdk}';
import { z } from 'zod';

export default defineTool({
  description: 'Reads.',
  parameters: z.object({ title: z.string() }),
  async approval(args, context) {
    await context.storage.books.deleteById(args.title); ${WRONG}
    context.err.unresolved('No.'); ${WRONG}
    const book = await context.storage.books.findFirst({ where: { title: args.title } });
    return { body: book?.title ?? String(context.settings.shelves), presentation: 'verbatim' };
  },
  async execute(args, { settings, storage: { books, ...others } }) {
    const book = await books.create({ id: 'a', title: args.title });
    await books.findMany({ where: { id: { in: ['a'] }, pages: null, state: { contains: 'e' }, title: undefined } });
    await books.findMany({ where: { titel: 'a' } }); ${WRONG}
    await books.findMany({ where: { title: 'a', tags: 'a' } }); ${WRONG}
    await books.findMany({ where: { boughtAt: new Date() } }); ${WRONG}
    await books.findMany({ where: { pages: { contains: '1' } } }); ${WRONG}
    await books.findMany({ where: { state: 'lost' } }); ${WRONG}
    await books.findFirst({ limit: 1 }); ${WRONG}
    await books.create({ pages: 1 }); ${WRONG}
    await books.updateById('a', { pages: 'many' }); ${WRONG}
    void others.films; ${WRONG}
    void settings.shelfs; ${WRONG}
    void args.author; ${WRONG}
    return book.tags.join() + book.createdAt.toISOString() + settings.shelves.toFixed();
  },
});

defineTool({ description: 'States no gate.', parameters: z.object({}), execute: () => '' }); ${WRONG}
`;

const testFile = (sdk: string) => `
import { createTestContext } from '${sdk}/testing';
import config from './config.js';
import tool from './tool.js';

const context = createTestContext(config, { settings: { shelves: 1 }, turn: { agentUsername: 'cook' } });
export const text: string = await tool.execute({ title: 'a' }, context);
export const body: string | undefined = (await tool.approval?.({ title: 'a' }, context))?.body;
createTestContext(config, { settings: { shelves: 'few' } }); ${WRONG}
`;

/** Against the built declarations, as an author's editor sees them. */
async function faultyLines(sources: Record<string, string>) {
  const built = join(ROOT, 'dist/libs/layout-sdk/src');
  const paths = {
    '@collegium/sdk': [join(built, 'index.d.ts')],
    '@collegium/sdk/testing': [join(built, 'testing.d.ts')],
  };
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'nodenext',
    lib: ['es2024'],
    paths,
  };
  const folder = await writeFolder({
    ...sources,
    'package.json': { type: 'module' },
    'tsconfig.json': { compilerOptions },
  });
  await mkdir(join(folder, 'node_modules'));
  await symlink(ROOT, join(folder, 'node_modules/steward-host'));
  await symlink(join(ROOT, 'node_modules/zod'), join(folder, 'node_modules/zod'));

  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const output = await new Promise<string>((resolve) => {
    execFile(process.execPath, [tsc], { cwd: folder }, (_failure, stdout) => resolve(stdout));
  });
  return Array.from(output.matchAll(/^(\S+)\((\d+),\d+\): error/gm), ([, file, line]) => `${file}:${line}`);
}

it.each(['steward-host/layout', '@collegium/sdk'])(
  'makes each mistake a compile error under %s',
  async (sdk) => {
    const sources = { 'config.ts': configFile(sdk), 'test.ts': testFile(sdk), 'tool.ts': toolFile(sdk) };
    const marked = Object.entries(sources).flatMap(([file, source]) =>
      source.split('\n').flatMap((line, index) => (line.endsWith(WRONG) ? `${file}:${index + 1}` : [])),
    );
    expect(await faultyLines(sources)).toEqual(marked);
  },
);
