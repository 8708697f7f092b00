import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { Clock, newId } from '#libs/kernel';
import { ModelsService, UsageService } from '#libs/models';
import { startTestServer, type TestServer } from '../harness/index.js';
import { type ModelServer, says, startModelServer, status } from '../harness/model.js';
import { user } from '../harness/model/lab.js';

class SetClock extends Clock {
  instant = '2027-05-10T14:00:00Z';

  override now() {
    return new Date(this.instant);
  }
}

const clock = new SetClock();
let model: ModelServer;
let server: TestServer;

beforeAll(async () => {
  model = await startModelServer();
  model.always(says('Yes.'));
  server = await startTestServer({ plugins: [], clock, env: { ...model.env, STEWARD_TZ: 'Asia/Seoul' } });
  // A scripted answer reads 60 new and 40 cached tokens, and writes 10: $2 at these prices.
  const price = { input: 10_000, cachedInput: 10_000, output: 100_000 };
  const account = { preset: 'ollama', name: 'paid', baseUrl: model.url, model: 'scripted', price };
  await server.api.post('/api/accounts').send(account).expect(201);
});
afterAll(() => model.close());
beforeEach(async () => {
  model.reset();
  clock.instant = '2027-05-10T14:00:00Z';
  await server.sql('truncate steward.daily_usage');
});

function call(account: string, { agentId = 'assistant', runId = newId() } = {}) {
  return server.app.get(ModelsService).call({
    choice: { account },
    agentId,
    runId,
    system: '',
    transcript: [user('Well?')],
    tools: [],
    toolChoice: 'auto',
    signal: new AbortController().signal,
  });
}

const setLimits = (limits: object) => server.api.patch('/api/spend/limits').send(limits);

describe('usage', () => {
  it("is added up by run, by agent and by the owner's day", async () => {
    const [paidRun, freeRun] = [newId(), newId()];
    await Promise.all([call('paid', { runId: paidRun }), call('paid', { runId: paidRun })]);
    clock.instant = '2027-05-10T15:00:00Z';
    await call('environment', { agentId: 'scout', runId: freeRun });

    expect(await server.app.get(UsageService).ofRuns([paidRun, freeRun, newId()])).toEqual(
      new Map([
        [paidRun, { inputTokens: 200, cachedTokens: 80, outputTokens: 20, costUsd: 4 }],
        [freeRun, { inputTokens: 100, cachedTokens: 40, outputTokens: 10, costUsd: null }],
      ]),
    );
    expect((await server.api.get('/api/spend?days=3').expect(200)).body).toMatchObject({
      limits: { dailyUsd: 5, dailyTokens: 5_000_000 },
      today: { day: '2027-05-11', unpricedTokens: 110 },
      days: [
        { day: '2027-05-09', calls: 0, costUsd: 0 },
        { day: '2027-05-10', calls: 2, costUsd: 4, unpricedTokens: 0 },
        { day: '2027-05-11', calls: 1, costUsd: 0 },
      ],
      agents: [
        { agentId: 'assistant', costUsd: 4 },
        { agentId: 'scout', unpricedTokens: 110 },
      ],
    });
  });
});

describe('the daily cap', () => {
  const overBudget = (text: string) => ({
    kind: 'failed',
    reason: 'over-budget',
    message: expect.stringContaining(text),
  });

  it("stops priced calls at $5 until the owner's midnight, tests included", async () => {
    for (let count = 0; count < 3; count++) expect((await call('paid')).kind).toBe('replied');
    expect(await call('paid')).toEqual(overBudget('cost $6.00 today, and the daily cap is $5.00'));
    expect((await server.api.post('/api/accounts/paid/test')).body.ok).toBe(false);
    expect(model.requests).toHaveLength(3);

    expect((await call('environment')).kind).toBe('replied');
    clock.instant = '2027-05-10T15:00:00Z';
    expect((await call('paid')).kind).toBe('replied');
  });

  it('stops unpriced calls by tokens, until the owner raises it', async () => {
    await setLimits({ dailyTokens: 110 }).expect(200, { dailyUsd: 5, dailyTokens: 110 });
    await call('environment');
    expect(await call('environment')).toEqual(overBudget('110 tokens'));
    await setLimits({ dailyTokens: 5_000_000 }).expect(200);
    expect((await call('environment')).kind).toBe('replied');
  });

  it('is checked again before a retry', async () => {
    model.script(async () => {
      await setLimits({ dailyUsd: 0 }).expect(200);
      return status(503, 'Down.');
    });
    expect(await call('paid')).toEqual(overBudget('$0.00'));
    expect(model.requests).toHaveLength(1);
    await setLimits({ dailyUsd: 5 }).expect(200);
  });

  it.each([{ dailyUsd: -1 }, { dailyUsd: '5' }, { dailyTokens: 1.5 }])('cannot be %j', async (limits) => {
    expect((await setLimits(limits).expect(400)).body.message).toContain(Object.keys(limits)[0]);
  });
});
