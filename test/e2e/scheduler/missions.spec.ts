import { afterEach, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { z } from 'zod';
import { DueMissions, DueReminders, PluginMissions } from '#libs/scheduler';
import { Ticker } from '../../../apps/server/src/background/ticker.service.js';
import { chatSuite, PNG } from '../../harness/chat-suite.js';
import { eventually } from '../../harness/index.js';
import { calls, held, says, status } from '../../harness/model.js';
import { agentFile } from '../../harness/owner.js';
import { lab } from '../engine/lab.js';
import { outboxOf } from '../notifications/outbox-suite.js';

const WEEKLY = { cron: '0 17 * * 5', prompt: 'Sum up the week.' };
const material = { asked: 0, ready: Promise.resolve() };
const plugin = lab(
  {
    send: { tier: 'gated' },
    read: { untrusted: 'mail' },
    chart: {
      execute: (_args, { steward }) =>
        steward.files!.save({ bytes: PNG, mime: 'image/png', filename: 'chart.png' }),
    },
  },
  {
    uses: ['files'],
    exports: {
      totals: {
        params: z.object({ weeks: z.number() }),
        produce: async (args: unknown) => {
          material.asked++;
          await material.ready;
          return { sold: 12, args };
        },
      },
    },
    missions: [
      {
        ...WEEKLY,
        id: 'recap',
        name: 'Recap',
        agentRole: 'overview',
        context: { plugin: 'lab', export: 'totals', args: { weeks: 1 } },
      },
      { ...WEEKLY, id: 'later', name: 'Later', agentId: 'assistant', enabledByDefault: false },
      { ...WEEKLY, id: 'orphan', name: 'Orphan', agentRole: 'gardener' },
      { ...WEEKLY, id: 'nobody', name: 'Nobody' },
      { ...WEEKLY, id: 'blank', name: 'Blank', agentRole: 'overview', prompt: ' ' },
    ],
  },
);
const suite = chatSuite([plugin.manifest]);
const { owner } = suite;
const outbox = outboxOf(suite);

// The tests tick for themselves, so that they say what is due and when.
beforeAll(() => suite.server.app.get(Ticker).stop());
beforeEach(async () => {
  await suite.server.api.patch('/api/profile').send({ timezone: 'Europe/Lisbon' }).expect(200);
  suite.clock.setTo('2027-01-04T05:00Z');
});
afterEach(() =>
  suite.server
    .sql('delete from steward.missions; delete from steward.reminders; delete from steward.failing_series')
    .then(() => undefined),
);

const reports = (text: string, more = {}) => [
  calls('mission__report', { urgency: 'normal', text, ...more }),
  says('Sent.'),
];
const keepsSilent = () => [calls('mission__silent', { reason: 'Nothing new.' }), says('Done.')];
const history = async (id: string) => (await owner.get(`/api/missions/${id}/occurrences`)).items;
const change = (id: string, changes: object) =>
  suite.server.api.patch(`/api/missions/${id}`).send(changes).expect(200);

async function add(settings: object = {}): Promise<string> {
  const mission = { name: 'Morning post', cron: '10 6 * * *', prompt: 'Check the post.', ...settings };
  return (await owner.post('/api/missions', mission).expect(201)).body.id;
}

async function tickAt(instant: string) {
  suite.clock.setTo(instant);
  await suite.server.app.get(DueMissions).tick();
  await suite.server.app.get(DueReminders).tick();
}

function latest(id: string, expected: Record<string, unknown>) {
  return eventually(async () => {
    const [occurrence] = await history(id);
    expect(occurrence).toMatchObject(expected);
    return occurrence;
  });
}

async function runNow(id: string, expected: Record<string, unknown>) {
  const { body } = await owner.post(`/api/missions/${id}/run`).expect(202);
  return latest(id, { id: body.id, ...expected });
}

describe('a mission', () => {
  it('runs once when due, however many ticks race, and its report reaches the owner', async () => {
    const id = await add();
    suite.model.script(...reports('Two letters.'));
    await tickAt('2027-01-04T06:09Z');
    expect(await history(id)).toEqual([]);

    await Promise.all([1, 2, 3].map(() => tickAt('2027-01-04T06:10Z')));
    const { conversationId } = await latest(id, { state: 'ran', delivery: 'sent' });
    expect(await history(id)).toHaveLength(1);
    expect(outbox.phone.handed).toMatchObject([{ title: 'Morning post', text: 'Two letters.' }]);
    expect((await owner.transcript(conversationId))[0]).toMatchObject({ role: 'notice' });
    expect((await owner.get('/api/conversations')).items).not.toContainEqual(
      expect.objectContaining({ id: conversationId }),
    );
  });

  it('loses no due run to being looked at, and makes up an outage with one run', async () => {
    const id = await add();
    suite.clock.setTo('2027-01-04T06:12Z');
    expect((await owner.get('/api/missions')).items[0].nextRuns[0]).toBe('2027-01-04T06:10:00.000Z');
    await change(id, { name: 'Renamed', cron: '10 6 * * *' });
    suite.model.script(...keepsSilent(), ...keepsSilent());
    await tickAt('2027-01-04T06:12Z');
    await latest(id, { state: 'late', delivery: 'silent', note: 'Nothing new.' });

    await tickAt('2027-01-07T09:00Z');
    await latest(id, { state: 'late', dueAt: '2027-01-07T06:10:00.000Z' });
    expect((await history(id)).map(({ state }: { state: string }) => state)).toEqual([
      'late',
      'skipped',
      'skipped',
      'late',
    ]);
    expect(suite.heard('user')[0]).toContain('since Tue, 5 Jan 2027, 06:10 were missed');
    expect(outbox.phone.handed).toEqual([]);
  });

  it('runs once on the night that the clocks go back', async () => {
    suite.clock.setTo('2027-10-30T12:00Z');
    const id = await add({ cron: '20 1 * * *' });
    suite.model.script(...keepsSilent());
    await tickAt('2027-10-31T00:20Z');
    await latest(id, { state: 'ran' });
    await tickAt('2027-10-31T01:20Z');
    expect(await history(id)).toMatchObject([{ dueAt: '2027-10-31T00:20:00.000Z' }]);
  });

  it("follows the owner's zone unless it has its own", async () => {
    const [follows, stays] = [
      await add(),
      await add({ timezone: 'Europe/Lisbon', misfirePolicy: 'skip-after-deadline' }),
    ];
    await tickAt('2027-01-04T05:01Z');
    await suite.server.api.patch('/api/profile').send({ timezone: 'America/Lima' }).expect(200);
    await tickAt('2027-01-04T05:02Z');
    await tickAt('2027-01-04T11:00Z');
    expect(await history(follows)).toEqual([]);
    expect(await history(stays)).toMatchObject([{ state: 'skipped', note: 'Missed its deadline.' }]);
    suite.model.script(...keepsSilent());
    await tickAt('2027-01-04T11:10Z');
    await latest(follows, { state: 'ran' });
  });

  it('owes nothing for the time that it was switched off', async () => {
    const id = await add();
    await change(id, { isEnabled: false });
    await tickAt('2027-01-06T12:00Z');
    expect((await change(id, { isEnabled: true })).body.nextRuns[0]).toBe('2027-01-07T06:10:00.000Z');
    await tickAt('2027-01-06T12:01Z');
    expect(await history(id)).toEqual([]);
  });

  it('never overlaps itself', async () => {
    const id = await add({ cron: '* * * * *' });
    const slow = held(says('Nothing.'));
    suite.model.script(slow);
    await tickAt('2027-01-04T05:01Z');
    await slow.reached;
    await tickAt('2027-01-04T05:02Z');
    await latest(id, { state: 'skipped', note: 'Its last run has not ended.' });
    await owner.post(`/api/missions/${id}/run`).expect(409);
    slow.release();
    await eventually(async () => expect((await history(id))[1].delivery).toBe('silent'));
  });

  it('that cannot be read holds up no other, and can be put right', async () => {
    const [broken, sound] = [await add({ cron: '0 6 * * *' }), await add()];
    await suite.server.sql(`update steward.missions set cron = '5/15 * * * *' where id = '${broken}'`);
    suite.model.script(...keepsSilent());
    await tickAt('2027-01-04T06:10Z');
    await latest(sound, { state: 'ran' });
    expect((await owner.get('/api/missions')).items).toMatchObject([
      { id: broken, nextRuns: [], problem: expect.stringContaining('cannot be used as a schedule') },
      { id: sound, problem: null },
    ]);
    expect((await change(broken, { cron: '0 6 * * *' })).body.problem).toBeNull();
  });

  it('goes to whoever holds its role, and fails by name when nobody does', async () => {
    await owner.writeAgent('cook', agentFile('cook', '', 'roles: [meals]'));
    const id = await add({ agentRole: 'meals' });
    suite.model.script(...keepsSilent());
    await runNow(id, { state: 'ran', isManual: true });
    expect(suite.heard('system')[0]).toContain('You are cook.');

    await owner.writeAgent('cook', agentFile('cook', ''));
    expect((await owner.get(`/api/missions/${id}`)).problem).toMatch(/role meals/);
    await runNow(id, { state: 'failed', note: expect.stringMatching(/role meals/) });
  });

  it.each([
    [{ cron: '0 9 * *' }, /five fields/],
    [{ timezone: 'Mars/Olympus' }, /Mars\/Olympus/],
    [{ prompt: ' ' }, /prompt/],
    [{ agentId: 'assistant', agentRole: 'overview' }, /not both/],
  ])('is refused with %j', async (settings, cause) => {
    await owner.post('/api/missions', { ...WEEKLY, name: 'Bad', ...settings }).expect(400, cause);
  });
});

describe("a mission's report", () => {
  it('is not made up from an answer, unless the owner wants one every time', async () => {
    const id = await add();
    suite.model.script(says('All quiet.'), says('All quiet.'));
    await runNow(id, { state: 'ran', delivery: 'silent', note: 'no-decision' });
    await change(id, { alwaysDeliver: true });
    await runNow(id, { state: 'ran', delivery: 'sent' });
    expect(outbox.phone.handed).toMatchObject([{ text: 'All quiet.' }]);
  });

  it('is sent back when it is too long', async () => {
    const id = await add({ reportMax: 200 });
    suite.model.script(reports('a'.repeat(201))[0]!, ...reports('Short.'));
    await runNow(id, { delivery: 'sent' });
    expect(suite.heard('tool')[0]).toContain('Shorten it to 200');
    expect(outbox.phone.handed).toMatchObject([{ text: 'Short.' }]);
  });

  it('comes with the files that the run saved', async () => {
    suite.model.script(calls('lab__chart'), ...reports('See the chart.'));
    const { notificationId } = await runNow(await add(), { delivery: 'sent' });
    const [chart] = (await owner.get('/api/files')).items;
    expect(JSON.stringify(await outbox.read(notificationId))).toContain(chart.id);
  });

  it('can fail to arrive while the run stands', async () => {
    outbox.phone.answer = async () => ({ kind: 'refused', why: 'The bot is blocked.' });
    suite.model.script(...reports('Two letters.'));
    const { state } = await runNow(await add(), { delivery: 'failed' });
    expect(state).toBe('ran');
  });

  it('waits for an approval', async () => {
    const id = await add();
    suite.model.script(calls('lab__send'), ...reports('It has gone.'));
    const { runId } = await runNow(id, { state: 'awaiting-approval' });
    expect(plugin.ran).toEqual([]);
    await owner.allow(await owner.rest(runId));
    await latest(id, { state: 'ran', delivery: 'sent' });
    expect(plugin.names()).toEqual(['send']);
  });

  it('cannot be made in a chat', async () => {
    suite.model.script(...reports('Hello.'));
    await owner.ask('Report.');
    expect(JSON.stringify(suite.model.requests[0]!.tools)).not.toContain('mission__');
    expect(await outbox.list()).toEqual([]);
  });

  it('tells of repeated failure once, and again only after a run has worked', async () => {
    const id = await add();
    const failAndCount = async () => {
      suite.model.script(status(400));
      await runNow(id, { state: 'failed' });
      return (await outbox.list()).length;
    };
    expect([await failAndCount(), await failAndCount(), await failAndCount()]).toEqual([0, 1, 1]);
    suite.model.script(...keepsSilent());
    await runNow(id, { state: 'ran' });
    expect([await failAndCount(), await failAndCount()]).toEqual([1, 2]);
    expect((await outbox.list())[0].title).toBe('Morning post keeps failing');
  });

  it('takes back word of failures that were over before quiet hours ended', async () => {
    await outbox.settings({ quietHours: { from: '22:00', until: '07:00' } }).expect(200);
    const id = await add();
    suite.model.script(status(400), status(400), ...keepsSilent());
    for (const state of ['failed', 'failed', 'ran']) await runNow(id, { state });
    expect(await outbox.list()).toMatchObject([{ title: 'Morning post keeps failing', state: 'withdrawn' }]);
  });
});

describe('suggested missions', () => {
  const addDefaults = async () => (await owner.post('/api/suggested-missions/add').expect(200)).body;

  it('are scheduled only when accepted, and never over what the owner changed', async () => {
    expect((await owner.get('/api/missions')).items).toEqual([]);
    expect(await addDefaults()).toMatchObject([
      { id: 'recap', state: 'added' },
      { id: 'later', state: 'added' },
      { id: 'orphan', state: 'skipped', note: expect.stringContaining('role gardener') },
      { id: 'nobody', state: 'skipped', note: 'It names no agent and no role.' },
      { id: 'blank', state: 'skipped', note: expect.stringContaining('prompt') },
    ]);
    await change('recap', { cron: '0 9 * * 1' });
    expect((await addDefaults())[0].state).toBe('present');
    expect((await owner.get('/api/missions')).items).toMatchObject([
      { id: 'later', state: 'off' },
      { id: 'recap', state: 'on', cron: '0 9 * * 1' },
    ]);
  });

  it("are given their plugin's material, as data", async () => {
    await addDefaults();
    suite.model.script(calls('lab__send'), says('No.'));
    const { runId } = await runNow('recap', { state: 'awaiting-approval' });
    expect(suite.heard('user')[0]).toContain('{"sold":12,"args":{"weeks":1}}');
    const run = await owner.rest(runId);
    expect(JSON.stringify(await owner.get(`/api/approvals/${run.actionIds[0]}`))).toContain('lab.totals');
    await owner.allow(run);
  });

  it('do not overlap when asked for again while their material is being fetched', async () => {
    await addDefaults();
    const { promise: ready, resolve: hand } = Promise.withResolvers<void>();
    Object.assign(material, { asked: 0, ready });
    const slow = held(says('Nothing.'));
    suite.model.script(slow);
    await owner.post('/api/missions/recap/run').expect(202);
    await tickAt('2027-01-08T17:00Z');
    await eventually(() => expect(material.asked).toBe(2));
    hand();
    await eventually(async () =>
      expect(await history('recap')).toContainEqual(
        expect.objectContaining({ state: 'skipped', note: 'Its last run has not ended.' }),
      ),
    );
    await slow.reached;
    slow.release();
    await eventually(async () =>
      expect(await history('recap')).toContainEqual(expect.objectContaining({ delivery: 'silent' })),
    );
  });

  it('pause with their plugin, and resume as they were', async () => {
    const plugins = suite.server.app.get(PluginMissions);
    const contribution = plugins.serving.get('lab')!;
    const takeOut = plugins.register('lab', contribution);
    await addDefaults();
    takeOut();
    expect(await owner.get('/api/missions/recap')).toMatchObject({
      state: 'paused',
      problem: expect.stringContaining('lab'),
    });
    await tickAt('2027-01-08T17:00Z');
    await tickAt('2027-01-23T12:00Z');
    plugins.register('lab', contribution);
    await tickAt('2027-01-23T12:01Z');
    expect(await history('recap')).toMatchObject([
      { state: 'skipped', note: expect.stringContaining('Paused') },
    ]);
    expect((await owner.get('/api/missions/later')).state).toBe('off');

    suite.model.script(...keepsSilent());
    await tickAt('2027-01-29T17:00Z');
    await latest('recap', { state: 'ran' });
  });
});

describe("an agent's schedule", () => {
  const proposal = { name: 'Stretch', cron: '30 7 * * 1-5', prompt: 'Suggest a stretch.' };

  it("waits for approval, and is confirmed on the owner's clock", async () => {
    await suite.server.api.patch('/api/profile').send({ timezone: 'Asia/Seoul' }).expect(200);
    suite.model.script(calls('schedule__propose', proposal), says('Set.'));
    const run = await owner.ask('Every weekday at half past seven, suggest a stretch.');
    const { preview } = await owner.get(`/api/approvals/${run.actionIds[0]}`);
    expect(preview).toMatch(/07:30, Monday through Friday \(Asia\/Seoul\).*Tue, 5 Jan 2027, 07:30/);
    expect((await owner.get('/api/missions')).items).toEqual([]);

    await owner.allow(run);
    expect(suite.heard('tool')[0]).toContain('Tue, 5 Jan 2027, 07:30');
    expect(await owner.get('/api/missions/stretch')).toMatchObject({
      agentId: 'assistant',
      proposedBy: 'assistant',
    });
  });

  it("can be switched off by that agent, which cannot touch the owner's", async () => {
    const owners = await add();
    suite.model.script(
      calls('schedule__propose', proposal),
      calls('schedule__cancel_mine', { id: owners }),
      calls('schedule__cancel_mine', { id: 'stretch' }),
      calls('schedule__list_mine'),
      says('Done.'),
    );
    await owner.allow(await owner.ask('Set it, and then do not.'));
    expect(JSON.parse(suite.heard('tool').at(-1)!)).toEqual([
      { id: 'stretch', name: 'Stretch', runs: 'It is switched off.' },
    ]);
    expect((await owner.get(`/api/missions/${owners}`)).state).toBe('on');
  });

  it('raises no card when its cron is wrong', async () => {
    suite.model.script(calls('schedule__propose', { ...proposal, cron: 'daily' }), says('Sorry.'));
    expect((await owner.ask('Every day.')).status).toBe('done');
    expect(suite.heard('tool')[0]).toContain('five fields');
  });
});

describe('a reminder', () => {
  const set = (request: object) => owner.post('/api/reminders', { text: 'Renew the permit', ...request });
  const past = async () => (await owner.get('/api/reminders?when=past')).items;

  it('fires on its day and once, 45 days out, with no model call', async () => {
    await set({ at: '2027-02-18 09:00' }).expect(201);
    await tickAt('2027-01-04T05:01Z');
    await tickAt('2027-02-18T08:59Z');
    expect(await past()).toEqual([]);
    await Promise.all([1, 2].map(() => tickAt('2027-02-18T09:00Z')));
    await tickAt('2027-02-19T09:00Z');
    await eventually(async () => expect(await past()).toMatchObject([{ state: 'fired', delivery: 'sent' }]));
    expect(outbox.phone.titles()).toEqual(['Renew the permit']);
    expect(suite.model.requests).toEqual([]);
  });

  it("is set by an agent on the owner's clock, across a change of the clocks", async () => {
    suite.model.script(
      calls('reminder__set', { text: 'Plant the beans', at: '2027-04-02 08:00' }),
      says('Set.'),
    );
    await owner.ask('Remind me on 2 April at eight to plant the beans.');
    expect(JSON.parse(suite.heard('tool')[0]!)).toMatchObject({
      due: 'Fri, 2 Apr 2027, 08:00',
      zone: 'Europe/Lisbon',
    });
    expect((await owner.get('/api/reminders')).items).toMatchObject([{ dueAt: '2027-04-02T07:00:00.000Z' }]);
  });

  it("breaks quiet hours when the owner asked for it, and not when a stranger's text was in view", async () => {
    await outbox.settings({ quietHours: { from: '22:00', until: '07:00' } }).expect(200);
    const remind = (text: string) => calls('reminder__set', { text, at: '2027-01-04 06:00' });
    suite.model.script(remind('Catch the train'), calls('lab__read'), remind('Buy now'), says('Set.'));
    await owner.ask('Wake me at six, and read my mail.');
    await tickAt('2027-01-04T06:00Z');
    await eventually(async () =>
      expect(await past()).toMatchObject([
        { text: 'Buy now', delivery: 'held' },
        { text: 'Catch the train', delivery: 'sent' },
      ]),
    );
  });

  it('says so when it is late', async () => {
    await set({ inMinutes: 30 }).expect(201);
    await tickAt('2027-01-05T12:00Z');
    expect((await outbox.list())[0].text).toBe('This was due Mon, 4 Jan 2027, 05:30.');
  });

  it("can be cancelled once, by the owner, and not by another's agent", async () => {
    const { id } = (await set({ inMinutes: 30 })).body;
    suite.model.script(calls('reminder__cancel', { id }), says('No.'));
    await owner.ask('Cancel it.');
    await owner.post(`/api/reminders/${id}/cancel`).expect(200);
    await owner.post(`/api/reminders/${id}/cancel`).expect(409);
    await tickAt('2027-01-05T12:00Z');
    expect(await outbox.list()).toEqual([]);
  });

  it('is listed soonest first, a page at a time', async () => {
    for (const inMinutes of [30, 10, 20]) await set({ text: `${inMinutes}`, inMinutes }).expect(201);
    const first = await owner.get('/api/reminders?limit=2');
    const second = await owner.get(`/api/reminders?limit=2&cursor=${first.next}`);
    expect([...first.items, ...second.items].map(({ text }) => text)).toEqual(['10', '20', '30']);
  });

  it.each([
    [{ at: '2027-01-04 04:00' }, /has passed. It is Mon, 4 Jan 2027, 05:00/],
    [{ at: '2027-02-30 09:00' }, /not a date and time/],
    [{ at: '2027-02-03' }, /no time of day/],
    [{ inMinutes: 1e12 }, /at most 10 years/],
    [{}, /either at or inMinutes/],
  ])('is refused with %j', async (request, cause) => {
    await set(request).expect(400, cause);
  });
});
