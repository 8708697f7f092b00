import { describe, expect, it } from '@jest/globals';
import { Assets } from '#libs/files';
import { LiveEvents } from '#libs/kernel';
import { readManifest } from '#libs/plugin-guest';
import { PNG } from '../../harness/chat-suite.js';
import { eventually, runCli } from '../../harness/index.js';
import { answerAs, deskSuite, KYOTO, widget, world } from './home-desk.js';

const choices = (...values: string[]) => values.map((value) => ({ value, label: value.toUpperCase() }));

const tuned = widget('tuned', {
  settings: [
    { key: 'view', kind: 'select', label: 'View', options: choices('day', 'week'), inTitle: true },
    {
      key: 'trays',
      kind: 'multiselect',
      label: 'Trays',
      options: answerAs('trays', choices('in', 'out', 'old')),
      inTitle: true,
    },
    { key: 'loud', kind: 'toggle', label: 'Loud', default: true },
    { key: 'note', kind: 'text', label: 'Note', max: 5 },
    { key: 'where', kind: 'place', label: 'Where', inTitle: true },
    { key: 'time', kind: 'timeFormat', label: 'Times' },
  ],
});
const suite = deskSuite({
  widgets: [
    widget('plain', { refreshSeconds: 300 }),
    tuned,
    widget('secret', { sensitive: true, sizes: ['small'] }),
  ],
});
const { owner, clock } = suite;

const board = async (surface = 'home') => (await owner.get(`/api/placements/${surface}`)).widgets;
const ids = async (surface?: string) => (await board(surface)).map(({ id }: { id: string }) => id);
const placed = async (id: string) => (await board()).find((one: { id: string }) => one.id === id);
const add = (name: string, more = {}, surface = 'home') =>
  owner.post(`/api/placements/${surface}`, { widget: name, ...more });
const change = (id: string, changes: object) =>
  suite.server.api.patch(`/api/placements/home/${id}`).send(changes);
const addPlace = (label: string, timezone = 'UTC') =>
  owner.post('/api/places', { label, address: '1 Quay St', latitude: 1, longitude: 2, timezone }).expect(201);

async function settingsGiven() {
  await board();
  return world.asked.findLast(({ name }) => name === 'tuned')?.request?.settings;
}

describe('placements', () => {
  it('starts with all that is not sensitive, and the lock screen follows Home until it is arranged', async () => {
    expect(await ids()).toEqual(['desk.plain', 'desk.tuned', 'steward.clock']);
    for (const name of ['desk.secret', 'desk.plain', 'desk.plain']) await add(name).expect(201);
    expect(await ids('lock')).toEqual(['desk.plain', 'desk.tuned', 'steward.clock', 'desk.plain-2']);

    await add('desk.tuned', {}, 'lock').expect(409, /room for 4/);
    await suite.server.api.delete('/api/placements/lock/desk.tuned').expect(204);
    await add('desk.secret', {}, 'lock').expect(400, /sensitive/);
    await change('desk.plain-3', { position: 0 }).expect(200);
    await change('desk.plain', { position: 99 }).expect(200);
    expect(await ids('lock')).toEqual(['desk.plain', 'steward.clock', 'desk.plain-2']);
    expect(await ids()).toEqual([
      'desk.plain-3',
      'desk.tuned',
      'steward.clock',
      'desk.secret',
      'desk.plain-2',
      'desk.plain',
    ]);

    await suite.server.api.delete('/api/placements/home').expect(204);
    expect(await ids()).toHaveLength(3);
  });

  it('loses none of those added at once, and stops at 24', async () => {
    const replies = await Promise.all(Array.from({ length: 23 }, () => add('desk.plain')));
    expect(replies.filter(({ status }) => status === 409)).toHaveLength(2);
    expect(new Set(await ids()).size).toBe(24);
  });

  it("keeps a disabled plugin's placements for its return", async () => {
    await change('desk.tuned', { size: 'medium' }).expect(200);
    await suite.install({}, false);
    await add('steward.clock').expect(201);
    expect(await ids()).toEqual(['steward.clock', 'steward.clock-2']);
    await suite.install();
    expect(await board()).toMatchObject([{}, { id: 'desk.tuned', size: 'medium' }, {}, {}]);
  });

  it('takes a widget off the lock screen once it is sensitive, and to a size that it still has', async () => {
    await add('desk.plain', { size: 'medium' }, 'lock').expect(201);
    await change('desk.tuned', { size: 'medium' }).expect(200);
    await suite.install({ widgets: [widget('plain', { sensitive: true }), { ...tuned, sizes: ['small'] }] });
    expect(await ids('lock')).toEqual(['desk.tuned', 'steward.clock']);
    expect((await placed('desk.tuned')).size).toBe('small');
  });

  it('does not produce a sensitive widget until it is revealed', async () => {
    await add('desk.secret', { size: 'medium' }).expect(400, /does not come in/);
    await add('desk.secret').expect(201);
    await owner.get('/api/widgets');
    await owner.post('/api/widgets/preview', { widget: 'desk.secret' }).expect(200, /masked/);
    expect(await placed('desk.secret')).toMatchObject({ state: 'masked', body: null });
    expect(world.timesAsked('secret')).toBe(0);
    expect((await owner.get('/api/home?reveal=widget:desk.secret')).widgets.at(-1).body.value).toBe('secret');
  });
});

