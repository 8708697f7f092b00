import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { chatSuite } from '../../harness/chat-suite.js';
import { eventually } from '../../harness/index.js';
import { calls, held, says, status, together } from '../../harness/model.js';
import { agentFile } from '../../harness/owner.js';
import { speakerOf } from '../../harness/team.js';
import { lab } from '../engine/lab.js';

const tools = lab({
  look: {},
  read: { untrusted: 'web' },
  send: { tier: 'gated' },
  pay: { tier: 'gated', reusableApproval: true },
  steer: { tier: 'session' },
});
const suite = chatSuite([tools.manifest]);
const { owner } = suite;

const asks = (agent: string, more: object = {}) =>
  calls('agent__delegate', { agent, task: 'Find the price', ...more });
/** By the tool's own name, as a model might that was not offered it. */
const asksUnoffered = (agent: string) => calls('agent.delegate', { agent, task: 'Find the price' });
const askLead = () => owner.ask('Go.', { agentId: 'lead' });
const lastResult = () => JSON.parse(suite.heard('tool').at(-1)!);
const allow = (id: string, agents: string[]) =>
  suite.server.api.put(`/api/agents/${id}/delegates`).send({ agents });
const toolsOffered = () => (suite.model.requests.at(-1)!.tools ?? []).map((tool) => tool.function.name);

beforeAll(async () => {
  for (const id of ['lead', 'scout', 'clerk'])
    await owner.writeAgent(id, agentFile(id, 'agent.delegate, lab.*'));
  await allow('lead', ['scout', 'assistant']).expect(200);
  await allow('scout', ['clerk']).expect(200);
});

