import { describe, expect, it } from '@jest/globals';
import { z } from 'zod';
import { type Tier, ToolRefusal } from '#libs/plugin-sdk';
import { ToolGate } from '#libs/tools';
import { chatSuite, PNG } from '../../harness/chat-suite.js';
import { calls, says, together } from '../../harness/model.js';
import { agentFile } from '../../harness/owner.js';
import { lab, throwing, untilAborted } from './lab.js';

const asAsked = async ({ tier }: Record<string, unknown>) => ({
  tier: tier as Tier,
  reason: 'The rule said so.',
});
const cycle: Record<string, unknown> = {};
cycle.self = cycle;

const { manifest, ran, names } = lab({
  count: { input: z.object({ n: z.number().default(3) }), execute: async (input) => input },
  schema: {
    inputSchema: { type: 'object', properties: { shelf: { type: 'integer' } }, required: ['shelf'] },
  },
  send: { tier: 'gated', reusableApproval: true },
  sketch: { tier: 'draft' },
  live: { tier: 'session' },
  mine: { ownerOnly: true },
  crash: { execute: throwing('The kettle is empty.') },
  slow: { timeoutMs: 50, execute: untilAborted },
  bad_rule: { tierFor: throwing('no rule') },
  bad_card: { tier: 'gated', describe: () => ({ envelope: {}, preview: '' }) },
  declines: { tier: 'gated', describe: () => Promise.reject(new ToolRefusal('There is no such shelf.')) },
  from_auto: { tierFor: asAsked },
  from_gated: { tier: 'gated', tierFor: asAsked },
  from_session: { tier: 'session', tierFor: asAsked },
  first: { sequential: true, execute: throwing('It broke.') },
  question: { waitsForOwner: true },
  camera: { image: async () => ({ mime: 'image/png', data: PNG.toString('base64') }) },
  odd: { execute: async () => ({ 'k\0': 'a\0b', half: '\ud83c', literal: String.raw`\u0000` }) },
  knot: { execute: async () => cycle },
  flood: { execute: async () => 'x'.repeat(500_000) },
});
const suite = chatSuite([manifest]);
const { owner, heard } = suite;

async function agentCalls(tool: string, args: object = {}, more: object = {}) {
  suite.model.script(calls(`lab__${tool}`, args), says('Noted.'));
  return owner.ask('Go.', more);
}

describe('invariant 1: the gate fails closed', () => {
  it.each([
    ['lab.nothing', {}, 'unknown-tool'],
    ['lab.count', { n: 'three' }, 'invalid-args'],
    ['lab.count', [], 'invalid-args'],
    ['lab.schema', { shelf: 1.5 }, 'invalid-args'],
    ['lab.sketch', {}, 'tier-not-executable'],
    ['lab.live', {}, 'session-not-authorized'],
    ['lab.from_session', { tier: 'auto' }, 'session-not-authorized'],
    ['lab.bad_rule', {}, 'tool-error'],
    ['lab.bad_card', {}, 'tool-error'],
    ['lab.from_auto', { tier: 'session' }, 'tool-error'],
    ['lab.from_auto', { tier: 'draft' }, 'tool-error'],
    ['lab.from_auto', {}, 'tool-error'],
    ['lab.from_gated', { tier: 'auto' }, 'tool-error'],
    ['lab.send', {}, 'approval-required'],
  ])('answers %s %j with %s, and runs nothing', async (tool, args, reason) => {
    expect(await owner.call(tool, args)).toMatchObject({ ok: false, reason });
    expect(ran).toEqual([]);
  });

  it('refuses a tool outside the grant, and does not offer it', async () => {
    await owner.writeAgent('narrow', agentFile('narrow', 'lab.count'));
    suite.model.script(calls('lab.schema', { shelf: 1 }), says('Noted.'));
    await owner.ask('Go.', { agentId: 'narrow' });
    expect(suite.model.requests[0]!.tools).toHaveLength(1);
    expect(heard('tool')[0]).toContain('not-granted');
    expect(ran).toEqual([]);
  });

  it("keeps the owner's own tools from every model", async () => {
    suite.model.script(calls('lab.mine'), says('Noted.'));
    await owner.ask('Go.');
    expect(JSON.stringify(suite.model.requests[0]!.tools)).not.toContain('lab__mine');
    expect(heard('tool')[0]).toContain('unknown-tool');
    expect(await owner.call('lab.mine')).toEqual({ ok: true, output: 'mine done' });
  });

  it('gives a delegate neither a session tool nor one that can be remembered', async () => {
    const ownerRequest = { id: 'r', text: 'Go.', expiresAt: Date.now() + 60_000 };
    const facts = {
      agentId: 'assistant',
      conversationId: 'c',
      ownerRequest,
      sessionTools: ['lab.live'],
      delegationDepth: 1,
    };
    const call = (tool: string) =>
      suite.server.app.get(ToolGate).call(tool, {}, { kind: 'agent', granted: [tool], callId: 'k', facts });
    expect(await call('lab.live')).toMatchObject({ reason: 'session-not-authorized' });
    expect(await call('lab.send')).toMatchObject({ reason: 'tool-error' });
  });
});

