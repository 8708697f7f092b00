import { describe, expect, it } from '@jest/globals';
import { Dispatcher } from '#libs/notifications';
import { AlertActions, DueMissions, DueReminders, Waker, WatcherRunner } from '#libs/scheduler';
import { eventually } from '../../harness/index.js';
import { says, status } from '../../harness/model.js';
import { agentFile } from '../../harness/owner.js';
import { finding, lookoutSuite, lowTank, world } from './lookout.js';

const suite = lookoutSuite();
const { owner, clock, look, wakes, findings, messages } = suite;

const note = (key: string, more = {}) => finding(key, { severity: 'info', ...more });
const alerts = async () => (await owner.get('/api/alerts')).alerts;
const states = async () => (await findings('all')).map(({ state }: { state: string }) => state);
const ids = async () => (await findings()).map(({ id }: { id: string }) => id);

async function passHours(hours: number) {
  await suite.atRest();
  clock.passHours(hours);
}

async function tick() {
  const { app } = suite.server;
  await app.get(WatcherRunner).tick();
  await app.get(WatcherRunner).settled();
  for (const due of [Waker, DueMissions, DueReminders, Dispatcher])
    await app.get<{ tick(): Promise<unknown> }>(due).tick();
}

it('invariant 4: makes no model call in a week without news, and makes one for news', async () => {
  world.answers.bills = [note('tariff', { ownerLine: 'The tariff changes in March.' })];
  for (let step = 0; step < 7 * 8; step++) {
    await tick();
    clock.passHours(3);
  }
  const looks = (name: string) => world.looks.filter((looked) => looked === name).length;
  expect([looks('tanks'), looks('bills')]).toEqual([28, 7]);
  expect(await messages()).toContainEqual(
    expect.objectContaining({ text: expect.stringContaining('The tariff changes in March.') }),
  );
  expect(await suite.server.sql("select from steward.runs where created_at > '2027-01-04'")).toEqual([]);
  expect(suite.model.requests).toEqual([]);

  world.answers.tanks = [finding('leak')];
  await tick();
  await suite.atRest();
  expect(suite.heard('user', 0).join()).toContain('Brief of leak');
  expect((await messages()).at(-1)).toMatchObject({ title: 'Title of leak', text: 'It is low.' });
});

describe('the life of a finding', () => {
  it('speaks when it is new, when its cooldown has run out, and when it comes back', async () => {
    expect(await look([finding('leak', { data: { litres: 4 } })])).toEqual({ ok: true });
    const [first] = await findings();
    await passHours(23);
    expect(suite.heard('user', 0).join()).toContain('"data":{"litres":4}');

    await look([finding('leak', { title: 'Still leaking' })]);
    const [seen] = await findings();
    expect(seen).toMatchObject({ id: first.id, raisedAt: first.raisedAt, title: 'Still leaking' });
    expect(Date.parse(seen.lastSeenAt)).toBeGreaterThan(Date.parse(first.lastSeenAt));
    expect(await wakes()).toHaveLength(1);

    await passHours(2);
    await look([finding('leak')]);
    expect(await wakes()).toHaveLength(2);

    await look([]);
    expect([await states(), await alerts()]).toEqual([['resolved'], []]);
    await look([finding('leak')]);
    expect([await states(), (await wakes()).length]).toEqual([['open'], 3]);
  });

  it('keeps its own cooldown, and speaks at once when it turns urgent', async () => {
    await look([finding('slow', { cooldownMs: 72 * 3_600_000 }), note('rising')]);
    await passHours(48);
    await look([finding('slow', { cooldownMs: 72 * 3_600_000 }), finding('rising')]);
    expect(await wakes()).toEqual(['assistant: slow', 'assistant: rising']);
  });

  it.each([
    ['throws', new Error('The gauge is offline.'), 'The gauge is offline.'],
    ['returns no list', 'nothing', 'findings: must be a list'],
    ['returns a bad one beside a good one', [finding('new'), { key: 'half' }], 'findings.1.severity'],
    ['returns too many', Array.from({ length: 501 }, (_, index) => note(`n${index}`)), 'at most 500'],
  ])('resolves and raises nothing when a run %s', async (_what, answer, error) => {
    await look([note('leak')]);
    expect(await look(answer)).toEqual({ ok: false, error: expect.stringContaining(error) });
    expect(await findings('all')).toMatchObject([{ key: 'leak', state: 'open' }]);
  });

  it('stays open unraised while its key is listed, and is stored whatever its text holds', async () => {
    await look([note('a\u0000b', { title: 'half \ud83c', data: { 'k\u0000': 1 } }), note('gone')]);
    expect(await look({ findings: [], keys: ['a\u0000b'] })).toEqual({ ok: true });
    expect(await states()).toEqual(['open', 'resolved']);
  });
});

