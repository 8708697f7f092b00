import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { tempFolder } from '../../../test/harness/index.js';
import { builtInPlugins } from './built-in-plugins.js';

it('turns a plugin that cannot be imported into one that fails alone', async () => {
  const folder = await tempFolder();
  await writeFile(join(folder, 'package.json'), '{"type":"module"}');
  const entries = {
    angry: 'throw new Error("Not today.");',
    empty: 'export {};',
    sound: 'export const manifest = { name: "sound", version: "1", tools: [] };',
  };
  for (const [name, code] of Object.entries(entries)) {
    await mkdir(join(folder, name, 'src'), { recursive: true });
    await writeFile(join(folder, name, 'src/index.js'), code);
  }
  const sources = await builtInPlugins(folder);
  const [angry, empty, sound] = sources.map((source) => () => source.connect({} as never, {} as never));
  expect(angry).toThrow('Not today.');
  expect(empty).toThrow('no manifest');
  expect(sound).not.toThrow();
});
