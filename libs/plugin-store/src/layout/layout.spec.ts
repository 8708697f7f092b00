import { once } from 'node:events';
import { symlink } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { configFile, LAYOUT_PACKAGE, toolFile, writeLayout } from '../../../../test/harness/layout.js';
import { type Files, writeFolder } from '../../../../test/harness/packages.js';
import { EMPTY_PACKAGE } from '../package-json.js';
import { declarationsOf } from './declarations.js';
import { dependencyFaults } from './dependency-rules.js';
import { isLayout } from './detect.js';
import { resolveImport } from './imports.js';
import { withinMemory } from './memory-limit.js';
import { readLayout, readSkills } from './read-layout.js';
import { parseSkillDocument } from './skill-document.js';

const SKILL = '---\ntitle: A title\ndescription: A use.\n---\nSteps.\n';

const read = (path: string) => readLayout(path, { kind: 'directory', path });
const textOf = ({ problem, fix }: { problem: string; fix: string }) => `${problem} ${fix}`;
const holding = (...parts: string[]) => parts.map((part) => expect.stringContaining(part));

it.each<[string, Files, boolean]>([
  ["Collegium's SDK alone", { 'package.json': { dependencies: { '@collegium/sdk': '*' } } }, true],
  [
    'a config beside a stray index.js',
    { 'package.json': {}, 'index.js': '', 'src/config.ts': configFile() },
    true,
  ],
  [
    'tools and the main that npm init writes',
    { 'package.json': { main: 'index.js' }, 'src/tools/a.ts': '' },
    true,
  ],
  [
    'a built manifest',
    { 'package.json': {}, 'index.js': '', 'src/config.ts': '', 'src/tools/a.ts': '' },
    false,
  ],
  ['an unbuilt manifest', { 'package.json': {}, 'src/index.ts': '', 'src/tools/a.ts': '' }, false],
])('whether a folder with %s is a layout plugin', async (_what, files, answer) => {
  expect(await isLayout(await writeFolder(files))).toBe(answer);
});

it.each<[Record<string, string>, string[]]>([
  [{ '@collegium/sdk': '^0.0.1-beta.6', zod: '^4.4.3' }, []],
  [{ '@collegium/sdk': 'workspace:*', zod: 'catalog:' }, []],
  [{ 'steward-host': '>=0.1.0', zod: '4' }, []],
  [{ '@collegium/sdk': '^0.0.2', zod: '^3.25.0' }, ['@collegium/sdk ^0.0.2', 'zod ^3.25.0']],
  [{ '@collegium/sdk': 'latest', zod: '4' }, ['@collegium/sdk latest']],
  [{ lodash: '4' }, ['depends on lodash', 'which SDK', 'which zod']],
])('the dependencies %j have the faults %j', (dependencies, faults) => {
  expect(dependencyFaults({ ...EMPTY_PACKAGE, dependencies }).map(textOf)).toEqual(holding(...faults));
});

it.each([
  ['directory', '/a/seed_bank', { name: 'other' }, 'seed_bank', 0],
  ['directory', '/a/Seed-Bank', {}, 'seed_bank', 1],
  ['directory', '/a/seed__bank_', {}, 'seed_bank', 1],
  ['directory', '/a/Seed-Bank', { steward: { name: 'seeds' } }, 'seeds', 0],
  ['directory', '/a/seeds', { steward: { uses: ['files'] } }, 'seeds', 1],
  ['tarball', '/a/x.tgz', { name: '@farm/steward-plugin-seed-bank' }, 'seed_bank', 0],
  ['tarball', '/a/x.tgz', {}, 'unnamed', 1],
] as const)('the %s %s with %j is called %s, with %i faults', (kind, path, json, name, faults) => {
  expect(declarationsOf({ ...EMPTY_PACKAGE, ...json }, { kind, path })).toMatchObject({
    name,
    faults: { length: faults },
  });
});

