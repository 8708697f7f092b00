import { describe, expect, it } from '@jest/globals';
import { chatSuite, PNG } from '../../harness/chat-suite.js';
import { eventually } from '../../harness/index.js';
import { calls, held, says, status, together } from '../../harness/model.js';
import { agentFile } from '../../harness/owner.js';
import { lab, untilAborted } from './lab.js';

const { manifest, ran, names } = lab({
  read: {},
  hang: { execute: untilAborted },
  send: { tier: 'gated' },
  long_effect: { tier: 'gated', execute: untilAborted },
});
const suite = chatSuite([manifest]);
const { owner, heard } = suite;

const stop = (conversationId: string) => owner.post(`/api/conversations/${conversationId}/stop`).expect(200);
const upload = (bytes: Buffer) =>
  suite.server.api.post('/api/files').type('application/octet-stream').send(bytes);

describe('a run', () => {
  it('leaves a trace of its steps, tools, timings and tokens', async () => {
    suite.model.script(together(says('Looking.'), calls('lab__read', { page: 2 })), says('Found ', 'it.'));
    const run = await owner.ask('Look.');
    expect(run).toMatchObject({ status: 'done', text: 'Found it.', steps: 2 });
    const { steps } = await owner.get(`/api/runs/${run.id}/trace`);
    const call = { tool: 'lab.read', args: { page: 2 }, result: 'read done', durationMs: expect.any(Number) };
    expect(steps).toMatchObject([
      { text: 'Looking.', model: 'scripted', toolCalls: [call] },
      { text: 'Found it.' },
    ]);
    expect(run.usage.inputTokens).toBe(steps[0].usage.inputTokens + steps[1].usage.inputTokens);
    expect(run.usage.inputTokens).toBeGreaterThan(0);
  });

  it('sends each request as an extension of the one before, so that it can be cached', async () => {
    suite.model.script(calls('lab__read'), says('One.'), says('Two.'));
    const { conversationId } = await owner.ask('First.');
    await owner.ask('Second.', { conversationId });
    const [, before, after] = suite.model.requests;
    expect(after!.messages.slice(0, before!.messages.length)).toEqual(before!.messages);
    expect(after!.tools).toEqual(before!.tools);
  });

  it('stops at its turn budget, and says so', async () => {
    await owner.writeAgent('looper', agentFile('looper', 'lab.read', 'maxTurns: 2'));
    suite.model.script(calls('lab__read'), calls('lab__read'));
    expect(await owner.ask('Go.', { agentId: 'looper' })).toMatchObject({
      status: 'stopped',
      text: expect.stringContaining('all 2 of its turns'),
    });
    expect(suite.model.requests).toHaveLength(2);
  });

  it('that fails shows the cause, and leaves the conversation usable', async () => {
    suite.model.script(status(400, 'No such model.'), says('Better.'));
    const { conversationId, ...run } = await owner.ask('Hello?');
    expect(run).toMatchObject({ status: 'failed', text: expect.stringContaining('No such model') });
    expect(await owner.ask('Again.', { conversationId })).toMatchObject({ text: 'Better.' });
    expect((await owner.transcript(conversationId)).map(({ role }) => role)).toEqual([
      'user',
      'problem',
      'user',
      'assistant',
    ]);
  });
});

describe('messages sent mid-run (field fault 26)', () => {
  it('are all kept, and answered in order, one at a time', async () => {
    const first = held(says('A'));
    suite.model.script(first, says('B'), says('C'), says('D'));
    const { conversationId } = await owner.send('a');
    await first.reached;
    const sent = [];
    for (const text of ['b', 'c', 'd']) sent.push(await owner.send(text, { conversationId }));
    expect((await owner.get(`/api/conversations/${conversationId}`)).waitingInLine).toHaveLength(3);
    expect(suite.model.requests).toHaveLength(1);
    first.release();
    await owner.rest(sent[2]!.runId);
    expect((await owner.transcript(conversationId)).map(({ text }) => text).join('')).toBe('aAbBcCdD');
  });

  it('do not hold up a stop, which keeps the words so far', async () => {
    const first = held(says('Half of', ' the answer'), { eventsFirst: 1 });
    suite.model.script(first, says('Next.'));
    const { conversationId, runId } = await owner.send('a');
    await eventually(async () => expect((await owner.get(`/api/runs/${runId}`)).draft).toBe('Half of'));
    const queued = await owner.send('b', { conversationId });
    expect((await stop(conversationId)).body).toEqual({ runIds: [runId] });
    expect(await owner.rest(runId)).toMatchObject({ status: 'stopped', text: 'Half of' });
    expect(await owner.rest(queued.runId)).toMatchObject({ status: 'done', text: 'Next.' });
  });
});