describe('caching', () => {
  it('shares one call between placements set alike, also while it is in flight', async () => {
    const slow = Promise.withResolvers();
    world.answers.plain = slow.promise;
    await add('desk.plain');
    await add('desk.plain', { size: 'medium' });
    await eventually(async () => {
      const { widgets } = await owner.get('/api/home?brief=true');
      expect(widgets.slice(0, 2)).toMatchObject([{ state: 'loading' }, { state: 'ready' }]);
    });
    const reads = Promise.all([board(), board('lock')]);
    slow.resolve({ kind: 'text', text: 'Here' });
    expect((await reads)[1][3].body.text).toBe('Here');
    expect(world.timesAsked('plain')).toBe(2);
  });

  it('keeps a body for its time, then marks it stale on a failure and tries again after a minute', async () => {
    await board();
    world.answers.plain = new Error('down');
    clock.pass(299);
    expect(await owner.get('/api/home')).toMatchObject({
      nextReadMs: 1_000,
      widgets: [{ state: 'ready' }, {}, {}],
    });
    clock.pass(1);
    expect(await board()).toMatchObject([
      { state: 'stale', body: { value: 'plain' } },
      { state: 'ready' },
      {},
    ]);
    world.answers.plain = null;
    clock.pass(59);
    expect((await placed('desk.plain')).state).toBe('stale');
    clock.pass(1);
    expect(await placed('desk.plain')).toMatchObject({ state: 'empty', body: null });
    expect(world.timesAsked('plain')).toBe(3);
  });

  it('gives up on a widget that never answers', async () => {
    world.answers.plain = new Promise(() => {});
    expect(await board()).toMatchObject([{ state: 'failed' }, { state: 'ready' }, {}]);
  });

  it("drops bodies on an update, the owner's own call, and a change of profile or places", async () => {
    await board();
    suite.server.app.get(LiveEvents).publish({ type: 'screens.changed', plugin: 'desk', isByOwner: false });
    await board();
    expect(world.timesAsked('plain')).toBe(1);
    const causes = [
      () => suite.install(),
      () => owner.call('desk.touch'),
      () => suite.server.api.patch('/api/profile').send({ name: 'Ada' }),
      () => addPlace('Home'),
    ];
    for (const [index, cause] of causes.entries()) {
      await cause();
      await board();
      expect(world.timesAsked('plain')).toBe(index + 2);
    }
  });

  it("keeps the last good body through the owner's call, and asks again for one that the call overtook", async () => {
    await board();
    world.answers.plain = new Error('down');
    await owner.call('desk.touch');
    expect(await placed('desk.plain')).toMatchObject({ state: 'stale', body: { value: 'plain' } });

    const slow = Promise.withResolvers();
    world.answers.plain = slow.promise;
    await owner.call('desk.touch');
    await owner.get('/api/home?brief=true');
    world.answers.plain = { kind: 'stat', value: 'after' };
    await owner.call('desk.touch');
    const read = placed('desk.plain');
    slow.resolve({ kind: 'stat', value: 'before' });
    expect((await read).body.value).toBe('after');
  });

  it('scrubs a secret before it cuts the line that holds it', async () => {
    world.answers.plain = { kind: 'stat', value: '1', caption: `Key: ${suite.server.token}` };
    expect((await placed('desk.plain')).body.caption).toBe('Key: ‹secret:STEWARD_TOKEN›');
  });

  it('forgets the answer that was used longest ago, past a hundred', async () => {
    const preview = (note: number) =>
      owner.post('/api/widgets/preview', { widget: 'desk.tuned', settings: { note: `${note}` } }).expect(200);
    for (let note = 0; note <= 100; note++) await preview(note);
    await preview(100);
    await preview(0);
    expect(world.timesAsked('tuned')).toBe(102);
  });
});

