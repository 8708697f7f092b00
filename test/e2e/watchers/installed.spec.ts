import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { Transactions } from '#libs/database';
import { Workers } from '#libs/jobs';
import { Outbox } from '#libs/notifications';
import { Redescriber, Serving } from '#libs/plugin-lifecycle';
import { PluginRecords } from '#libs/plugin-store';
import { Metrics } from '#libs/scheduler';
import { Ticker } from '../../../apps/server/src/background/ticker.service.js';
import { chatSuite } from '../../harness/chat-suite.js';
import { FIXTURES } from '../../harness/confined.js';
import { eventually, runCli, spawnServer, tempFolder } from '../../harness/index.js';
import { says } from '../../harness/model.js';
import { ownerOf } from '../../harness/owner.js';

const suite = chatSuite([]);
const { owner } = suite;

const cli = (...args: string[]) => runCli(args, suite.server);
const sql = async (statement: string) => (await owner.call('harbour.sql', { sql: statement })).output;
const logged = async () =>
  (await sql('select line from harbour.log order by position')).map(({ line }: { line: string }) => line);
const run = async (id: string) => (await owner.post(`/api/watchers/${id}/run`).expect(200)).body;
const findings = async (view = 'open') => (await owner.get(`/api/findings?view=${view}`)).items;
const watcher = async (name: string) =>
  (await owner.get('/api/watchers')).find(({ id }: { id: string }) => id === `harbour.${name}`);
const untilLogged = (lines: string[]) => eventually(async () => expect(await logged()).toEqual(lines));

async function install(spec = join(FIXTURES, 'harbour')) {
  const { body: stage } = await owner.post('/api/plugin-stages', { spec }).expect(201);
  expect((await owner.post(`/api/plugin-stages/${stage.id}/approve`)).body).toMatchObject({
    status: 'installed',
  });
}

beforeAll(() => {
  suite.clock.setTo('2027-01-04T12:00:00Z');
  suite.model.always(says('Seen.'));
});

describe('a confined plugin', () => {
  it('says at its install what will run and how often, and starts by itself', async () => {
    const { status, stdout } = await cli('plugins', 'install', join(FIXTURES, 'harbour'), '--yes');
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /harbour\.moorings, every 6 hours[^]*harbour\.fog, every day[^]*Tide table[^]*harbour\.boats/,
    );
    expect(stdout).toMatch(/\((sandboxed|restricted)\)/);
    await untilLogged(['watching']);
    await eventually(async () => {
      for (const row of await owner.get('/api/watchers')) expect(row.lastRunAt).not.toBeNull();
    });
  });

  it('measures as the holder, with strict parameters and a host that only reads', async () => {
    const metric = suite.server.app.get(Metrics).find('harbour.boats')!;
    const measure = (agentId: string) =>
      metric.measure({}, { agentId, signal: new AbortController().signal });
    expect(await measure('ada')).toEqual({ value: 0, asOf: new Date(0), note: 'For ada' });
    await expect(measure('writer')).rejects.toThrow(/read-only|may only read/);
    await expect(measure('hailer')).rejects.toThrow('owner.notify');
    await expect(metric.parseParams({ berth: 1 })).rejects.toThrow('berth');
  });

  it('tells the owner under its own name, through its own channel', async () => {
    const hail = async (title: string, expected: object) => {
      const { output } = await owner.call('harbour.hail', {
        urgency: 'now',
        title,
        plugin: 'other',
        kind: 'approval',
      });
      await eventually(async () =>
        expect(await owner.get(`/api/notifications/${output.id}`)).toMatchObject(expected),
      );
    };
    await hail('Gale', { state: 'sent', kind: 'plugin', plugin: 'harbour' });
    expect(await logged()).toContain('radio: Gale');
    suite.clock.passHours(2);
    await hail('Static', { state: 'failed', deliveries: [{ note: 'The line is bad.' }] });
    expect(await owner.call('harbour.hail', { urgency: 'soon', title: 'Gale' })).toMatchObject({
      ok: false,
      message: expect.stringContaining('urgency'),
    });
  });

  it('has its process ended when a poll spins, and its watch started again after that and after a crash', async () => {
    await sql("truncate harbour.log; insert into harbour.boats values ('Fog')");
    expect(await run('fog')).toEqual({ ok: false, error: expect.stringMatching(/within|time/) });
    await sql('truncate harbour.boats');
    await eventually(async () => expect(await logged()).toContain('watching'));
    expect([await run('fog'), await run('moorings')]).toEqual([{ ok: true }, { ok: true }]);

    await sql('truncate harbour.log');
    await owner.call('harbour.sink');
    suite.clock.passHours(0.1);
    await untilLogged(['watching']);
  });

  it('starts one run for each key, however often it polls', async () => {
    await sql("insert into harbour.boats values ('Tern'), ('Skua')");
    expect([await run('arrivals'), await run('arrivals')]).toEqual([{ ok: true }, { ok: true }]);
    expect(await suite.server.sql("select from steward.runs where input like 'Greet %'")).toHaveLength(2);
  });
});