describe('a stop', () => {
  it('mid-tool leaves each call with a result, and repeats none (field fault 9)', async () => {
    suite.model.script(
      together(calls('lab__read'), calls('lab__hang'), calls('lab__read')),
      says('Carrying on.'),
    );
    const { conversationId } = await owner.send('Go.');
    await eventually(() => expect(names()).toEqual(['read', 'hang']));
    await stop(conversationId);
    expect(ran[1]!.ctx.signal!.aborted).toBe(true);
    await owner.ask('Carry on.', { conversationId });
    expect(heard('tool')).toEqual([
      'read done',
      expect.stringContaining('was not repeated'),
      expect.stringContaining('did not run'),
    ]);
    expect(names()).toEqual(['read', 'hang']);
  });

  it('of a message that is still in line keeps it from the model', async () => {
    const first = held(calls('lab__read'));
    suite.model.script(first, says('Done.'));
    const { conversationId, runId } = await owner.send('One.');
    await first.reached;
    const regretted = await owner.send('Wipe it all.', { conversationId });
    await owner.post(`/api/runs/${regretted.runId}/stop`).expect(200, /"stopped"/);
    first.release();
    expect(await owner.rest(runId)).toMatchObject({ status: 'done' });
    expect(heard('user')).toEqual(['One.']);
  });

  it('withdraws a pending card', async () => {
    suite.model.script(calls('lab__send'));
    const { id, actionIds } = await owner.ask('Go.');
    await owner.post(`/api/runs/${id}/stop`).expect(200, /"stopped"/);
    await owner.post(`/api/approvals/${actionIds[0]}/approve`).expect(409);
    expect(ran).toEqual([]);
  });

  it('mid-effect aborts the effect, and calls it unknown', async () => {
    suite.model.script(calls('lab__long_effect'));
    const { id, conversationId, actionIds } = await owner.ask('Go.');
    await owner.approve(actionIds[0]);
    await eventually(() => expect(names()).toEqual(['long_effect']));
    expect(await owner.get(`/api/runs/${id}`)).toMatchObject({ status: 'running' });
    await stop(conversationId);
    await owner.untilAction(actionIds[0], 'unknown');
    expect((await owner.rest(id)).problem).toContain('may be unknown');
    await eventually(async () =>
      expect((await owner.transcript(conversationId))[1]!.toolCalls[0]!.result).toMatch(/^unknown/),
    );
    expect(suite.model.requests).toHaveLength(1);
  });
});

describe('an image', () => {
  it('reaches the model, and comes back as it was sent', async () => {
    const { body } = await upload(PNG).expect(201);
    suite.model.script(says('Red.'));
    await owner.ask('What colour?', { imageIds: [body.id] });
    expect(heard('user')[0]).toContain(`data:image/png;base64,${PNG.toString('base64')}`);
    await suite.server.api.get(`/api/files/${body.id}`).expect('content-type', 'image/png').expect(PNG);
  });

  it('that the provider refuses does not spoil later turns', async () => {
    suite.model.script(status(400, 'This model cannot see.'), says('Fine.'));
    const { conversationId } = await owner.ask('Look.', { imageIds: [(await upload(PNG)).body.id] });
    await owner.ask('Never mind.', { conversationId });
    expect(heard('user').join()).not.toContain('base64');
  });

  it('must be one, and within the limit', async () => {
    await upload(Buffer.from('<svg onload="x()"/>')).expect(400, /not a PNG/);
    await upload(Buffer.concat([PNG, Buffer.alloc(10 * 1024 * 1024)])).expect(413, /10 MiB/);
  });
});

describe('conversations', () => {
  it.each([
    [{ text: ' ' }, 400, /empty/],
    [{ text: 'x'.repeat(200_001) }, 413, /200,000/],
    [{ agentId: 'nobody' }, 404, /The agents are: assistant/],
    [{ conversationId: '019b0000-0000-7000-8000-000000000000' }, 404, /no conversation/],
    [{ imageIds: ['019b0000-0000-7000-8000-000000000000'] }, 404, /no file/],
  ])('refuse a bad message (%#) with its cause', async (fields, code, cause) => {
    await owner.post('/api/messages', { agentId: 'assistant', text: 'Hi.', ...fields }).expect(code, cause);
  });

  it('are listed by latest activity, in pages, as are their messages', async () => {
    suite.model.script(says('1'), says('2'), says('3'));
    const [older, newer] = [await owner.ask('Older.'), await owner.ask('Newer.')];
    await owner.ask('Back here.', { conversationId: older.conversationId });
    const first = await owner.get('/api/conversations?limit=1');
    const second = await owner.get(`/api/conversations?limit=1&cursor=${first.next}`);
    expect([first.items[0].id, second.items[0].id]).toEqual([older.conversationId, newer.conversationId]);

    const path = `/api/conversations/${older.conversationId}/messages?limit=3`;
    const { next } = await owner.get(path);
    expect(await owner.get(`${path}&cursor=${next}`)).toMatchObject({
      items: [{ text: 'Older.' }],
      next: null,
    });
  });

  it('can be renamed, and deleted along with their pending cards', async () => {
    suite.model.script(calls('lab__send'));
    const { conversationId, actionIds } = await owner.ask('Go.');
    const path = `/api/conversations/${conversationId}`;
    await suite.server.api
      .patch(path)
      .send({ title: 'Errands' })
      .expect(200, /Errands/);
    await suite.server.api.delete(path).expect(204);
    await suite.server.api.get(path).expect(404);
    await owner.untilAction(actionIds[0], 'rejected');
  });
});
