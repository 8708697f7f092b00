import { glob, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { ToolRegistry } from '#libs/tools';
import { eventually, runCli, startCli, startTestServer, type TestServer } from '../../harness/index.js';
import {
  configFile,
  installLayout,
  LAYOUT_PACKAGE,
  toolFile,
  tryInstall,
  writeLayout,
} from '../../harness/layout.js';
import { agentFile, ownerOf } from '../../harness/owner.js';
import { startRegistry, type TestRegistry, writeFolder, writeTarball } from '../../harness/packages.js';
import { PANTRY } from './pantry.js';

let server: TestServer;
let registry: TestRegistry;
const owner = ownerOf(() => server);

beforeAll(async () => {
  registry = await startRegistry();
  Object.assign(process.env, registry.env);
  server = await startTestServer({ plugins: [] });
});

const answering = (text: string) => ({ 'src/tools/ask.ts': toolFile(`execute: () => '${text}'`) });

describe('a plugin with faults', () => {
  let folder: string;

  beforeAll(async () => {
    folder = await writeLayout('tasks', {
      'src/config.ts': configFile(
        'services: {}, settings: {}, storage: { Jars: z.object({ id: z.string() }), lids: z.string() }',
      ),
      'src/helper.ts': 'export const shelf = 1;\nthrow new Error("No shelf.");',
      'src/tools/first.ts': `import '../helper.ts';`,
      'src/tools/second.ts': `import '../helper.ts';`,
      'src/tools/empty.ts': '',
      'src/tools/odd.ts': toolFile('approval: undefined, ask: true, timeoutMs: 0, parameters: z.string()'),
      'src/tools/stranger.ts': `\nimport 'left-pad';`,
    });
  });

  it('is refused for those in its files and those of its import together', async () => {
    const { status, json } = await runCli(['plugins', 'install', folder, '--yes', '--json'], server);

    const { faults, message } = json();
    const fault = (file: string, words: string, line?: number) => ({
      file,
      line,
      problem: expect.stringContaining(words),
      fix: expect.stringMatching(/\w/),
    });
    expect(status).toBe(1);
    expect(faults).toEqual([
      fault('./', 'The name tasks is taken'),
      fault('src/config.ts', 'unknown key "services"'),
      fault('src/config.ts', 'settings are not a zod schema'),
      fault('src/config.ts', '"Jars" cannot name a collection'),
      fault('src/config.ts', 'declares id'),
      fault('src/config.ts', 'lids is not an object schema'),
      fault('src/helper.ts', 'No shelf.', 2),
      fault('src/tools/empty.ts', 'not a tool'),
      fault('src/tools/odd.ts', 'no approval'),
      fault('src/tools/odd.ts', 'timeoutMs'),
      fault('src/tools/odd.ts', 'unknown key "ask"'),
      fault('src/tools/odd.ts', 'must be one object'),
      fault('src/tools/stranger.ts', 'left-pad', 2),
    ]);
    expect(message).toMatch(/^tasks is refused, for 13 faults:[^]*stranger\.ts:2: .*\n {2}Fix: Import only/);
    expect([await owner.get('/api/plugins'), await owner.get('/api/plugin-stages')]).toEqual([[], []]);
  });

  it('is not run without an approval, and is refused for what reading it shows', async () => {
    const { status, stderr } = await runCli(['plugins', 'install', folder], server);

    expect(status).toBe(1);
    expect(stderr).toMatch(/for 2 faults[^]*left-pad[^]*None of its code has run/);
    expect(await owner.get('/api/plugin-stages')).toEqual([]);
  });

  it('keeps its other faults when its import ends the process', async () => {
    const files = { 'src/tools/quit.ts': 'process.exit(3);', 'src/tools/a.d.ts': '' };

    const { status, body } = await tryInstall(server, await writeLayout('quitter', files));

    expect(status).toBe(400);
    expect(body.faults).toMatchObject([
      { file: 'src', problem: expect.stringContaining('status 3') },
      { file: 'src/tools/a.d.ts' },
    ]);
  });
});

it("installs an archive in Collegium's spelling by its hash, with its hosts on the card", async () => {
  const network = [{ host: 'api.example.com', why: 'For prices.' }];
  const inTheirWords = (source: string) => source.replace('steward-host/layout', '@collegium/sdk');
  const spec = await writeTarball({
    'package.json': {
      name: '@farm/seed-bank',
      dependencies: { '@collegium/sdk': '^0.0.1-beta.6', zod: '^4.4.3' },
      steward: { network },
    },
    'src/config.ts': inTheirWords(configFile()),
    'src/tools/ask.ts': inTheirWords(toolFile(`execute: (_args, context) => Object.keys(context).join()`)),
    '.compiled/entry-1.mjs': 'throw new Error("Code that the source does not show.");',
  });

  const { body: card } = await owner.post('/api/plugin-stages', { spec }).expect(201);
  expect(card).toMatchObject({
    name: 'seed_bank',
    format: 'layout',
    hosts: network,
    dependencies: 0,
    warnings: [],
  });
  await owner.post(`/api/plugin-stages/${card.id}/approve`).expect(409);
  await owner.post(`/api/plugin-stages/${card.id}/approve`, { integrity: card.integrity }).expect(200);

  expect((await owner.call('seed_bank.ask')).output).toBe('storage,err,turn,workUnits');
  expect((await owner.get('/api/plugins/seed_bank')).summary.hosts).toEqual(network);
  expect(server.app.get(ToolRegistry).get('seed_bank.ask')?.untrusted).toBe('web');
});

it('installs and updates from a registry, which is asked for none of its dependencies', async () => {
  const publish = (version: string) =>
    registry.publish({
      'package.json': { ...LAYOUT_PACKAGE, name: 'steward-plugin-tide-table', version },
      'src/config.ts': configFile(),
      ...answering(version),
    });
  for (const version of ['1.0.0', '1.1.0']) {
    publish(version);
    await tryInstall(server, 'steward-plugin-tide-table');
    expect((await owner.call('tide_table.ask')).output).toBe(version);
  }
  expect(registry.requests.filter(({ path }) => !path.includes('tide-table'))).toEqual([]);
});

it('keeps its records through an update, a disable and an uninstall, until a purge', async () => {
  const folder = await installLayout(server, 'pantry', PANTRY);
  await owner.call('pantry.stock', { id: 'a', label: 'apricots' });
  await writeFolder(answering('New.'), folder);
  await tryInstall(server, folder);
  expect((await owner.call('pantry.ask')).output).toBe('New.');

  await owner.post('/api/plugins/pantry/disable').expect(200);
  expect(await owner.call('pantry.look')).toMatchObject({ reason: 'unknown-tool' });
  expect(JSON.stringify(await owner.get('/api/skills'))).not.toContain('taking-stock');
  await owner.post('/api/plugins/pantry/uninstall').expect(200);
  await tryInstall(server, folder);
  expect((await owner.call('pantry.look')).output).toBe('apricots');
  expect(JSON.stringify(await owner.get('/api/skills'))).toContain('pantry::taking-stock');

  await owner.writeAgent('cook', agentFile('cook', 'pantry', 'skills: ["pantry::taking-stock"]'));
  await server.api
    .put('/api/tool-settings/pantry')
    .send({ values: { shelves: 4 } })
    .expect(200);
  const options = { purge: true, confirm: 'pantry', detachAgents: true };
  const { body: plan } = await owner.post('/api/plugins/pantry/uninstall', options);
  expect(plan).toMatchObject({ records: 1, agents: [{ entries: ['pantry', 'pantry::taking-stock'] }] });
  expect(await owner.get('/api/agents/cook')).toMatchObject({ problem: null });
  expect(await server.sql('select from steward.records')).toEqual([]);
  expect(await owner.get('/api/tool-settings')).toEqual([]);
});

it('holds back an agent that sets nothing, when the settings as a whole refuse that', async () => {
  const settings = `settings: z.object({ town: z.string().optional() }).refine(({ town }) => town, 'name a town')`;
  await installLayout(server, 'almanac', { 'src/config.ts': configFile(settings), ...answering('Rain.') });
  await owner.writeAgent('farmer', agentFile('farmer', 'almanac'));

  await eventually(async () =>
    expect((await owner.get('/api/agents/farmer')).problem).toContain('name a town'),
  );
});

it('plugins dev serves each save, and the last good one while there are faults', async () => {
  const folder = await writeLayout('draft', { ...answering('One.'), 'dist/left-over.js': '' });
  const dev = startCli(['plugins', 'dev', folder], server);
  const says = (words: string) => eventually(async () => expect(dev.stdout).toContain(words));
  await says('Installed draft');

  await writeFolder({ 'src/tools/ask.ts': 'export default {;' }, folder);
  await says('src/tools/ask.ts:1: It does not compile');
  expect((await owner.call('draft.ask')).output).toBe('One.');

  await writeFolder(answering('Two.'), folder);
  await says('Reloaded draft');
  expect((await owner.call('draft.ask')).output).toBe('Two.');
  await dev.signal('SIGTERM');
});

it('boots without a plugin whose zod it no longer carries, and with the others', async () => {
  const dependencies = { ...LAYOUT_PACKAGE.dependencies, zod: '4.x' };
  await installLayout(server, 'aged', { ...answering('Old.'), 'package.json': { dependencies } });
  await server.close();
  const path = join(server.home, 'plugins.json');
  await writeFile(path, (await readFile(path, 'utf8')).replace('"4.x"', '"3.x"'));
  for await (const index of glob(join(server.home, 'plugins/tide_table/*/.compiled/index.json'))) {
    await writeFile(index, '{"format":0}');
  }

  server = await startTestServer({ plugins: [], env: server.env });

  expect(await owner.get('/api/plugins/aged')).toMatchObject({
    format: 'layout',
    state: 'failed',
    problem: expect.stringContaining('It asks for zod 3.x'),
  });
  expect((await owner.call('tide_table.ask')).message).toContain('compiled by another version of Steward');
  expect(await owner.call('seed_bank.ask')).toMatchObject({ ok: true });
});