describe('an import', () => {
  const tree = new Set(['src/a.ts', 'src/b/index.ts', 'src/c.json', 'src/d.css']);
  const resolve = (specifier: string) => resolveImport(specifier, 'src/tools/t.ts', tree);

  it.each(['zod', '@collegium/sdk', 'steward-host/layout', 'node:path'])(
    'of %s is left to the host',
    (name) => {
      expect(resolve(name)).toEqual({ kind: 'provided' });
    },
  );

  it.each([
    ['../a.ts', 'src/a.ts'],
    ['../a.js', 'src/a.ts'],
    ['../a', 'src/a.ts'],
    ['../b', 'src/b/index.ts'],
    ['../c.json', 'src/c.json'],
  ])('of %s finds %s', (specifier, file) => {
    expect(resolve(specifier)).toEqual({ kind: 'own', file });
  });

  it.each([
    ['zod/v4', '"zod" itself'],
    ['fs', 'node:fs'],
    ['node:nothing', 'only the SDK'],
    ['/src/a.ts', 'only the SDK'],
    ['steward-host/plugin', 'steward-host/layout'],
    ['@collegium/sdk/testing', 'only in tests'],
    ['../../../a.ts', 'Copy it'],
    ['./absent.ts', 'Correct the path'],
    ['../d.css', 'Import only .ts'],
  ])('of %s is refused', (specifier, fix) => {
    expect(resolve(specifier)).toMatchObject({ kind: 'refused', fix: expect.stringContaining(fix) });
  });
});

it.each<['skill' | 'reference', string, string[]]>([
  ['skill', 'title: 2027\ndescription: x\ntools: [mail, a::b, a.b]', []],
  ['skill', `title: ${'x'.repeat(81)}\ndescription: ${'x'.repeat(201)}`, ['80 or fewer', '200 or fewer']],
  ['skill', 'name: a\ndescription: x', ['unknown key "name"', 'no title']],
  ['skill', 'title: a\ndescription: x\ntools: mail', ['not a list']],
  ['skill', 'title: a\ndescription: x\ntools: [a:::b]', ['a:::b']],
  ['skill', 'title: a: b', ['not YAML']],
  ['reference', 'title: a\ndescription: x\ntools: [mail]', ['unknown key "tools"']],
])('the front matter of a %s, %j, has the faults %j', (kind, yaml, faults) => {
  const parsed = parseSkillDocument('SKILL.md', `---\n${yaml}\n---\nSteps.`, kind);
  expect(parsed.faults.map(textOf)).toEqual(holding(...faults));
});

it('names every file that breaks a rule, and still compiles the others', async () => {
  const broken = {
    'src/broken.ts': 'export const = 1;',
    'src/skills/Odd_Name/SKILL.md': SKILL,
    'src/skills/bare/notes.md': SKILL,
    'src/skills/good/references/Sizes.md': SKILL,
    'src/skills/good/references/deep/a.md': SKILL,
    'src/skills/good/references/plain.md': 'No front matter.',
    'src/skills/loose.md': SKILL,
    'src/tools/link.ts': `import { absent } from '../helper.ts'; absent();`,
    'src/tools/readme.md': '',
    'src/tools/save.test.ts': '',
    'src/tools/saveAll.ts': toolFile(),
    [`src/tools/${'x'.repeat(59)}.ts`]: toolFile(),
  };
  const sound = {
    'src/helper.ts': 'export const help = 1;',
    'src/skills/.DS_Store': '',
    'src/skills/good/SKILL.md': SKILL,
    'src/tools/.draft.ts': 'not code',
    'src/tools/__tests__/a.test.ts': `import 'vitest';`,
    'src/tools/good.ts': toolFile(),
    'src/tools/leans.ts': `import '../broken.ts';`,
  };

  const { faults, index } = await read(await writeLayout('shed', { ...broken, ...sound }));

  const named = Object.keys(broken).map((file) => file.replace(/\/(SKILL|notes|a)\.md$/, ''));
  expect(faults.map(({ file }) => file).toSorted()).toEqual(named.toSorted());
  expect(index.tools.map(({ name }) => name)).toEqual(['good', 'save_all', 'x'.repeat(59)]);
});