describe('from the command line', () => {
  it('runs a watcher, lists its findings and takes an action', async () => {
    expect((await cli('watchers', 'run', 'harbour.moorings', '--json')).json()).toEqual({ ok: true });
    const listed = (await cli('findings', 'list', '--json')).json();
    expect(listed).toMatchObject([
      { key: 'adrift:Tern', severity: 'urgent', title: 'Tern is adrift' },
      { key: 'adrift:Skua', severity: 'urgent', title: 'Skua is adrift' },
    ]);
    const [{ id }] = listed;
    const [shown, unsure, missing, watchers] = await Promise.all([
      cli('findings', 'show', id),
      cli('findings', 'act', id, '1'),
      cli('watchers', 'run', 'harbour.none', '--json'),
      cli('watchers', 'list'),
    ]);
    expect(shown.stdout).toContain('1. Tow it in (with --yes: It costs a fee.)');
    expect([unsure.status, unsure.stderr]).toEqual([1, expect.stringContaining('add --yes')]);
    expect([missing.status, missing.json()]).toEqual([
      1,
      { ok: false, error: expect.stringContaining('no watcher') },
    ]);
    expect(watchers.stdout).toMatch(/harbour\.moorings +sentinel +every 6 hours +ok .* 2$/m);

    expect((await cli('findings', 'act', id, '1', '--yes')).status).toBe(0);
    await eventually(async () => expect(await findings()).toMatchObject([{ key: 'adrift:Skua' }]));
  });

  it('clears all', async () => {
    expect((await cli('findings', 'clear', '--json')).json()).toEqual({ count: 1 });
    const [{ id }] = await findings('aside');
    await owner.post('/api/findings/restore', { ids: [id] }).expect(200);
  });
});

