import { beforeEach, describe, expect, it } from '@jest/globals';
import { z } from 'zod';
import type { MetricReading, PluginManifest } from '#libs/plugin-sdk';
import { GoalChecks } from '#libs/scheduler';
import { chatSuite } from '../../harness/chat-suite.js';
import { eventually, runCli } from '../../harness/index.js';
import { calls, says, status } from '../../harness/model.js';
import { agentFile } from '../../harness/owner.js';
import { outboxOf } from './outbox-suite.js';

type Answer = () => Promise<MetricReading | null>;

const DEBT = {
  title: 'Clear the card',
  metric: 'bank.debt',
  target: 0,
  deadline: '2027-04-14',
  cadence: 'daily',
};
const BOOKS = {
  title: 'Read more',
  start: 3,
  unit: 'books',
  target: 20,
  deadline: '2027-12-31',
  milestones: [10],
};

const measured: { params: unknown; agentId?: string }[] = [];
const owing =
  (value: number): Answer =>
  async () => ({ value, currency: 'EUR', asOf: suite.clock.now() });
let answer: Answer;

const bank: PluginManifest = {
  name: 'bank',
  version: '1.0.0',
  tools: [],
  metrics: [
    {
      id: 'bank.debt',
      description: 'What is owed.',
      unit: 'currency',
      direction: 'down',
      params: z.object({ account: z.string().default('all') }),
      measure: (params, { agentId }) => {
        measured.push({ params, agentId });
        return answer();
      },
    },
    {
      id: 'bank.cards',
      description: 'How many cards there are.',
      unit: 'count',
      direction: 'down',
      measure: async () => ({ value: 3, asOf: suite.clock.now() }),
    },
  ],
};

const suite = chatSuite([bank]);
const { owner } = suite;
const { phone, list, passTo } = outboxOf(suite);

beforeEach(async () => {
  await suite.server.sql('delete from steward.goals');
  measured.length = 0;
  answer = owing(1_000);
});

const create = async (goal: object) => (await owner.post('/api/goals', goal).expect(201)).body;
const read = (id: string) => owner.get(`/api/goals/${id}`);
const checksOf = async (id: string) => (await owner.get(`/api/goals/${id}/checks`)).items;
const reports = (text: string) =>
  suite.model.script(calls('mission__report', { urgency: 'normal', text }), says(''));
const untilPhoneHas = (titles: string[]) => eventually(() => expect(phone.titles()).toEqual(titles));

/** Moves the clock, ticks, and waits for the goal's check. */
async function checkAt(instant: string, id: string) {
  const before = (await checksOf(id)).length;
  suite.clock.setTo(instant);
  await suite.server.app.get(GoalChecks).tick();
  await eventually(async () => expect(await checksOf(id)).toHaveLength(before + 1));
  return read(id);
}