describe('settings', () => {
  it('hands over a value for every key, and stores only what differs', async () => {
    await suite.install({ uses: ['owner:places'] });
    const defaults = { view: 'day', trays: [], loud: true, note: '', where: null, time: null };
    expect(await settingsGiven()).toEqual(defaults);

    await addPlace('Work');
    await addPlace('Home');
    await suite.server.api.patch('/api/profile').send({ formats: { time: '12h' } });
    const settings = { view: 'day', trays: ['old', 'in', 'in'], loud: false, where: 'home', time: null };
    const { body } = await change('desk.tuned', { settings }).expect(200);
    expect(body.settings).toEqual({ trays: ['in', 'old'], loud: false });
    const where = { id: 'home', label: 'Home', name: 'Home', latitude: 1, longitude: 2, timezone: 'UTC' };
    expect(await settingsGiven()).toEqual({ ...defaults, ...body.settings, where, time: '12h' });
    expect((await placed('desk.tuned')).title).toBe('tuned · IN, OLD');

    await change('desk.tuned', { settings: { trays: null, view: 'week', where: KYOTO, time: '24h' } }).expect(
      200,
    );
    expect(await settingsGiven()).toMatchObject({ loud: false, where: { ...KYOTO, id: null }, time: '24h' });
    expect((await placed('desk.tuned')).title).toBe('tuned · WEEK · Kyoto');
  });

  it('tells where Home is, unasked, only to a plugin that declared the places', async () => {
    await addPlace('Home');
    expect(await settingsGiven()).toMatchObject({ where: null });
    await suite.install({ uses: ['owner:places'] });
    expect(await settingsGiven()).toMatchObject({ where: { id: 'home' } });
  });

  it('follows a place that is renamed, and falls back to Home when it is removed', async () => {
    await suite.install({ uses: ['owner:places'] });
    await addPlace('Home');
    await addPlace('Work');
    await change('desk.tuned', { settings: { where: 'work' } }).expect(200);
    await suite.server.api.patch('/api/places/work').send({ label: 'Studio' }).expect(200);
    expect((await placed('desk.tuned')).title).toBe('tuned · Studio');
    await suite.server.api.delete('/api/places/work').expect(204);
    expect(await settingsGiven()).toMatchObject({ where: { id: 'home' } });
  });

  it('keeps options for a minute, then drops a withdrawn choice on a read and refuses it on a save', async () => {
    await change('desk.tuned', { settings: { trays: ['in', 'old'] } }).expect(200);
    world.answers.trays = choices('in', 'out');
    expect(await settingsGiven()).toMatchObject({ trays: ['in', 'old'] });
    clock.pass(60);
    expect(await settingsGiven()).toMatchObject({ trays: ['in'] });
    await change('desk.tuned', { settings: { trays: ['old'] } }).expect(400, /not one of its options/);

    world.answers.trays = new Error('down');
    await suite.install();
    expect(await settingsGiven()).toMatchObject({ trays: ['in', 'old'] });
    expect((await owner.get('/api/widgets/desk.tuned/settings'))[1].options).toBeNull();
  });

  it('refuses at load a key that a request could not carry', () => {
    const widgets = [widget('odd', { settings: [{ key: 'constructor', kind: 'toggle', label: 'Odd' }] })];
    expect(() => readManifest({ name: 'desk', version: '1.0.0', tools: [], widgets })).toThrow(
      'every object has',
    );
  });

  it('refuses a value that does not fit its field', async () => {
    const unfit = [
      { view: 'year' },
      { loud: 'yes' },
      { note: 'too long' },
      { where: 'moon' },
      { where: { ...KYOTO, latitude: 91 } },
      { time: '13h' },
      { colour: 'red' },
    ];
    for (const settings of unfit)
      await change('desk.tuned', { settings }).expect(400, new RegExp(Object.keys(settings)[0]!));
    await change('steward.clock', { settings: { places: [KYOTO, KYOTO, KYOTO, KYOTO] } }).expect(400);
  });
});