describe('its life cycle', () => {
  const missions = async () => (await owner.get('/api/missions')).items;

  it('stands everything down while it is disabled, and picks up where it was', async () => {
    expect(await missions()).toEqual([]);
    expect((await cli('missions', 'add-defaults')).status).toBe(0);
    await sql('truncate harbour.log');
    await owner.post('/api/plugins/harbour/disable').expect(200);
    expect([await watcher('moorings'), await findings()]).toEqual([undefined, []]);
    expect(await missions()).toMatchObject([{ state: 'paused' }]);
    expect(JSON.stringify(await owner.get('/api/notifications/channels'))).not.toContain('harbour.radio');
    expect(suite.server.app.get(Metrics).find('harbour.boats')).toBeUndefined();

    await owner.post('/api/plugins/harbour/enable').expect(200);
    expect(await findings()).toMatchObject([{ key: 'adrift:Skua' }]);
    expect(await missions()).toMatchObject([{ isEnabled: true, problem: null }]);
    await untilLogged(['stopped', 'watching']);
  });

  it('runs from a record of the first edition, and completes it if the files agree with it', async () => {
    const { app } = suite.server;
    const recordFirstEdition = (sentinelEvery: number) =>
      app.get(PluginRecords).change('harbour', ({ records }) => {
        const record = records.get('harbour')!;
        const {
          edition: _edition,
          metrics: _metrics,
          ...kept
        } = record.descriptor as Record<string, unknown>;
        const descriptor = {
          ...kept,
          sentinels: [{ id: 'harbour.moorings', description: 'Looks.', every: sentinelEvery }],
          sources: ['harbour.arrivals', 'fog'].map((id) => ({ id, description: 'Polls.', every: 86_400 })),
          missions: [{ id: 'tides', name: 'Tide table', cron: '0 7 1 1 *' }],
          ignored: ['metrics'],
        };
        return { record: { ...record, descriptor } };
      });
    const summary = async () => {
      await app.get(Redescriber).catchUp();
      await app.get(Serving).follow();
      return (await owner.get('/api/plugins/harbour')).summary;
    };

    await recordFirstEdition(21_600);
    await app.get(Serving).follow();
    await eventually(async () =>
      expect(await summary()).toMatchObject({ notes: [], metrics: [{ id: 'harbour.boats' }] }),
    );
    await eventually(async () => expect(await watcher('arrivals')).toMatchObject({ isWatching: true }));

    await recordFirstEdition(60);
    await eventually(async () =>
      expect((await summary()).notes).toEqual([expect.stringContaining('Install the same version again')]),
    );
    expect(await run('moorings')).toEqual({ ok: true });
    await install();
    expect((await summary()).notes).toEqual([]);
  });

  it('resolves its findings and switches its missions off at an uninstall, and forgets them at a purge', async () => {
    expect(await owner.get('/api/plugins/harbour/uninstall')).toMatchObject({ findings: 1, missions: 1 });
    await owner.post('/api/plugins/harbour/uninstall').expect(200);
    expect(await watcher('moorings')).toBeUndefined();
    expect(await suite.server.sql('select from steward.findings where resolved_at is null')).toEqual([]);
    expect(await missions()).toMatchObject([{ name: 'Tide table', isEnabled: false }]);

    await install();
    await eventually(async () => expect(await findings()).toMatchObject([{ key: 'adrift:Skua' }]));
    await owner.post('/api/plugins/harbour/uninstall', { purge: true, confirm: 'harbour' }).expect(200);
    expect(await suite.server.sql("select from steward.watchers where owner = 'harbour'")).toEqual([]);

    await install();
    await sql("insert into harbour.boats values ('Tern')");
    expect(await run('arrivals')).toEqual({ ok: true });
    expect(await suite.server.sql("select from steward.runs where input like 'Greet Tern%'")).toHaveLength(2);
  });

  it('resolves the findings of a sentinel that an update has renamed', async () => {
    await run('moorings');
    const folder = await tempFolder();
    await cp(join(FIXTURES, 'harbour'), folder, { recursive: true });
    const entry = join(folder, 'index.js');
    await writeFile(entry, (await readFile(entry, 'utf8')).replace('harbour.moorings', 'harbour.berths'));
    await install(folder);
    await run('berths');
    expect(
      await suite.server.sql('select watcher_id from steward.findings where resolved_at is null'),
    ).toEqual([{ watcher_id: 'harbour.berths' }]);
  });

  it('misses no message that is due at a boot, though it is slow to start', async () => {
    const { app, home, env } = suite.server;
    suite.clock.setTo(new Date().toISOString());
    await writeFile(join(home, 'plugin-data/harbour/becalmed'), '');
    await app.get(Ticker).stop();
    await app.get(Workers).stop();
    const draft = { kind: 'report', urgency: 'now', title: 'Calm', ask: 'Row' } as const;
    const { id } = await app.get(Transactions).run((tx) => app.get(Outbox).send(tx, draft));
    await suite.server.close();

    const restarted = await spawnServer({ env });
    await eventually(async () => {
      expect((await restarted.api.get(`/api/notifications/${id}`)).body.state).toBe('sent');
    });
    const { output } = await ownerOf(() => restarted).call('harbour.sql', {
      sql: 'select line from harbour.log',
    });
    expect(output).toContainEqual({ line: 'radio: Calm, Row' });
  });
});
