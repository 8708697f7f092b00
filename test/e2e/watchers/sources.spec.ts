import { afterEach, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import type { PluginManifest, SourceContext, StewardHost } from '#libs/plugin-sdk';
import { Reminders, WatcherRunner, WatchKeeper } from '#libs/scheduler';
import { WatchersTicks } from '../../../apps/server/src/watchers/watchers.ticks.js';
import { chatSuite } from '../../harness/chat-suite.js';
import { eventually, startTestServer } from '../../harness/index.js';
import { calls, says } from '../../harness/model.js';

type Poll = (ctx: SourceContext) => Promise<unknown>;

const polls: string[] = [];
const watches: string[] = [];
let behaviour: Record<string, Poll> = {};
let watchFault: Error | undefined;
let host: StewardHost;

function source(name: string, more = {}) {
  return {
    id: `mill.${name}`,
    description: `Polls the ${name}.`,
    every: 3_600,
    async poll(ctx: SourceContext) {
      polls.push(name);
      host = ctx.steward;
      await behaviour[name]?.(ctx);
    },
    ...more,
  };
}

function watch() {
  if (watchFault) throw watchFault;
  watches.push('started');
  return { stop: () => void watches.push('stopped') };
}

const mill: PluginManifest = {
  name: 'mill',
  version: '1.0.0',
  uses: ['schedule'],
  tools: [],
  sources: [source('inbox', { watch }), source('feed'), source('slow', { timeoutMs: 100 })],
};

const suite = chatSuite([mill]);
const { owner, clock } = suite;
const runner = () => suite.server.app.get(WatcherRunner);
const keeper = () => suite.server.app.get(WatchKeeper);
const run = async (id: string) => (await owner.post(`/api/watchers/${id}/run`).expect(200)).body;
const row = async (name: string) =>
  (await owner.get('/api/watchers')).find(({ id }: { id: string }) => id === `mill.${name}`);

/** The sources that one tick polled, that many hours on. */
async function tickAfter(hours: number) {
  clock.passHours(hours);
  polls.length = 0;
  await runner().tick();
  await runner().settled();
  return polls.toSorted();
}

function untilStartedByThemselves() {
  return eventually(() =>
    expect([polls.toSorted(), watches]).toEqual([['feed', 'inbox', 'slow'], ['started']]),
  );
}

beforeAll(async () => {
  await untilStartedByThemselves();
  suite.server.app.get(WatchersTicks).startsWatchers = false;
  await runner().settled();
});
beforeEach(() => tickAfter(2));
afterEach(() => {
  behaviour = {};
});

describe('the ledger', () => {
  it('polls each source on its period, and once after an outage', async () => {
    expect(await tickAfter(0.9)).toEqual([]);
    expect(await tickAfter(72)).toEqual(['feed', 'inbox', 'slow']);
    expect(await tickAfter(0)).toEqual([]);
    const { lastRunAt, nextDueAt, ...rest } = await row('feed');
    expect(Math.round((Date.parse(nextDueAt) - Date.parse(lastRunAt)) / 60_000)).toBe(60);
    expect(rest).toMatchObject({ kind: 'source', period: 'every hour', lastError: null, isRunning: false });
  });

  it('leaves a paused one alone, unless the owner runs it', async () => {
    await owner.post('/api/watchers/mill.feed/pause').expect(200);
    expect(await tickAfter(2)).toEqual(['inbox', 'slow']);
    expect([await run('feed'), polls.at(-1)]).toEqual([{ ok: true }, 'feed']);
    await owner.post('/api/watchers/mill.feed/resume').expect(200);
    expect(await tickAfter(2)).toContain('feed');
    await owner.post('/api/watchers/mill.none/run').expect(404, /no watcher mill.none/);
  });

  it('records a throw, tries again sooner, tells the owner once, and stops no other', async () => {
    behaviour.feed = () => Promise.reject(new Error(`Refused the key ${suite.model.env.STEWARD_MODEL_KEY}`));
    expect(await tickAfter(2)).toEqual(['feed', 'inbox', 'slow']);
    expect(await tickAfter(0.1)).toEqual(['feed']);
    for (let again = 0; again < 3; again++) await tickAfter(2);
    expect(await row('feed')).toMatchObject({
      failures: 5,
      lastError: expect.stringContaining('Refused the key'),
    });
    const { items } = await owner.get('/api/notifications');
    expect(items).toMatchObject([{ title: 'The watcher mill.feed keeps failing' }]);
    expect(JSON.stringify(await suite.server.sql('select * from steward.watchers'))).not.toContain(
      'sk-scripted',
    );

    behaviour = {};
    await tickAfter(2);
    expect(await row('feed')).toMatchObject({ failures: 0, lastError: null });
  });

  it('cuts off one that hangs, and does not start it again while its code is still running', async () => {
    const hang = Promise.withResolvers<void>();
    let signal: AbortSignal | undefined;
    behaviour.slow = (ctx) => {
      signal = ctx.signal;
      return hang.promise;
    };
    expect(await tickAfter(2)).toEqual(['feed', 'inbox', 'slow']);
    expect([signal?.aborted, (await row('slow')).failures]).toEqual([true, 1]);
    expect(await tickAfter(2)).toEqual(['feed', 'inbox']);
    expect(await run('mill.slow')).toEqual({
      ok: false,
      error: expect.stringContaining('has still not stopped'),
    });

    hang.resolve();
    await eventually(async () => expect(await run('mill.slow')).toEqual({ ok: true }));
  });

  it('runs a poll and a watch on one server at a time, and takes over from one that has gone', async () => {
    const other = await startTestServer({ plugins: [mill], env: suite.server.env, clock });
    other.app.get(WatchersTicks).startsWatchers = false;
    const hang = Promise.withResolvers<void>();
    behaviour.feed = () => hang.promise;
    clock.passHours(2);
    polls.length = 0;
    await other.app.get(WatcherRunner).tick();
    await other.app.get(WatchKeeper).tick();
    await eventually(() => expect(polls).toContain('feed'));
    expect(await tickAfter(0)).not.toContain('feed');
    expect([(await row('feed')).isRunning, watches]).toEqual([true, ['started']]);

    await other.close();
    hang.resolve();
    expect(await tickAfter(0)).toContain('feed');
  });
});

it('pays no heed to the hold of a server that died in the middle of a poll', async () => {
  await suite.server.sql("update steward.watchers set running_on = 'dead' where id = 'mill.feed'");
  expect((await row('feed')).isRunning).toBe(false);
  expect(await tickAfter(2)).toContain('feed');
});

describe('a watch', () => {
  it('stops with a pause, and is started again after a rest when it throws', async () => {
    await owner.post('/api/watchers/mill.inbox/pause').expect(200);
    await eventually(async () => expect(await row('inbox')).toMatchObject({ isWatching: false }));
    expect(watches).toEqual(['started', 'stopped']);

    watchFault = new Error('No socket.');
    await owner.post('/api/watchers/mill.inbox/resume').expect(200);
    await eventually(async () => {
      await keeper().tick();
      expect(await row('inbox')).toMatchObject({ isWatching: false, watchError: 'No socket.' });
    });
    watchFault = undefined;
    expect(await tickAfter(2)).toContain('inbox');
    await eventually(async () => {
      await keeper().tick();
      expect(await row('inbox')).toMatchObject({ isWatching: true, watchError: null });
      expect(watches).toEqual(['started', 'stopped', 'started']);
    });
  });
});

describe('the schedule area', () => {
  const enqueue = (dedupKey: string, more = {}) =>
    host.schedule!.enqueueRun({ agentId: 'assistant', prompt: `Triage ${dedupKey}`, dedupKey, ...more });
  const runsOf = (words: string) =>
    eventually(async () => {
      const runs = await suite.server.sql(`select * from steward.runs where input like 'Triage ${words}%'`);
      expect(runs.filter(({ finished_at }) => !finished_at)).toEqual([]);
      return runs;
    });

  it('starts one run for a key, whether it is asked at once or again later', async () => {
    suite.model.script(
      calls('mission__report', { urgency: 'normal', text: 'A parcel is coming.' }),
      says('Told.'),
    );
    await Promise.all([enqueue('mail:1'), enqueue('mail:1'), enqueue('mail:1')]);
    await runsOf('mail:1');
    await enqueue('mail:1');
    expect(await runsOf('mail:1')).toMatchObject([{ status: 'done' }]);
    expect((await owner.get('/api/notifications')).items[0]).toMatchObject({ text: 'A parcel is coming.' });
  });

  it('shares a conversation by its hint, and leaves a key free when it refuses', async () => {
    suite.model.always(says('Nothing to add.'));
    await expect(enqueue('thread:1', { agentId: 'ghost' })).rejects.toThrow('There is no agent ghost');
    await expect(enqueue('thread:1', { prompt: '' })).rejects.toThrow('prompt');
    for (const key of ['thread:1', 'thread:2']) await enqueue(key, { conversationHint: 'thread' });
    const [first, second] = await runsOf('thread');
    expect(second?.conversation_id).toBe(first?.conversation_id);
  });

  it('says which values have a reminder on which day, and none of its text', async () => {
    clock.setTo('2027-03-01T12:00:00Z');
    const reminders = suite.server.app.get(Reminders);
    await reminders.set({ text: 'Pay the card', at: '2027-03-05T09:00', context: { card: 'visa' } });
    const asked = { contextKey: 'card', values: ['visa', 'amex'] };
    expect(await host.schedule!.remindersFor(asked, ['2027-03-04', '2027-03-05'])).toEqual([
      { value: 'visa', day: '2027-03-05' },
    ]);
    expect(await host.schedule!.remindersFor(asked, ['2027-03-06'])).toEqual([]);

    await suite.server.api.patch('/api/profile').send({ timezone: '+09:00' }).expect(200);
    for (const at of ['2027-03-08T08:00', '2027-03-08T09:00'])
      await reminders.set({ text: 'Pay the card', at, context: { card: 'amex' } });
    expect(await host.schedule!.remindersFor(asked, ['2027-03-08'])).toEqual([
      { value: 'amex', day: '2027-03-08' },
    ]);
  });
});