describe('waking', () => {
  it('gathers a burst for each agent, and puts it off no further than the limit', async () => {
    await owner.writeAgent('clerk', agentFile('clerk', ''));
    const bills = [finding('gas'), finding('rent', { agentId: 'clerk' })];
    const after = async (seconds: number, ...more: string[]) => {
      await passHours(seconds / 3_600);
      await suite.server.app.get(Waker).tick();
      bills.push(...more.map((key) => finding(key)));
      await look(bills, 'bills');
      return wakes();
    };
    expect(await after(0)).toEqual([]);
    expect(await after(80, 'water')).toEqual([]);
    expect(await after(80, 'power')).toEqual(['clerk: rent']);
    expect(await after(80, 'phone')).toEqual(['clerk: rent']);
    expect(await after(65)).toEqual(['clerk: rent', 'assistant: gas water power phone']);
    await suite.atRest();
    expect(await messages()).toHaveLength(2);
  });

  it("goes on when another sentinel's wake cannot be made", async () => {
    await look([note('tariff')]);
    await look([finding('gas')], 'bills');
    await suite.server.sql(`
      update steward.findings set body = 'null', wake_at = '2027-01-04' where key = 'tariff';
      update steward.findings set wake_at = '2027-01-04 00:01' where key = 'gas'`);
    await suite.server.app.get(Waker).tick();
    expect(await wakes()).toEqual(['assistant: gas']);
  });

  it('wakes nobody for an alarm that is over before its window has closed', async () => {
    await look([finding('gas')], 'bills');
    await look([], 'bills');
    await passHours(1);
    await suite.server.app.get(Waker).tick();
    expect(await wakes()).toEqual([]);
  });

  it('wakes once for good news, which is a note from then on and never an alert', async () => {
    await look([note('full', { wake: true })]);
    expect(await owner.get('/api/alerts')).toMatchObject({ alerts: [], notes: { count: 0 } });
    await passHours(8 * 24);
    await look([note('full', { wake: true })]);
    expect(await wakes()).toEqual(['assistant: full']);
    expect((await owner.get('/api/alerts')).notes.count).toBe(1);
  });

  it("holds the agent's line for the end of the day, and folds those with one dedupe key", async () => {
    const notify = { urgency: 'today', dedupeKey: 'weigh-in' } as const;
    await look([finding('monday', { notify })]);
    await suite.atRest();
    await look([finding('again', { notify })]);
    await suite.atRest();
    expect(await messages()).toMatchObject([{ urgency: 'today', state: 'held', title: 'Title of again' }]);
  });

  it("sends the owner's line, and never the brief, when the agent fails or is not there", async () => {
    suite.model.always(status(400, 'No.'));
    await look([finding('leak', { ownerLine: 'It leaks.' }), finding('rust', { agentId: 'ghost' })]);
    await suite.atRest();
    const sent = await messages();
    const texts = sent
      .filter(({ kind }: { kind: string }) => kind === 'finding')
      .map(({ text }: { text: string }) => text);
    expect(texts.toSorted()).toEqual(['It leaks.', 'Title of rust']);
    expect(JSON.stringify([sent, await alerts(), await findings()])).not.toContain('Brief of');
  });

  it('makes one run of a flood', async () => {
    await look(Array.from({ length: 40 }, (_, index) => finding(`f${index}`)));
    expect(await wakes()).toEqual([expect.stringMatching(/^assistant: f0 f1 .* f39$/)]);
  });
});