describe('agent.delegate', () => {
  it('runs the colleague in a conversation of its own, and returns its answer', async () => {
    suite.model.script(
      asks('scout', { context: 'In euros' }),
      calls('lab__look'),
      says('Nine.'),
      says('It is nine.'),
    );
    const run = await askLead();
    expect(run).toMatchObject({ status: 'done', text: 'It is nine.' });
    expect(suite.model.requests.map(speakerOf)).toEqual(['lead', 'scout', 'scout', 'lead']);
    expect(suite.heard('system', 0)[0]).toMatch(/agent.delegate:\n- scout: For a test.\n\n/);
    expect(suite.heard('user', 1)).toEqual([
      expect.stringMatching(/lead asks.*"Find the price"[^]*"In euros"/),
    ]);
    expect(tools.ran[0]!.ctx).toMatchObject({
      agentId: 'scout',
      delegationDepth: 1,
      ownerRequest: undefined,
    });

    const result = lastResult();
    expect(result).toMatchObject({ agent: 'scout', handle: 'scout', status: 'answered', text: 'Nine.' });
    const [call] = (await owner.transcript(run.conversationId)).flatMap(({ toolCalls }) => toolCalls);
    expect(call).toMatchObject({ delegatedTo: result.conversationId, detail: 'scout: Find the price' });
    expect(await owner.get(`/api/conversations/${result.conversationId}`)).toMatchObject({
      parentId: run.conversationId,
    });
  });

  it.each([
    ['clerk', /has not let lead delegate to clerk. It may ask: scout\./],
    ['assistant', /assistant holds the tools that change agents/],
    ['lead', /cannot delegate to itself/],
    ['nobody', /There is no agent nobody/],
  ])('refuses to ask %s', async (agent, reason) => {
    suite.model.script(asks(agent), says('No.'));
    await askLead();
    expect(suite.heard('tool')[0]).toMatch(reason);
    expect(suite.model.requests).toHaveLength(2);
  });

  it('lets an agent without a list ask nobody, unless it is the front desk', async () => {
    suite.model.script(asksUnoffered('scout'), says('No.'));
    await owner.ask('Go.', { agentId: 'clerk' });
    expect(toolsOffered()).not.toContain('agent__delegate');
    expect(suite.heard('tool')[0]).toMatch(/has not let clerk delegate/);

    suite.model.script(asks('clerk'), says('Nine.'), says('Nine.'));
    await owner.ask('Go.');
    expect(lastResult()).toMatchObject({ agent: 'clerk', status: 'answered' });
  });

  it('goes one level deep, and tells the asker what the delegate was refused', async () => {
    const tries = together(asksUnoffered('clerk'), calls('lab__steer'));
    suite.model.script(asks('scout'), tries, says('Could not.'), says('No.'));
    await askLead();
    expect(lastResult().errors).toEqual([
      expect.stringMatching(/cannot delegate it/),
      expect.stringMatching(/session-not-authorized/),
    ]);
    expect(tools.names()).toEqual([]);
  });

  it("passes on no standing permission, neither the asker's nor the delegate's own", async () => {
    for (const agentId of ['lead', 'scout']) {
      suite.model.script(calls('lab__pay'), says('Paid.'));
      await owner.allow(await owner.ask('Pay.', { agentId }), { remember: 'always' });
    }
    suite.model.script(asks('scout'), calls('lab__pay'), says('Could not.'), says('No.'));
    await askLead();
    expect(lastResult().errors).toEqual([expect.stringMatching(/A delegate cannot call lab.pay/)]);
    expect(tools.names()).toEqual(['pay', 'pay']);
  });

  it("shows a delegate's approval on the asker's run, marked with what the asker had read", async () => {
    suite.model.script(
      calls('lab__read'),
      asks('scout'),
      calls('lab__send'),
      says('Sent.'),
      says('It is sent.'),
    );
    const run = await askLead();
    const { items } = await owner.get(`/api/approvals?conversationId=${run.conversationId}`);
    expect(items).toMatchObject([
      { id: run.actionIds[0], agentId: 'scout', untrusted: [{ tool: 'lab.read' }] },
    ]);
    expect(await owner.allow(run)).toMatchObject({ status: 'done', text: 'It is sent.' });
    expect(tools.ran.at(-1)!.ctx).toMatchObject({ agentId: 'scout', delegationDepth: 1 });
  });

  it("brings back the mark of what the delegate read, which ends the asker's standing permission", async () => {
    suite.model.script(asks('scout'), calls('lab__read'), says('Pay them.'), calls('lab__pay'));
    const run = await askLead();
    expect(await owner.get(`/api/approvals/${run.actionIds[0]}`)).toMatchObject({
      tool: 'lab.pay',
      state: 'pending',
      untrusted: [{ tool: 'lab.read' }],
    });
  });

  it('stops a delegate after eight turns', async () => {
    suite.model.script(
      asks('scout'),
      ...Array.from({ length: 8 }, () => calls('lab__look')),
      says('No luck.'),
    );
    await askLead();
    expect(lastResult()).toMatchObject({ status: 'stopped', note: expect.stringMatching(/all 8/) });
  });

  it('runs two delegates side by side', async () => {
    const [first, second] = [held(says('One.')), held(says('Two.'))];
    suite.model.script(together(asks('scout'), asks('scout')), first, second, says('Both.'));
    const { runId } = await owner.send('Go.', { agentId: 'lead' });
    await Promise.all([first.reached, second.reached]);
    for (const reply of [first, second]) reply.release();
    await owner.rest(runId);
    expect(
      suite
        .heard('tool')
        .map((result) => JSON.parse(result).text)
        .toSorted((a, b) => a.localeCompare(b)),
    ).toEqual(['One.', 'Two.']);
  });

  it("stops the delegate, and withdraws its approval, when the asker's run is stopped", async () => {
    suite.model.script(asks('scout'), calls('lab__send'));
    const run = await askLead();
    await owner.post(`/api/conversations/${run.conversationId}/stop`).expect(200);
    const action = await owner.untilAction(run.actionIds[0], 'rejected');
    expect(await owner.get(`/api/runs/${action.runId}`)).toMatchObject({ status: 'stopped' });
    expect(
      (await owner.transcript(run.conversationId)).flatMap(({ toolCalls }) => toolCalls),
    ).not.toContainEqual(expect.objectContaining({ state: 'waiting' }));
  });

  it("keeps a delegate's conversation in which the owner has written, when the asker's is deleted", async () => {
    suite.model.script(asks('scout'), says('Nine.'), says('Nine.'), says('Yes.'));
    const run = await askLead();
    const { conversationId } = lastResult();
    await owner.ask('Are you sure?', { agentId: 'scout', conversationId });
    await suite.server.api.delete(`/api/conversations/${run.conversationId}`).expect(204);
    expect(await owner.get(`/api/conversations/${conversationId}`)).toMatchObject({ parentId: null });
  });

  it("does not recap a colleague's task as the owner's", async () => {
    const tooLong = status(400, "This model's maximum context length is 8192 tokens.");
    suite.model.script(
      asks('scout'),
      calls('lab__look'),
      tooLong,
      says('Notes.'),
      says('Nine.'),
      says('Nine.'),
    );
    await askLead();
    expect(suite.heard('user', -2).at(-1)).toMatch(
      /^\[From Steward\] Your turn began with this: Your colleague lead/,
    );
  });

  it("carries on when the owner deletes the delegate's conversation", async () => {
    suite.model.script(asks('scout'), calls('lab__send'), says('It is gone.'));
    const run = await askLead();
    const { conversationId } = await owner.get(`/api/approvals/${run.actionIds[0]}`);
    await suite.server.api.delete(`/api/conversations/${conversationId}`).expect(204);
    await eventually(async () => expect(await owner.rest(run.id)).toMatchObject({ status: 'done' }));
    expect(suite.heard('tool')[0]).toMatch(/owner deleted the conversation/);
  });
});

describe('delegates.json', () => {
  const save = (text: string) => writeFile(join(suite.server.home, 'agents/clerk/delegates.json'), text);

  it('is read as an editor saves it', async () => {
    await save('\uFEFF[\r\n  "scout"\r\n]\r\n');
    expect(await owner.get('/api/agents/clerk/delegates')).toMatchObject({
      listed: ['scout'],
      problem: null,
    });
  });

  it.each(['["scout",]', '{"scout": true}'])('allows nobody while it says %s', async (text) => {
    await save(text);
    const { problem, colleagues } = await owner.get('/api/agents/clerk/delegates');
    expect(problem).toMatch(/^agents\/clerk\/delegates.json cannot be read\. ./);
    expect(colleagues).not.toContainEqual(expect.objectContaining({ isAllowed: true }));
  });

  it('is not saved with an agent that does not exist, and can be removed', async () => {
    await allow('clerk', ['nobody']).expect(404);
    const { body } = await suite.server.api.delete('/api/agents/clerk/delegates').expect(200);
    expect(body).toMatchObject({ listed: null, problem: null });
  });
});