describe('bodies', () => {
  async function drawn(answer: unknown, size = 'medium') {
    world.answers.plain = answer;
    await owner.call('desk.touch');
    const { body } = await owner.post('/api/widgets/preview', { widget: 'desk.plain', size }).expect(200);
    return body.widgets[0].body ?? body.widgets[0].state;
  }
  const many = <T>(length: number, make: (index: number) => T) =>
    Array.from({ length }, (_, index) => make(index));

  it('cuts what is too long, and leaves off what is unusable', async () => {
    const long = 'x'.repeat(300);
    const trend = { points: many(60, (index) => index) };
    expect(
      await drawn({ kind: 'stat', value: long, caption: long, icon: 'skull', trend, html: '<b>' }),
    ).toEqual({
      kind: 'stat',
      value: `${'x'.repeat(11)}…`,
      caption: `${'x'.repeat(39)}…`,
      trend: { points: trend.points.slice(12) },
    });
    expect(await drawn({ kind: 'stat', value: 0, trend: { points: [1, Number.NaN] } })).toEqual({
      kind: 'stat',
      value: '0',
    });
    expect(await drawn({ kind: 'progress', value: '9', ratio: 3 })).toMatchObject({ ratio: 1 });
    expect((await drawn({ kind: 'text', text: long })).text).toHaveLength(160);
    expect(
      (await drawn({ kind: 'strip', items: many(20, (value) => ({ label: 'a', value })) })).items,
    ).toHaveLength(8);
    const clocks = [
      { label: 'A', zone: 'Mars/Base' },
      { label: 'B', zone: 'Asia/Seoul', latitude: 3 },
    ];
    expect((await drawn({ kind: 'clocks', home: 'UTC', clocks })).clocks).toEqual([
      { label: 'B', zone: 'Asia/Seoul' },
    ]);
  });

  it("fits a list to its size, with only the plugin's own images", async () => {
    const assets = suite.server.app.get(Assets);
    await assets.put('desk', 'logo-0', PNG, 'image/png');
    await assets.put('other', 'logo-1', PNG, 'image/png');
    const rows = many(9, (index) => ({
      title: 'T',
      sub: 'S',
      image: { asset: `logo-${index}` },
      imageUrl: 'x',
    }));
    expect((await drawn({ kind: 'list', rows })).rows).toHaveLength(3);
    expect((await drawn({ kind: 'list', rows, max: 5 })).rows).toHaveLength(5);
    expect((await drawn({ kind: 'list', rows, max: 5 }, 'small')).rows).toEqual([
      { title: 'T', imageUrl: expect.stringMatching(/^data:image\/png;base64,/) },
      { title: 'T' },
      { title: 'T' },
    ]);
  });

  it('refuses a body with no figure, no rows or an unknown kind', async () => {
    for (const answer of [
      { kind: 'stat', value: ' ' },
      { kind: 'list', rows: [] },
      { kind: 'html' },
      'text',
    ]) {
      expect(await drawn(answer)).toBe('failed');
    }
  });
});

it('tells the time at places in other zones, or at towns that were picked', async () => {
  const faces = async () =>
    (await placed('steward.clock')).body?.clocks.map(({ label }: { label: string }) => label);
  await addPlace('Home');
  expect(await faces()).toBeUndefined();
  await addPlace('Work', 'America/Lima');
  expect(await faces()).toEqual(['Work']);
  await change('steward.clock', { settings: { style: 'analog', places: [KYOTO, 'home'] } }).expect(200);
  expect(await faces()).toEqual(['Home', 'Kyoto']);
});

it('is arranged from the command line', async () => {
  const cli = (...args: string[]) => runCli(['widgets', ...args], suite.server);
  const [gallery, fields, added] = await Promise.all([
    cli('gallery'),
    cli('settings', 'desk.tuned'),
    cli('add', 'desk.tuned', 'trays=out,in', 'loud=off', 'where=town:Kyoto', '--size', 'medium', '--json'),
  ]);
  expect(gallery.stdout).toMatch(/desk\.secret +secret \(sensitive\) +small/);
  expect(fields.stdout).toMatch(/view +View +day +day \| week/);
  expect(added.json()).toMatchObject({
    id: 'desk.tuned-2',
    settings: { trays: ['in', 'out'], loud: false, where: KYOTO },
  });

  const [refused] = await Promise.all([
    cli('set', 'desk.tuned', 'view=year'),
    cli('set', 'desk.tuned-2', 'where=', 'trays='),
    cli('move', 'desk.tuned-2', '1'),
    cli('remove', 'desk.plain', '--lock'),
  ]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('not one of its options') });
  const [first, ...others] = (await cli('list', '--json')).json();
  expect([first.id, first.size, first.settings, others.length]).toEqual([
    'desk.tuned-2',
    'medium',
    { loud: false },
    3,
  ]);
  expect(await ids('lock')).not.toContain('desk.plain');
});
