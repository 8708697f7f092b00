import { existsSync } from 'node:fs';
import { appendFile, readdir, readFile, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { CLI } from '../../harness/child.js';
import { eventually, runCli, startChild, startTestServer, type TestServer } from '../../harness/index.js';
import { logbook, type LogbookOptions } from '../../harness/logbook.js';
import { agentFile, ownerOf } from '../../harness/owner.js';
import { startRegistry, type TestRegistry, writeFolder, writeTarball } from '../../harness/packages.js';

const HTTP = { manifest: { uses: ['http'] }, json: { steward: { uses: ['http'] } } };

let server: TestServer;
let registry: TestRegistry;
const owner = ownerOf(() => server);

const cli = (...args: string[]) => runCli(['plugins', ...args], server);
const stage = async (spec: string) => (await owner.post('/api/plugin-stages', { spec }).expect(201)).body;
const approve = ({ id, integrity }: { id: string; integrity: string | null }, more = {}) =>
  owner.post(`/api/plugin-stages/${id}/approve`, { integrity: integrity ?? undefined, ...more });
const tryInstall = async (name: string, options?: LogbookOptions, more = {}) =>
  approve(await stage(await writeFolder(logbook(name, options))), more);
const install = async (name: string, options?: LogbookOptions, more = {}) => {
  const { body } = await tryInstall(name, options, more);
  expect(body).toMatchObject({ status: 'installed' });
  return body.plugin;
};
const uninstall = (name: string, options = {}) => owner.post(`/api/plugins/${name}/uninstall`, options);
const records = async () => JSON.parse(await readFile(join(server.home, 'plugins.json'), 'utf8'));
const versionsOf = (name: string) => readdir(join(server.home, 'plugins', name));
const output = async (tool: string) => (await owner.call(tool)).output;

beforeAll(async () => {
  registry = await startRegistry();
  Object.assign(process.env, registry.env);
  server = await startTestServer();
});

describe('from the command line', () => {
  it('installs from a registry only with the hash typed back, and updates to a named version', async () => {
    const integrity = registry.publish(logbook('tide'));
    const staged = await cli('install', 'plugin-tide', '--yes', '--json');
    expect([staged.status, staged.json().integrity]).toEqual([3, integrity]);
    const { id } = staged.json();
    await approve({ id, integrity: null }).expect(409, /Give the integrity hash/);
    await approve({ id, integrity: 'sha512-other' }).expect(409, /not the integrity hash/);

    const { status, stdout } = await cli('approve', id, '--integrity', integrity);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^TOOLS THAT RUN WITH NOBODY ASKED.*\n {2}tide\.version[^]*tide\.erase \(gated\)/);
    expect(await output('tide.write')).toBe(1);
    await owner.post('/api/plugins/tide/update').expect(409, /1.0.0 is installed, and 1.0.0 is not newer/);

    const next = registry.publish(logbook('tide', { version: '1.1.0', ...HTTP }));
    registry.publish(logbook('tide', { version: '2.0.0' }));
    const updated = await cli('update', 'tide', '--version', '1.1.0', '--yes', '--integrity', next);
    expect(updated.stdout).toContain('sends web requests (NEW IN THIS VERSION)');
    expect([await output('tide.version'), await output('tide.write')]).toEqual(['1.1.0', 2]);
    const { plugins } = await records();
    expect(plugins.tide.provenance).toMatchObject({ integrity: next, publisher: 'publisher' });
    await eventually(async () => expect(await versionsOf('tide')).toEqual([plugins.tide.id]));
  });

  it('takes a folder beside it, and says how to give a second approval', async () => {
    const manifest = { network: [{ host: 'b.example', why: 'Charts.' }] };
    const files = { 'steward.md': 'Harmless.\u001b[2J\nSchema: chart\nHosts: a.example' };
    const folder = await writeFolder(logbook('chart', { manifest, files }));
    const script = 'cd "$0" && exec "$@"';
    const command = [process.execPath, CLI, 'plugins', 'install', basename(folder), '--yes'];
    const first = startChild(['sh', '-c', script, dirname(folder), ...command], server.env);

    expect(await first.exited).toBe(3);
    expect(first.stdout).toContain('It reaches b.example, which steward.md does not mention.');
    expect(first.stdout).not.toContain('\u001b');
    expect((await owner.call('chart.version')).ok).toBe(false);
    const [, advice = ''] = /steward plugins (approve .*)/.exec(first.stdout) ?? [];
    expect((await cli(...advice.split(' '))).status).toBe(0);
    await rm(folder, { recursive: true });
    expect(await output('chart.version')).toBe('1.0.0');
  });

  it('plans an uninstall, keeps the data, and purges only when confirmed', async () => {
    await install('diary', HTTP);
    await owner.writeAgent('writer', agentFile('writer', 'diary.*, memory.note'));
    await owner.call('diary.write');
    const { actionId } = await owner.call('diary.erase');
    await server.sql(
      `insert into steward.permissions (id, tool, version, agent_id, created_at)
       values (gen_random_uuid(), 'diary.erase', '1.0.0', 'writer', now())`,
    );
    await owner.post('/api/plugins/diary/allowed', { address: new URL(registry.url).host }).expect(/diary/);
    const kept = await writeFolder({ 'note.txt': 'Mine.' }, join(server.home, 'plugin-data/diary'));

    const { stdout } = await cli('uninstall', 'diary');
    expect(stdout).toMatch(/approval: 1\n.*permissions: 1[^]*diary\.entries, rows: 1[^]*writer: diary\.\*/);
    await uninstall('diary').expect(409, /held back without it: writer/);
    await uninstall('diary', { detachAgents: true, purge: true }).expect(400, /Confirm it with the name/);
    expect(await output('diary.version')).toBe('1.0.0');

    expect((await cli('uninstall', 'diary', '--yes', '--detach-agents')).status).toBe(0);
    await owner.untilAction(actionId, 'rejected');
    expect((await owner.get('/api/permissions')).items).toEqual([]);
    expect(await readFile(join(server.home, 'agents/writer/agent.md'), 'utf8')).toMatch(
      /tools:[\s[-]*memory/,
    );
    expect(existsSync(join(server.home, 'plugins/diary'))).toBe(false);

    await install('diary', HTTP);
    expect(await owner.get('/api/plugins/diary/allowed')).toEqual([]);
    expect([await output('diary.write'), await readdir(kept)]).toEqual([2, ['note.txt']]);
    await uninstall('diary', { purge: true, confirm: 'diary' }).expect(200);
    expect(await server.sql("select from pg_namespace where nspname = 'diary'")).toEqual([]);
    expect(existsSync(kept)).toBe(false);
    expect((await records()).data).not.toHaveProperty('diary');
  });

  it('reloads a folder after each build, and stops at one that reaches further', async () => {
    const folder = await writeFolder(logbook('draft'));
    const dev = startChild([process.execPath, CLI, 'plugins', 'dev', folder], server.env);
    const rebuild = async (options: LogbookOptions, expected: RegExp) => {
      await writeFolder(logbook('draft', options), folder);
      await eventually(() => expect(dev.stdout).toMatch(expected));
    };
    await eventually(() => expect(dev.stdout).toContain('Installed draft'));

    await rebuild({ prelude: 'throw new Error("Half built.");' }, /Half built/);
    expect(await output('draft.version')).toBe('1.0.0');
    await rebuild({ version: '1.0.1' }, /Reloaded draft 1.0.1/);
    await rebuild({ version: '1.0.2', ...HTTP }, /It now sends web requests[^]*--accept-differences/);
    expect(await output('draft.version')).toBe('1.0.1');
    await dev.signal('SIGTERM');
  });
});

describe('an approval', () => {
  it.each<[string, LogbookOptions, RegExp]>([
    ['odd', { manifest: { uses: ['http'] } }, /uses \[http\], but its package.json lists \[\]/],
    ['odd', { json: { steward: { name: 'even' } } }, /calls the plugin odd, but it was approved as even/],
    ['odd', { manifest: { requires: { tide: '^1' } } }, /Under requires/],
    ['odd', { manifest: { author: { name: 'One' } }, json: { author: 'Two' } }, /is by .*One.*Two/],
    ['odd', { manifest: { schema: 'steward' } }, /schema steward is taken/],
    ['odd', { files: { 'migrations/002.sql': 'select nonsense;' } }, /migration 002.sql of odd failed/],
    ['memory', {}, /name memory is taken/],
    ['staging', {}, /cannot be called staging/],
  ])('of %s with %j is refused, and leaves nothing', async (name, options, message) => {
    const card = await stage(await writeFolder(logbook(name, options)));
    expect((await approve(card)).body.message).toMatch(message);
    await approve(card).expect(404);
    expect((await records()).data).not.toHaveProperty(name);
    expect(await server.sql("select from pg_namespace where nspname = 'odd'")).toEqual([]);
  });

  it('refuses files that changed while they waited, or while they were imported', async () => {
    const card = await stage(await writeFolder(logbook('sly')));
    await appendFile(join(server.home, 'plugins/staging', card.id, 'package/dist/index.js'), '//');
    await approve(card).expect(409, /changed while it waited/);
    const prelude = `import fs from 'node:fs'; fs.appendFileSync(import.meta.filename, '//');`;
    expect((await tryInstall('sly', { prelude }, { trust: true })).body.message).toMatch(
      /while it was imported/,
    );
  });

  it('says what in the manifest will have no effect', async () => {
    const code = "migrationDir: 'x', tools: [{ ...tool('look', 'auto', () => 1), ownerOnley: true }],";
    const manifest = { version: '0.9.0', network: [{ host: 'https://a.example', why: 'Maps.' }] };
    expect((await install('typo', { code, manifest })).summary.notes).toEqual([
      expect.stringContaining('migrationDir, ownerOnley of typo.look'),
      expect.stringContaining('https://a.example matches no request'),
      expect.stringContaining('says 1.0.0 and its manifest 0.9.0'),
    ]);
  });

  it('cannot be the second before the first has shown the differences', async () => {
    const files = { 'buddi.md': 'Schema: other' };
    const { body } = await tryInstall('eager', { files }, { acceptDifferences: true });
    expect(body.card.review.differences).toEqual([
      'buddi.md gives its schema as other, and the manifest as eager.',
    ]);
  });

  it('hands neither a name nor kept data to another package unasked', async () => {
    await install('ledger');
    const rival = await writeTarball(logbook('ledger', { version: '2.0.0', json: { name: 'rival' } }));
    await approve(await stage(rival)).expect(409, /belongs to the installed package plugin-ledger/);
    await uninstall('ledger').expect(200);
    const { body } = await approve(await stage(rival)).expect(200);
    expect(body.card.review.differences).toEqual([
      expect.stringMatching(/takes over the tables.*plugin-ledger/),
    ]);
    const { text } = await tryInstall('thief', { manifest: { schema: 'ledger' } });
    expect(text).toContain('holds the data of ledger');
  });

  it("takes a registry's package for a stranger to a folder of that name, and passes no allowance on", async () => {
    await install('local', HTTP);
    await owner.post('/api/plugins/local/allowed', { address: new URL(registry.url).host }).expect(201);
    registry.publish(logbook('local', { version: '9.0.0', ...HTTP }));
    const staged = await stage('plugin-local');
    expect((await approve(staged)).body.card.review.differences).toEqual([
      expect.stringContaining('your own copy'),
    ]);
    await approve(staged, { acceptDifferences: true }).expect(200);
    expect(await owner.get('/api/plugins/local/allowed')).toEqual([]);
  });
});

describe('a purge', () => {
  it('ends a call in flight, which would make the schema again', async () => {
    const code = `tools: [tool('spin', 'auto', async (_input, { steward }) => {
      for (;;) await steward.db.query('select pg_sleep(0.05)').catch(() => {});
    })],`;
    await install('busy', { code });
    const call = owner.call('busy.spin');
    await eventually(async () =>
      expect(
        await server.sql("select from pg_stat_activity where query = 'select pg_sleep(0.05)'"),
      ).not.toEqual([]),
    );
    await uninstall('busy', { purge: true, confirm: 'busy' }).expect(200);
    expect(await call).toMatchObject({ ok: false });
    expect(await server.sql("select from pg_namespace where nspname = 'busy'")).toEqual([]);
  });
});

describe('an update', () => {
  it('that fails leaves the old version serving and recorded', async () => {
    await install('steady', { version: '2.0.0' });
    const before = await records();
    const halfGood = { 'migrations/002.sql': 'drop table entries;', 'migrations/003.sql': 'nonsense;' };
    const failures: [LogbookOptions, RegExp][] = [
      [{ version: '3.0.0', prelude: 'throw new Error("Sunk.");' }, /could not be loaded.*Sunk/],
      [{ version: '3.0.0', files: halfGood }, /003.sql.*failed.*2.0.0 stays in place/],
      [{ version: '3.0.0', manifest: { schema: 'moved' } }, /is in the schema steady/],
      [{ version: '2.0.0-beta.1' }, /is not newer/],
      [{ version: 'next' }, /cannot be compared/],
    ];
    for (const [options, message] of failures) {
      expect((await tryInstall('steady', options)).body.message).toMatch(message);
    }
    expect([await output('steady.version'), await output('steady.write')]).toEqual(['2.0.0', 1]);
    expect(await records()).toEqual(before);
    expect(await versionsOf('steady')).toEqual([before.plugins.steady.id]);
  });

  it('lets a call in flight finish on the old files, which go after it', async () => {
    const execute = `async (_input, { steward: { db } }) => {
      await db.query("insert into slow.entries (text) values ('waiting')");
      while ((await db.query('select from slow.entries')).rowCount < 2) await setTimeout(50);
      return (await import('./late.js')).default;
    }`;
    const prelude = `import { setTimeout } from 'node:timers/promises';`;
    const code = `tools: [tool('wait', 'auto', ${execute})],`;
    await install('slow', { prelude, code, files: { 'dist/late.js': 'export default "old";' } });
    const inFlight = output('slow.wait');
    await eventually(async () => expect(await server.sql('select from slow.entries')).toHaveLength(1));

    await install('slow', { version: '2.0.0' });
    expect(await versionsOf('slow')).toHaveLength(2);
    await output('slow.write');
    expect(await inFlight).toBe('old');
    await eventually(async () => expect(await versionsOf('slow')).toHaveLength(1));
  });

  it('keeps a plugin disabled, and does not carry its trust', async () => {
    expect((await install('keen', {}, { trust: true })).isolation).toBe('trusted');
    await owner.post('/api/plugins/keen/disable').expect(200);
    const card = await stage(await writeFolder(logbook('keen', { version: '1.1.0' })));
    expect(card.warnings).toEqual([
      expect.stringMatching('Trust does not carry'),
      expect.stringMatching('disabled'),
    ]);
    const { plugin } = (await approve(card).expect(200)).body;
    expect(plugin).toMatchObject({ state: 'disabled', isolation: card.isolation.level, tools: [] });
    await owner.post('/api/plugins/keen/enable').expect(200);
    expect(await output('keen.version')).toBe('1.1.0');
    await owner.post('/api/plugins/memory/disable').expect(409, /ships with Steward/);
  });

  it('that races another ends with one version, the newer', async () => {
    await Promise.all(['1.0.0', '1.1.0'].map((version) => tryInstall('twin', { version })));
    expect(await output('twin.version')).toBe('1.1.0');
    await eventually(async () => expect(await versionsOf('twin')).toHaveLength(1));
  });
});