it('asks for a package.json, a config, and a tool or a skill, all at once', async () => {
  const folder = await writeFolder({ 'shed/src/tools/.keep': '' });

  const { faults } = await read(join(folder, 'shed'));

  expect(faults.map(({ file }) => file)).toEqual(['package.json', 'src', 'src/config.ts']);
});

it('reads files as editors save them', async () => {
  const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const folder = await writeFolder({
    'my plugïns/shed/package.json': saved(JSON.stringify(LAYOUT_PACKAGE, null, 2)),
    'my plugïns/shed/src/config.ts': saved(configFile()),
    'my plugïns/shed/src/tools/a.ts': Buffer.from(saved(toolFile()), 'utf16le'),
    'my plugïns/shed/src/skills/a/SKILL.md': saved(SKILL.replace('Steps', 'Étapes')),
  });
  const path = join(folder, 'my plugïns/shed');

  expect((await read(path)).faults).toEqual([]);
  expect(await readSkills(path)).toEqual([
    { name: 'a', title: 'A title', description: 'A use.', body: 'Étapes.', tools: [], references: [] },
  ]);
});

it("reads nothing outside the plugin's folder", async () => {
  const outside = await writeFolder({
    'canary.ts': 'export default "canary";',
    'canary.map': { version: 3, sources: ['canary'], mappings: 'AAAA' },
    'tsconfig.json': 'Not JSON, so a compiler that read it would fail.',
  });
  // esbuild would expand such a path from the folder that it runs in.
  const computed = `\`./${relative('.', outside)}/\${globalThis.name}.ts\``;
  const folder = await writeLayout('shed', {
    'tsconfig.json': { extends: join(outside, 'tsconfig.json') },
    'src/tools/absolute.ts': `export { default } from '${outside}/canary.ts';`,
    'src/tools/computed.ts': `export default await import(${computed});`,
    'src/tools/linked.ts': `export { default } from '../link.ts';`,
    'src/tools/mapped.ts': `${toolFile()}//# sourceMappingURL=${outside}/canary.map`,
    'src/tools/member.ts': `module.require(${computed});`,
    'src/tools/required.ts': `export default require(${computed});`,
  });
  await symlink(join(outside, 'canary.ts'), join(folder, 'src/link.ts'));

  const { faults, output } = await read(folder);

  expect(faults.map(({ file, problem }) => `${file} ${problem}`)).toEqual([
    expect.stringMatching(/absolute.* may not/),
    expect.stringMatching(/computed.* computed as it runs/),
    expect.stringMatching(/linked.* not among its files/),
    expect.stringMatching(/required.* calls require/),
  ]);
  const code = [...output.values()].join();
  const maps = code.match(/(?<=base64,).*/g)!.map((map) => atob(map));
  expect([code, ...maps].join()).not.toContain('canary');
});

it('refuses a few lines that compile to too much', async () => {
  const doublings = Array.from({ length: 20 }, (_, index) => `a${index + 1} = a${index} + a${index}`);
  const source = `export enum Text { a0 = '€€€', ${doublings.join()} }`;

  const { faults, output } = await read(await writeLayout('growing', { 'src/tools/a.ts': source }));

  expect(faults.map(textOf)).toEqual(holding('compiles to more than 32 MiB'));
  expect(output.size).toBe(0);
});

it("stops waiting for the compiler's process once it takes too much memory", async () => {
  const esbuild = await import('esbuild');
  const never = async (signal: AbortSignal) => {
    await Promise.all([esbuild.transform(''), once(signal, 'abort')]);
    throw signal.reason;
  };
  await expect(withinMemory(1, never).finally(esbuild.stop)).rejects.toThrow('more than 1 MiB of memory');
});