describe('a goal with a metric', () => {
  it('is checked each morning as its holder, and a week without news calls no model', async () => {
    await owner.writeAgent('coach', agentFile('coach', 'goal.*'));
    const { id, ...goal } = await create({ ...DEBT, holder: 'coach' });
    expect(goal).toMatchObject({
      params: { account: 'all' },
      valueText: '€1,000.00',
      nextCheckAt: '2027-01-05T09:00:00.000Z',
    });
    for (let day = 1; day <= 7; day++) {
      answer = owing(1_000 - day * 10);
      await checkAt(new Date(Date.UTC(2027, 0, 4 + day, 9, 1)).toISOString(), id);
    }
    expect(await read(id)).toMatchObject({ status: 'on-track', value: 930, points: { length: 8 } });
    expect(measured.at(-1)).toEqual({ params: { account: 'all' }, agentId: 'coach' });
    expect([
      suite.model.requests,
      await list(),
      await suite.server.sql('select 1 from steward.errands'),
    ]).toEqual([[], [], []]);
  });

  it('wakes its holder when it is off track, at a milestone and at the target', async () => {
    const { id } = await create({ ...DEBT, milestones: [500] });
    reports('You are behind.');
    expect(await checkAt('2027-02-04T09:01:00Z', id)).toMatchObject({ status: 'off-track' });
    await untilPhoneHas(['Off track: Clear the card']);
    expect(JSON.stringify(suite.model.requests[0]!.messages)).toContain(
      'At an even pace it would have been €6',
    );
    expect(phone.handed[0]).toMatchObject({ text: 'You are behind.', link: { route: `/goals/${id}` } });
    await owner.post(`/api/goals/${id}/check`).expect(200);

    answer = owing(480);
    reports('Halfway.');
    expect(await checkAt('2027-02-05T09:01:00Z', id)).toMatchObject({
      status: 'on-track',
      milestones: [{ isPassed: true }],
    });
    await eventually(() => expect(phone.handed).toHaveLength(2));
    answer = owing(0);
    reports('Done.');
    expect(await checkAt('2027-02-06T09:01:00Z', id)).toMatchObject({
      status: 'reached',
      nextCheckAt: null,
      progress: 1,
    });
    await untilPhoneHas([
      'Off track: Clear the card',
      'Milestone €500.00 passed: Clear the card',
      'Goal reached: Clear the card',
    ]);
    expect(suite.model.requests).toHaveLength(6);
  });

  it('is missed at its deadline, says so even if the model fails, and can be reopened', async () => {
    const { id } = await create(DEBT);
    suite.model.script(status(400));
    expect(await checkAt('2027-05-01T12:00:00Z', id)).toMatchObject({ status: 'missed' });
    await untilPhoneHas(['Deadline passed: Clear the card']);
    const change = (body: object) => suite.server.api.patch(`/api/goals/${id}`).send(body);
    expect((await change({ title: 'Again' }).expect(400)).body.message).toContain('deadline has passed');
    expect((await change({ deadline: '2027-09-01' }).expect(200)).body).toMatchObject({
      status: 'on-track',
      endedAt: null,
      cadence: 'daily',
    });
  });

  it("keeps a throw's message, gives null a reason, invents no number, and tells the owner once", async () => {
    const { id } = await create(DEBT);
    answer = async () => null;
    const { unmeasuredSince } = await checkAt('2027-01-05T09:01:00Z', id);
    answer = () => Promise.reject(new Error('The bank has not synced.'));
    await checkAt('2027-01-06T09:01:00Z', id);
    await passTo('2027-01-06T18:01:00Z');
    await untilPhoneHas(['Not measured: Clear the card']);
    answer = owing(Number.NaN);
    expect(await checkAt('2027-01-07T09:01:00Z', id)).toMatchObject({
      status: 'not-measured',
      unmeasuredSince,
      value: 1_000,
    });
    answer = async () => ({ value: 0, currency: 'USD', asOf: suite.clock.now() });
    await checkAt('2027-01-08T09:01:00Z', id);
    expect((await checksOf(id)).slice(0, 4).toReversed()).toMatchObject([
      { value: null, note: 'The metric has no value to give right now.' },
      { value: null, note: 'The bank has not synced.' },
      { value: null, note: expect.stringContaining('not valid') },
      { value: null, note: expect.stringContaining('answered in USD') },
    ]);
    answer = owing(950);
    expect(await checkAt('2027-01-09T09:01:00Z', id)).toMatchObject({
      status: 'on-track',
      unmeasuredSince: null,
    });
    expect([suite.model.requests.length, (await list()).length]).toEqual([0, 1]);
  });

  it('does not stay on track on a figure that has stopped moving', async () => {
    const asOf = suite.clock.now();
    answer = async () => ({ value: 1_000, currency: 'EUR', asOf });
    const { id } = await create(DEBT);
    expect(await checkAt('2027-01-08T09:01:00Z', id)).toMatchObject({ status: 'on-track' });
    expect(await checkAt('2027-02-04T09:01:00Z', id)).toMatchObject({
      status: 'not-measured',
      note: expect.stringContaining('too old'),
    });
    expect(suite.model.requests).toEqual([]);
  });

  it("marks a metric's notes as other people's text when an agent reads them", async () => {
    const { id } = await create(DEBT);
    suite.model.script(calls('goal__status', { id }), calls('goal__update', { id, title: 'Pay off' }));
    const { actionIds } = await owner.ask('How is the card?');
    expect(await owner.get(`/api/approvals/${actionIds[0]}`)).toMatchObject({
      untrusted: [{ kind: 'finding', tool: 'goal.status' }],
    });
  });

  it('is checked while the metric of another hangs', async () => {
    const stuck = await create(DEBT);
    const { id } = await create({ ...DEBT, metric: 'bank.cards' });
    const hang = Promise.withResolvers<null>();
    answer = () => hang.promise;
    await checkAt('2027-01-05T09:01:00Z', id);
    expect(await checksOf(stuck.id)).toHaveLength(1);
    hang.resolve(null);
    await eventually(async () => expect(await checksOf(stuck.id)).toHaveLength(2));
  });

  it.each([
    [{ params: { acount: 'visa' } }, 'acount'],
    [{ metric: 'bank.cards', params: { account: 'visa' } }, 'account'],
    [{ metric: 'bank.gold' }, 'no metric bank.gold'],
    [{ target: 2_000 }, 'already €1,000.00. Give a target below'],
    [{ target: '5' }, 'target'],
    [{ milestones: [-5] }, 'does not come before the target'],
    [{ deadline: '2026-01-01' }, 'deadline has passed'],
    [{ deadline: '2027-02-30' }, 'not a date'],
    [{ title: ' ' }, 'title'],
    [{ start: 5 }, 'Leave them out'],
    [{ metric: undefined }, 'number that it starts from'],
  ])('is refused with %j', async (change, words) => {
    expect((await owner.post('/api/goals', { ...DEBT, ...change }).expect(400)).body.message).toContain(
      words,
    );
  });
});

