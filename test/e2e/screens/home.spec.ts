import { describe, expect, it } from '@jest/globals';
import { z } from 'zod';
import { ProposalsAreaProvider } from '#libs/approvals';
import { loadConfig } from '#libs/kernel';
import { Towns } from '#libs/owner';
import { LivePlugins } from '#libs/plugin-host';
import { defineTool } from '#libs/plugin-sdk';
import { eventually, runCli } from '../../harness/index.js';
import { answerAs, deskSuite, KYOTO, widget, world } from './home-desk.js';

const glance = (name: string) => ({
  id: name,
  title: name,
  placement: 'glance' as const,
  produce: answerAs(name, { icon: 'sun', text: `Line ${name}` }),
});
const block = (name: string) => ({
  id: `desk.${name}`,
  title: name,
  produce: answerAs(name, { title: name, stats: [{ label: 'Count', value: '3' }], rows: [] }),
});

const suite = deskSuite({
  home: [...['a', 'b', 'c', 'd', 'e'].map(glance), block('bills'), block('books')],
  widgets: [widget('a')],
  missions: [{ id: 'desk.tidy', name: 'Tidy up', cron: '0 9 * * 1', prompt: 'Tidy.', agentRole: 'overview' }],
  setup: { produce: answerAs('setup', { ready: true }) },
  uses: ['owner:notify'],
});
const { owner } = suite;

const home = (query = '') => owner.get(`/api/home${query}`);
const glanceStates = async () => (await home()).glances.map(({ state }: { state: string }) => state);
const hide = (id: string, isHidden: boolean) =>
  suite.server.api.patch('/api/home/glances').send({ id, isHidden });
const cli = (...args: string[]) => runCli(args, suite.server);

describe('glances', () => {
  it('shows the first three that are not hidden, failing, or on Home as a widget', async () => {
    expect(await glanceStates()).toEqual(['widget', 'shown', 'shown', 'shown', 'spare']);

    await suite.server.api.delete('/api/placements/home/desk.a').expect(204);
    await hide('desk.b', true).expect(204);
    world.answers.c = new Error('no');
    expect(await glanceStates()).toEqual(['shown', 'hidden', 'silent', 'shown', 'shown']);

    await hide('desk.b', false).expect(204);
    expect(await glanceStates()).toEqual(['shown', 'shown', 'silent', 'shown', 'spare']);
    await hide('desk.z', true).expect(404);
  });

  it('cuts a line, and leaves off an icon and a page that do not exist', async () => {
    world.answers.b = {
      icon: 'skull',
      text: `two\nlines ${'x'.repeat(99)}`,
      link: { route: { page: 'no' } },
    };
    const text = `two lines ${'x'.repeat(49)}…`;
    expect((await home()).glances[1]).toMatchObject({ text, icon: null, route: null });
  });

  it('offers a card as a small widget, unless a widget has its id', async () => {
    const answer = { icon: 'sun', text: 'Warm', card: { value: '18°' } };
    Object.assign(world.answers, { a: { ...answer, kind: 'text' }, b: answer });
    const { widgets, glances } = await home();
    expect(widgets).toMatchObject([
      { id: 'desk.a', body: { kind: 'text' } },
      { id: 'desk.b', sizes: ['small'], body: { kind: 'stat', icon: 'sun', value: '18°' } },
      { id: 'steward.clock' },
    ]);
    expect(glances[1].state).toBe('widget');
  });
});

describe('blocks', () => {
  it('asks on each read, caps the answer, and leaves out one with nothing to say', async () => {
    expect((await home()).blocks).toHaveLength(2);
    const rows = [
      7n,
      { title: '' },
      ...Array.from({ length: 500 }, (_, index) => ({ title: index, tone: 'loud' })),
    ];
    Object.assign(world.answers, { bills: { rows }, books: null });
    const { blocks } = await home();
    expect(blocks).toMatchObject([{ title: 'bills', content: { stats: [] } }]);
    expect(blocks[0].content.rows).toEqual(Array.from({ length: 12 }, (_, index) => ({ title: `${index}` })));
  });

  it('sends nothing of a sensitive block until it is asked for', async () => {
    world.answers.bills = { title: 'Owed to Rui', sensitive: true, stats: [{ label: 'Due', value: '€412' }] };
    const masked = await home('?reveal=block:desk.books&reveal=widget:desk.bills');
    expect(masked.blocks[0]).toMatchObject({ title: 'bills', state: 'masked' });
    expect(JSON.stringify(masked)).not.toMatch(/Rui|412/);
    expect((await home('?reveal=block:desk.bills')).blocks[0].content.stats[0].value).toBe('€412');
  });

  it('answers a brief read without a slow one, and hands that over to the next', async () => {
    const slow = Promise.withResolvers();
    Object.assign(world.answers, { bills: slow.promise, b: new Error('secret cause') });
    const first = await eventually(async () => {
      const read = await home('?brief=true');
      expect(read.blocks).toMatchObject([{ state: 'loading' }, { state: 'ready' }]);
      return read;
    });
    expect(first.nextReadMs).toBeLessThan(1_000);
    expect(JSON.stringify(first)).not.toContain('secret cause');

    slow.resolve({ note: 'At last' });
    expect((await home()).blocks[0].content.note).toBe('At last');
    expect(world.timesAsked('bills')).toBe(1);
  });
});

