import { describe, expect, it } from '@jest/globals';
import { chatSuite } from '../../harness/chat-suite.js';
import { startTestServer } from '../../harness/index.js';
import { calls, says } from '../../harness/model.js';
import { lab } from './lab.js';

const { manifest } = lab({ read: {}, send: { tier: 'gated' } });
const suite = chatSuite([manifest]);
const { owner } = suite;

describe('invariant 4: idle is free', () => {
  it('calls no model for an idle conversation or a waiting card, through a day and a new start', async () => {
    suite.model.script(says('Hello.'), calls('lab__send'));
    await owner.ask('Hi.');
    await owner.ask('Send it.');
    suite.clock.passHours(24);
    const second = await startTestServer({ plugins: [manifest], env: suite.server.env, clock: suite.clock });
    await second.api.get('/readyz').expect(200);
    await second.close();
    expect(await suite.server.sql('select from graphile_worker.jobs')).toEqual([]);
    expect(suite.model.requests).toHaveLength(2);
  });

  it('checks the cap before every call, mid-run too, and starts afresh the next day', async () => {
    await suite.server.api.patch('/api/spend/limits').send({ dailyTokens: 1 }).expect(200);
    suite.clock.passHours(24);
    suite.model.script(calls('lab__read'), says('A new day.'));
    expect(await owner.ask('Go.')).toMatchObject({
      status: 'failed',
      problem: expect.stringMatching(/cap|limit/),
    });
    expect(suite.model.requests).toHaveLength(1);
    suite.clock.passHours(24);
    expect(await owner.ask('Go.')).toMatchObject({ status: 'done', text: 'A new day.' });
  });
});
