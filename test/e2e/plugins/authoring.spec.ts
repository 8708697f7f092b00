import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, it } from '@jest/globals';
import {
  ROOT,
  runCli,
  startChild,
  startTestServer,
  tempFolder,
  type TestServer,
} from '../../harness/index.js';
import { tryInstall } from '../../harness/layout.js';
import { ownerOf } from '../../harness/owner.js';
import { startRegistry, type TestRegistry } from '../../harness/packages.js';

let server: TestServer;
let folder: string;
let registry: TestRegistry;

beforeAll(async () => {
  server = await startTestServer();
  registry = await startRegistry();
  folder = join(await tempFolder(), 'my notés');
});

const steward = (...args: string[]) => runCli([...args, '--json'], server);

/** Runs `npm install` in a new plugin, and returns a way to run npm there. */
async function setUp(plugin: string) {
  const npm = async (...args: string[]) => {
    const child = startChild(['npm', '--prefix', plugin, ...args], { ...registry.env, NODE_OPTIONS: '' });
    expect({ status: await child.exited, said: child.stdout + child.stderr }).toMatchObject({ status: 0 });
    return child.stdout;
  };
  // The three public packages come from this checkout, so that the test needs no network.
  const path = join(plugin, 'package.json');
  const json = JSON.parse(await readFile(path, 'utf8'));
  const local = (name: string) => ({ [name]: `file:${join(ROOT, 'node_modules', name)}` });
  const devDependencies = { ...json.devDependencies, ...local('typescript'), ...local('@types/node') };
  await writeFile(path, JSON.stringify({ ...json, dependencies: local('zod'), devDependencies }));
  await npm('install', '--ignore-scripts', '--no-audit', '--no-update-notifier');
  await writeFile(path, JSON.stringify(json));
  return npm;
}

it('takes a plugin from init to a called tool, asking no registry for Steward', async () => {
  expect((await steward('plugins', 'init', 'to-do', '--dir', folder)).status).toBe(0);
  const npm = await setUp(folder);

  await npm('run', 'build');
  expect(await npm('test')).toMatch(/pass 1\b/);
  expect((await steward('plugins', 'install', folder, '--yes')).status).toBe(0);
  await steward('tools', 'call', 'to-do.add', '--args', '{"text":"Post the letter"}');
  expect((await steward('tools', 'call', 'to-do.list')).json()).toEqual({
    ok: true,
    output: { notes: [{ id: 1, text: 'Post the letter' }] },
  });
  expect(registry.requests.filter(({ path }) => /steward/.test(path))).toEqual([]);
}, 120_000);

it('starts a layout plugin that type-checks, passes its tests and installs', async () => {
  const dir = join(await tempFolder(), 'my jottings');
  expect((await steward('plugins', 'init', 'jots', '--format', 'layout', '--dir', dir)).status).toBe(0);
  const npm = await setUp(dir);

  expect(await npm('test')).toMatch(/pass 2\b/);
  expect((await tryInstall(server, dir)).body.plugin).toMatchObject({ name: 'jots', format: 'layout' });
  const owner = ownerOf(() => server);
  await owner.call('jots.add', { text: 'Post the letter' });
  expect((await owner.call('jots.list')).output).toContain('Post the letter');
}, 120_000);

it('names the file and line of a broken import rule', async () => {
  await writeFile(join(folder, 'src/extra.ts'), "\uFEFF// A helper.\r\nimport 'steward-host/testing';\r\n");
  const checked = await steward('plugins', 'check', folder);
  expect(checked.status).toBe(1);
  expect(checked.json().problems).toMatchObject([{ file: 'src/extra.ts', line: 2 }]);
});

it.each([
  ['to-do', 'already exists'],
  ['memory', 'is taken'],
  ['../up', 'starts with a letter'],
])('refuses to init %s', async (name, why) => {
  const refused = await steward('plugins', 'init', name, '--dir', folder);
  expect([refused.status, refused.json().message]).toEqual([1, expect.stringContaining(why)]);
});