describe('the weekly recap', () => {
  it('counts the notes, drops one that is over, and says the rest once a week', async () => {
    await look([note('tariff'), note('frost'), note('visit')]);
    await look([note('tariff'), note('visit')]);
    const { alerts: rows, notes } = await owner.get('/api/alerts');
    expect([rows, notes.count, notes.lines]).toEqual([[], 2, ['Title of visit', 'Title of tariff']]);

    clock.setTo(notes.recapAt);
    await suite.server.app.get(Dispatcher).tick();
    const recap = (await messages()).at(-1);
    expect(recap.text).toMatch(/Title of tariff[^]*Title of visit/);
    expect(recap.text).not.toContain('frost');

    await look([note('tariff')]);
    expect((await owner.get('/api/alerts')).notes.count).toBe(0);
    await passHours(7 * 24);
    await look([note('tariff')]);
    expect((await owner.get('/api/alerts')).notes.lines).toEqual(['Title of tariff']);
  });
});

describe('actions', () => {
  const act = (...steps: object[]) => owner.post('/api/findings/act', { steps });
  const labels = (offers: { label: string }[]) => offers.map(({ label }) => label);

  it('makes one row of a kind, with one form, and leaves each its own run', async () => {
    await look([lowTank('red'), lowTank('blue'), finding('leak')]);
    const [single, group] = await alerts();
    expect(single).toMatchObject({ title: 'Title of leak', actions: [{ kind: 'ask' }] });
    expect(group).toMatchObject({
      title: '2 tanks have not been read',
      line: 'The forecast for all 2 is a guess.',
    });
    expect(labels(group.actions)).toEqual(['Update them', 'Open the tanks', 'Ask about it', 'Not needed']);
    expect(group.actions[1].route).toBe('/settings/plugins/lookout');
    expect(labels(group.findings[0].actions)).toEqual(['Drain', 'Not needed']);
    expect(JSON.stringify(group)).not.toContain('lookout.gauge');
  });

  it('fills as the owner, calls nothing if one value is bad, and has the sentinel look again', async () => {
    await look([lowTank('red'), lowTank('blue')]);
    const [red, blue] = await ids();
    const fill = (findingId: string, value: unknown) => ({ findingId, index: 0, value });
    await act(fill(red, '12'), fill(blue, 'lots')).expect(400, /Litres must be a number/);
    expect(world.done).toEqual([]);

    const { body } = await act(fill(red, '12.5'), fill(blue, -1)).expect(200);
    expect(body).toMatchObject([{ ok: true }, { ok: false, message: expect.stringContaining('litres') }]);
    expect(world.done).toEqual([{ gauge: { tank: 'red', litres: 12.5 } }]);
    world.answers.tanks = [lowTank('blue')];
    await tick();
    expect(await ids()).toEqual([blue]);
    await act(fill(red, 1)).expect(409, /no longer so/);
  });

  it('raises one approval for a gated run, even when it is pressed twice at once', async () => {
    await look([lowTank('red')]);
    const [findingId] = await ids();
    const presses = await Promise.all([1, 2].map(() => act({ findingId, index: 1 })));
    const [taken, refused] = presses.toSorted((a, b) => a.status - b.status);
    expect([taken.status, refused.status]).toEqual([200, 409]);
    const [{ actionId }] = taken.body;
    await act({ findingId, index: 1 }).expect(409, /waiting for the approval/);
    expect([world.done, (await alerts())[0].findings[0].actionId]).toEqual([[], actionId]);

    await owner.approve(actionId);
    await owner.untilAction(actionId, 'succeeded');
    expect(world.done).toEqual([{ drain: { tank: 'red' } }]);
    await suite.server.app.get(AlertActions).followUp();
    world.answers.tanks = [];
    await tick();
    expect(await states()).toEqual(['resolved']);
  });

  it("refuses another's tool, an action that has changed, and a request that makes no sense", async () => {
    const run = (tool: string, tank: string) => ({ kind: 'run' as const, label: 'Go', tool, args: { tank } });
    await look([note('x', { actions: [run('platform.list_agents', 'red'), run('lookout.gauge', 'red')] })]);
    const [{ id: findingId, actions }] = await findings();
    expect(actions).toHaveLength(1);
    await act({ findingId, index: 0 }).expect(400, /not a tool of lookout/);

    await look([note('x', { actions: [{ kind: 'ask' }, run('lookout.gauge', 'blue')] })]);
    await act({ findingId, index: 1, revision: actions[0].targets[0].revision }).expect(409, /has changed/);
    await act({ findingId, index: 0 }).expect(400, /calls no tool/);
    await act({ findingId, index: 7 }).expect(404);
    await act([]).expect(400);
    await owner.post('/api/findings/snooze', { ids: ['x'] }).expect(400);
    expect(world.done).toEqual([]);
  });

  it('asks the agent with the brief, once for a double press, and sends its answer', async () => {
    await look([note('tariff')]);
    suite.model.always(says('It rises by a tenth.'));
    const ask = async () => (await owner.post('/api/findings/ask', { ids: await ids() }).expect(200)).body;
    const asked = await ask();
    expect(await ask()).toEqual(asked);
    await suite.atRest();
    expect(suite.heard('user').join()).toContain('Brief of tariff');
    expect((await messages()).at(-1)).toMatchObject({ text: 'It rises by a tenth.' });

    suite.model.always(status(400, 'No.'));
    await passHours(1);
    await ask();
    await suite.atRest();
    expect((await messages()).at(-1)).toMatchObject({ title: 'No answer about: Title of tariff' });
  });
});

