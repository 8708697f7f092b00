import { expect, it } from '@jest/globals';
import { type PolicyCalls, PolicyHandlers, ProposalsAreaProvider } from '#libs/approvals';
import { DbAreaProvider } from '#libs/database';
import { type HostCall, LiveEvents } from '#libs/kernel';
import type { CreateProposalResult, Proposal } from '#libs/plugin-sdk';
import { chatSuite } from '../../harness/chat-suite.js';
import { runCli } from '../../harness/index.js';

const suite = chatSuite([]);

const rule = (sender: string) => ({
  matcher: { sender },
  action: 'archive',
  why: 'You never open it, café.',
});
const decide = (id: string, verb: string) => suite.server.api.post(`/api/proposals/${id}/${verb}`);

function made(result: CreateProposalResult) {
  if (!result.ok) throw new Error(result.message);
  return result.proposal;
}

function plugin(name: string, policies?: PolicyCalls, call: HostCall = {}) {
  const { app } = suite.server;
  if (policies) app.get(PolicyHandlers).register(name, policies);
  const proposals = app.get(ProposalsAreaProvider).viewFor({ name }, call);
  return {
    proposals,
    db: app.get(DbAreaProvider).viewFor({ name, schema: name }, call),
    propose: async (sender: string) => made(await proposals.proposePolicy(null, rule(sender))).id,
  };
}

it('takes provenance from the call and not from the plugin, and keeps secrets out', async () => {
  const untrusted = [{ kind: 'mail' as const, tool: 'post.read' }];
  const call = {
    agentId: 'clerk',
    conversationId: 'c1',
    provenance: () => ({ runId: 'r1', step: 1, untrusted }),
  };
  const { proposals } = plugin('post', undefined, call);
  const forged = { ...rule('a'), plugin: 'bank', params: { key: suite.server.token } };

  expect(made(await proposals.proposePolicy({ agentId: 'owner' }, forged))).toMatchObject({
    payload: { plugin: 'post', kind: 'archive', params: { key: '‹secret:STEWARD_TOKEN›' } },
    provenance: { agentId: 'clerk', conversationId: 'c1', runId: 'r1', sources: untrusted },
    untrusted: true,
  });
  expect(made(await proposals.proposePolicy(null, rule('b')))).toMatchObject({
    provenance: { agentId: null, runId: null },
    untrusted: true,
  });
});

it('refuses a rule that is malformed, huge or one too many', async () => {
  const { proposals, propose } = plugin('flood');

  await expect(proposals.proposePolicy(null, { ...rule('a'), why: '' })).rejects.toThrow(/why:/);
  await expect(propose('x'.repeat(70_000))).rejects.toThrow('64 KiB');
  await propose('first');
  await suite.server.sql(
    `insert into steward.proposals
     select gen_random_uuid(), plugin, kind, n, payload, provenance, untrusted, state, created_at
     from steward.proposals, generate_series(2, 500) as n where plugin = 'flood'`,
  );
  await expect(propose('last')).rejects.toThrow('already has 500 proposals');
});

it('asks once, and not again for 90 days after a discard', async () => {
  const { proposals } = plugin('nag');
  const again = () => proposals.proposePolicy(null, rule('a'));
  const [first, second] = await Promise.all([again(), again()]);
  expect(second).toMatchObject({ ok: false, reason: 'duplicate', existing: made(first) });

  await decide(made(first).id, 'discard')
    .send({ reason: 'No.' })
    .expect(200, /"reason":"No."/);
  expect(await again()).toMatchObject({ ok: false, reason: 'discarded' });
  suite.clock.passHours(91 * 24);
  expect(await again()).toMatchObject({ ok: true });
});

it("commits or vanishes with the plugin's transaction, and is announced only then", async () => {
  const { db, proposals } = plugin('atomic');
  const news: string[] = [];
  suite.server.app.get(LiveEvents).subscribe(({ event }) => news.push(event.type));
  const failing = db.transaction(async (tx) => {
    await proposals.proposePolicy(null, rule('lost'), tx);
    throw new Error('Changed my mind.');
  });
  await expect(failing).rejects.toThrow('Changed my mind.');
  expect([await proposals.countOpen(), news]).toEqual([0, []]);

  const { id, handle } = await db.transaction(async (tx) => {
    const proposal = made(await proposals.proposePolicy(null, rule('own'), tx, { announce: false }));
    expect(await proposals.keepItself(proposal.id, tx)).toMatchObject({ state: 'kept', decidedBy: 'auto' });
    await suite.server.api.get(`/api/proposals/${proposal.id}`).expect(404);
    await expect(plugin('thief').proposals.proposePolicy(null, rule('x'), tx)).rejects.toThrow(
      '`within` must',
    );
    return { id: proposal.id, handle: tx };
  });

  await suite.server.api.get(`/api/proposals/${id}`).expect(200, /"state":"kept".*"decidedBy":"auto"/);
  expect(news).toContain('proposals.changed');
  await expect(proposals.takeBack(id, { within: handle })).rejects.toThrow('still open');
  expect(await plugin('thief').proposals.takeBack(id)).toBeNull();
  expect(await proposals.takeBack(id, { reason: 'Undo' })).toMatchObject({
    state: 'discarded',
    reason: 'Undo',
  });
});

it.each<[string, PolicyCalls, RegExp]>([
  ['mute', {}, /has no policies\.apply/],
  ['broken', { apply: () => Promise.reject(new Error('Disk full.')) }, /Disk full/],
  ['unwilling', { apply: async () => ({ ok: false, note: 'No such folder.' }) }, /No such folder/],
])('stays open when the %s plugin does not apply it', async (name, policies, why) => {
  const { proposals, propose } = plugin(name, policies);
  const id = await propose('a');

  await decide(id, 'keep').expect(409, why);

  expect(await proposals.listOpen()).toMatchObject([{ id }]);
});

it("earns trust by five of the owner's keeps in a row, and loses it by a take-back", async () => {
  const followed: string[] = [];
  const { proposals, propose } = plugin('sorter', {
    apply: async ({ id }: Proposal) => void followed.push(id),
    revoke: async ({ id }: Proposal) => void followed.splice(followed.indexOf(id), 1),
    applied: async () => 12,
  });
  await proposals.keepItself(await propose('auto'));
  for (const sender of 'abcde') {
    const id = await propose(sender);
    const replies = await Promise.all([decide(id, 'keep'), decide(id, 'keep')]);
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200, 409]));
  }
  expect(await proposals.trackRecord('archive')).toEqual({ kept: 5, discarded: 0, trusted: true });
  await suite.server.api.get('/api/proposals/effects').expect(200, [{ plugin: 'sorter', applied: 12 }]);

  const taken = await runCli(
    ['proposals', 'take-back', followed[0]!, '--reason', 'Too eager', '--json'],
    suite.server,
  );

  expect(taken.json()).toMatchObject({ state: 'discarded', reason: 'Too eager' });
  expect(followed).toHaveLength(4);
  expect(await proposals.trackRecord('archive')).toEqual({ kept: 0, discarded: 1, trusted: false });
});