describe("a goal with the owner's numbers", () => {
  it('asks for a number after a week without one, and stops asking when it comes', async () => {
    const { id } = await create(BOOKS);
    expect(await checkAt('2027-01-18T09:01:00Z', id)).toMatchObject({ status: 'not-measured' });
    expect(await list()).toMatchObject([{ title: 'Not measured: Read more', state: 'held' }]);
    await owner.post(`/api/goals/${id}/record`, { value: 4 }).expect(200);
    expect(await list()).toMatchObject([{ state: 'withdrawn' }]);
  });

  it('is set by an agent with approval, which records a number without being woken for it', async () => {
    suite.model.script(calls('goal__set', BOOKS), says('Set.'));
    const run = await owner.ask('I want to read 20 books');
    const { preview } = await owner.get(`/api/approvals/${run.actionIds[0]}`);
    expect(preview).toContain('The target is 20 books or more by Fri, 31 Dec 2027, 23:59.');
    expect((await owner.get('/api/goals')).items).toEqual([]);
    await owner.allow(run);
    const [{ id, holder }] = (await owner.get('/api/goals')).items;
    expect(holder).toBe('assistant');

    suite.model.script(
      calls('goal__record', { id, value: 11 }),
      calls('goal__update', { id, target: 30 }),
      says('Raised.'),
    );
    await owner.allow(await owner.ask('I am at 11. Make it 30.'));
    expect(suite.heard('tool')[0]).toContain('Milestone 10 books passed');
    expect([await read(id), await list()]).toMatchObject([{ target: 30, baseline: 11 }, []]);
    const tools = suite.model.requests[0]!.tools!.filter((tool) => tool.function.name.startsWith('goal__'));
    expect(tools).toHaveLength(7);
    expect(JSON.stringify(tools).length).toBeLessThan(2_800);
  });

  it('is read by other agents, and changed only by its holder or the owner', async () => {
    await owner.writeAgent('coach', agentFile('coach', 'goal.*'));
    const { id } = await create({ ...BOOKS, holder: 'coach' });
    const steps = [
      calls('goal__list', {}),
      calls('goal__status', { id }),
      calls('goal__metrics', {}),
      calls('goal__close', { id }),
    ];
    suite.model.script(...steps, says('I cannot.'));
    await owner.ask('Drop my reading goal');
    expect(suite.heard('tool')).toEqual(
      ['Read more', 'checks', 'bank.debt', 'Only coach'].map((words) => expect.stringContaining(words)),
    );
    expect(await owner.call('goal.owner_close', { id })).toMatchObject({ output: { status: 'closed' } });
    await owner.post(`/api/goals/${id}/record`, { value: 5 }).expect(409);
  });

  it('is kept from the command line, where a mistyped number can be taken back', async () => {
    const steward = (...args: string[]) => runCli(['goals', ...args], suite.server);
    const terms = [
      '--start',
      '82.5',
      '--unit',
      'kg',
      '--target',
      '75',
      '--deadline',
      '2027-06-30',
      '--milestones',
      '80,78',
    ];
    const { id } = (await steward('add', 'Lighter', ...terms, '--json')).json();
    reports('Well done.');
    expect((await steward('record', id, '8.1')).stdout).toMatch(/Status +reached/);
    await untilPhoneHas(['Goal reached: Lighter']);
    expect((await steward('undo', id)).stdout).toMatch(/Milestones +80 kg, 78 kg\n/);
    expect((await steward('list')).stdout).toMatch(/on-track +82\.5 kg +75 kg/);
    await owner.post(`/api/goals/${id}/undo`).expect(409);
  });
});