it('lists what waits for the owner, each with where to deal with it', async () => {
  expect((await owner.get('/api/home/chores')).chores).toEqual([]);

  world.answers.setup = { ready: false, note: 'Link a drawer.' };
  const knock = defineTool({
    name: 'desk.knock',
    description: 'Asks for a signature.',
    tier: 'auto',
    input: z.object({}),
    execute: (_input, ctx) =>
      ctx.steward.owner.notify!({ title: 'A parcel came', urgency: 'today', action: 'Sign for it' }),
  });
  await suite.install({ tools: [knock] });
  await owner.call('desk.knock');
  await suite.server.app
    .get(LivePlugins)
    .fail(suite.source({ name: 'lamp', tools: [], widgets: [], missions: [] }), 'No bulb.');
  await owner.writeAgent('clerk', 'not an agent');
  const proposals = suite.server.app.get(ProposalsAreaProvider).viewFor({ name: 'desk' }, {});
  await proposals.proposePolicy(null, { matcher: {}, action: 'file', why: 'You always do.' });

  expect((await owner.get('/api/home/chores')).chores).toMatchObject([
    { kind: 'message', detail: 'Sign for it', route: '/notifications' },
    { kind: 'plugin', detail: 'No bulb.', route: '/settings/plugins/lamp' },
    { kind: 'agent', route: '/agents/clerk' },
    { kind: 'setup', title: 'Set up desk', detail: 'Link a drawer.' },
    { kind: 'proposal', detail: 'You always do.', route: '/settings/proposals' },
  ]);
});

it('offers a suggested mission until it is hidden', async () => {
  const setHidden = (id: string, isHidden: boolean) =>
    suite.server.api.patch('/api/home/offers').send({ id, isHidden });
  await setHidden('desk.tidy', true).expect(204);
  expect(await owner.get('/api/home/offers')).toEqual([]);
  await setHidden('desk.tidy', false).expect(204);
  expect(await owner.get('/api/home/offers')).toMatchObject([{ name: 'Tidy up' }]);
  await setHidden('desk.other', true).expect(404);
});

describe('the search for towns', () => {
  const search = (name: string) => suite.server.api.get('/api/places/search').query({ name });

  it('sends only what the owner searched for, and nothing before', async () => {
    await home();
    await search(' k ').expect(400);
    expect(suite.geocoder.heard).toEqual([]);
    await search('Kyoto').expect(200, [KYOTO]);
    await search('No&where').expect(200, []);
    expect(suite.geocoder.heard.at(-1)?.url).toBe('/v1/search?name=No%26where&count=8&language=en');
  });

  it('passes over a match that is unusable, and says so when the service fails', async () => {
    const { geocoder } = suite;
    const usual = geocoder.answer;
    const results = [
      { name: 'Off', latitude: 91, longitude: 0 },
      { name: 'Ur', latitude: 31, longitude: 46, timezone: 'Sumer' },
    ];
    geocoder.answer = (response) => response.end(JSON.stringify({ results }));
    await search('Ur').expect(200, [
      { label: 'Ur', name: 'Ur', latitude: 31, longitude: 46, timezone: null },
    ]);
    geocoder.answer = (response) => response.writeHead(429).end('{}');
    await search('Ur').expect(502, /gave no answer/);
    geocoder.answer = (response) => response.end(JSON.stringify({ results, more: 'x'.repeat(600_000) }));
    await search('Ur').expect(502);
    geocoder.answer = usual;
  });

  it('can be switched off', async () => {
    const config = loadConfig({ STEWARD_GEOCODER_URL: 'off' });
    expect(config.geocoderUrl).toBeUndefined();
    await expect(new Towns(config, undefined!, undefined!).search('Kyoto')).rejects.toThrow('switched off');
    expect(() => loadConfig({ STEWARD_GEOCODER_URL: 'no' })).toThrow('must be off, or an http');
  });
});

it('prints Home in the terminal, with a place found by name and a glance hidden', async () => {
  world.answers.bills = { sensitive: true, stats: [{ label: 'Due', value: '€412' }] };
  world.answers.c = { text: 'Red \u001b[31malert' };
  const [added, hidden] = await Promise.all([
    cli('--json', 'places', 'add', 'Office', '--town', 'Kyoto'),
    cli('--json', 'glances', 'hide', 'desk.b'),
  ]);
  expect(added.json()).toMatchObject({ ...KYOTO, id: 'office', label: 'Office' });
  expect(hidden.json()).toEqual({ id: 'desk.b', isHidden: true });

  const [text, revealed] = await Promise.all([cli('home'), cli('--json', 'home', '--reveal')]);
  expect(text.stdout).toMatch(/^\w+day \d{4}-\d\d-\d\d · Red \[31malert · Line d · Line e\n/);
  expect(text.stdout).toMatch(/World clock\n {2}Office · \w{3},? \d+:\d\d\n/);
  expect(text.stdout).toContain('bills\n  Hidden.');
  expect(text.stdout).toContain('On offer\n  Tidy up');
  expect(revealed.json().blocks[0].content.stats[0].value).toBe('€412');
});