describe('a call', () => {
  it('gets its arguments parsed, from either kind of schema', async () => {
    expect(await owner.call('lab.count')).toEqual({ ok: true, output: { n: 3 } });
    expect(await owner.call('lab.schema', { shelf: 2 })).toMatchObject({ ok: true });
    expect((await owner.call('lab.count', { n: 'x' })).message).toContain('n: Invalid input');
  });

  it('reports a throw, a timeout and a refusal in words', async () => {
    expect(await owner.call('lab.crash')).toEqual({
      ok: false,
      reason: 'tool-error',
      message: 'The kettle is empty.',
    });
    expect((await owner.call('lab.slow')).message).toContain('0.05 s');
    expect((await owner.call('lab.declines')).message).toBe('There is no such shelf.');
  });

  it('can be gated by its rule, whose reason is on the card', async () => {
    expect(await owner.call('lab.from_auto', { tier: 'auto' })).toMatchObject({ ok: true });
    const { actionId } = await owner.call('lab.from_auto', { tier: 'gated' });
    expect((await owner.get(`/api/approvals/${actionId}`)).preview).toMatch(
      /"tier": "gated"[^]*The rule said so\.$/,
    );
  });

  it('of a session tool runs while the owner is asking, and not half an hour later', async () => {
    const { conversationId } = await agentCalls('live');
    expect(ran[0]!.ctx).toMatchObject({
      agentId: 'assistant',
      conversationId,
      ownerRequest: { text: 'Go.' },
    });

    suite.model.script(() => {
      suite.clock.passHours(0.6);
      return calls('lab__live');
    }, says('Noted.'));
    await owner.ask('Go.');
    expect(heard('tool')[0]).toContain('session-not-authorized');
    expect(names()).toEqual(['live']);
  });
});

describe('the calls of one step', () => {
  it('carry on after a failure, unless the failed tool is sequential', async () => {
    suite.model.script(
      together(calls('lab__crash'), calls('lab__count'), calls('lab__first'), calls('lab__count')),
      says('Noted.'),
    );
    await owner.ask('Go.');
    expect(names()).toEqual(['crash', 'count', 'first']);
    expect(heard('tool')[3]).toContain('skipped');
  });

  it('end at one that waits for the owner, even if the model asks for more', async () => {
    suite.model.script(
      together(calls('lab__question'), calls('lab__count')),
      together(says('Your call.'), calls('lab__count')),
    );
    expect(await owner.ask('Go.')).toMatchObject({ status: 'done', text: 'Your call.' });
    expect(suite.model.requests[1]).toMatchObject({ tool_choice: 'none' });
    expect(names()).toEqual(['question']);
  });
});

describe('an output', () => {
  it('with an image shows it to the next model call alone, and stores none', async () => {
    const { conversationId } = await agentCalls('camera');
    suite.model.script(says('Fine.'));
    await owner.ask('And?', { conversationId });
    const hasImage = suite.model.requests.map((request) =>
      JSON.stringify(request).includes(PNG.toString('base64')),
    );
    expect(hasImage).toEqual([false, true, false]);
    expect(JSON.stringify(await suite.server.sql('select * from steward.tool_calls'))).not.toContain('iVBOR');
  });

  it('with NUL or half a surrogate pair is stored clean, and the tool runs once (field fault 21)', async () => {
    expect(await agentCalls('odd')).toMatchObject({ status: 'done' });
    expect(JSON.parse(heard('tool')[0]!)).toEqual({
      'k\uFFFD': 'a\uFFFDb',
      half: '\uFFFD',
      literal: String.raw`\u0000`,
    });
    expect(names()).toEqual(['odd']);
  });

  it('that cannot be stored is not passed off as a failure', async () => {
    expect(await owner.call('lab.knot')).toEqual({
      ok: true,
      output: expect.stringContaining('could not be kept'),
    });
  });

  it('that is very long reaches the model cut, and says so', async () => {
    await agentCalls('flood');
    expect(heard('tool')[0]).toMatch(/^x{39999}…\n.*500000 characters/);
  });
});