describe('the ways out', () => {
  const mute = async (findingId: string, isWholeKind = false) =>
    (await owner.post('/api/finding-mutes', { findingId, isWholeKind }).expect(201)).body;

  it('Not now keeps it quiet and unlisted for a week', async () => {
    await look([finding('leak')]);
    await owner.post('/api/findings/snooze', { ids: await ids() }).expect(200, { count: 1 });
    await passHours(6 * 24);
    await look([finding('leak')]);
    expect([await alerts(), await states(), (await wakes()).length]).toEqual([[], ['snoozed'], 1]);
    await passHours(25);
    await look([finding('leak')]);
    expect([(await alerts()).length, (await wakes()).length]).toEqual([1, 2]);
  });

  it('a dismissed one is quiet until it is brought back, or is over and returns', async () => {
    await look([finding('leak'), finding('rust')]);
    const [leak, rust] = await ids();
    await owner.post('/api/findings/dismiss', { ids: [leak, rust] }).expect(200, { count: 2 });
    await passHours(30 * 24);
    await look([finding('leak'), finding('rust')]);
    expect([await alerts(), (await findings('aside')).length, (await wakes()).length]).toEqual([[], 2, 2]);

    await owner.post('/api/findings/restore', { ids: [rust] }).expect(200);
    expect(await ids()).toEqual([rust]);
    await look([]);
    await look([finding('leak')]);
    expect([await ids(), (await wakes()).at(-1)]).toEqual([[leak], 'assistant: leak']);
  });

  it('Stop telling me this silences a subject under any key, until it is taken back', async () => {
    await look([lowTank('red')]);
    const { id } = await mute((await ids())[0]);
    const later = [{ ...lowTank('red'), key: 'later' }, lowTank('blue')];
    await look(later);
    expect(await wakes()).toEqual(['assistant: low:red', 'assistant: low:blue']);
    expect(await states()).toEqual(['resolved', 'muted', 'open']);

    await suite.server.api.delete(`/api/finding-mutes/${id}`).expect(204);
    await look(later);
    expect((await wakes()).at(-1)).toBe('assistant: later');
    expect((await owner.get('/api/finding-mutes')).items).toEqual([]);
  });

  it('muting a kind silences every subject and takes back its notes, and leaves other kinds', async () => {
    await look([{ ...lowTank('red'), severity: 'info' }]);
    const [red] = await ids();
    expect(await mute(red, true)).toEqual(await mute(red, true));
    expect((await owner.get('/api/notifications/recap')).count).toBe(0);
    await look([lowTank('green'), finding('leak')]);
    await eventually(async () => expect(await wakes()).toEqual(['assistant: leak']));
  });
});
