import { beforeAll, describe, expect, it } from '@jest/globals';
import { calls, says } from '../../harness/model.js';
import { CLERK, postOffice } from '../../harness/post-office.js';
import { useSteward } from './steward.js';

const steward = useSteward({ plugins: [postOffice] });
const { run, json } = steward;

beforeAll(async () => {
  await steward.server.api.post('/api/agents').send(CLERK).expect(201);
});

async function askToSend(to: string) {
  steward.model.script(calls('post__send', { to }), says('Dealt with.'));
  return json(['ask', 'clerk', `Send it to ${to}`]);
}

it('lists plugins and tools in the documented shapes', async () => {
  expect((await json(['plugins', 'list'])).value).toContainEqual({
    name: 'post',
    version: '1.0.0',
    format: 'manifest',
    state: 'ok',
    isolation: 'built-in',
  });
  expect((await json(['tools', 'list'])).value).toContainEqual({
    name: 'post.send',
    tier: 'gated',
    plugin: 'post',
  });
  expect((await run(['tools', 'show', 'post.stamp'])).stdout).toMatch(/Prices a letter.*"grams"/s);
});

describe('tools call', () => {
  it('returns the output', async () => {
    expect(await json(['tools', 'call', 'post.stamp', '--args', '{"grams": 20}'])).toEqual({
      status: 0,
      value: { ok: true, output: { cents: 80 } },
    });
  });

  it.each([
    ['post.stamp', 'invalid-args'],
    ['post.pigeon', 'unknown-tool'],
  ])('exits 1 when %s is refused as %s', async (name, reason) => {
    expect(await json(['tools', 'call', name])).toEqual({
      status: 1,
      value: { ok: false, reason, message: expect.any(String) },
    });
  });

  it('asks even the owner before a gated effect, and lets them resolve an unknown outcome', async () => {
    const { value } = await json(['tools', 'call', 'post.wire']);
    const id = value.actionId;
    expect(value).toMatchObject({ ok: false, reason: 'approval-required' });

    expect(await json(['approvals', 'approve', id, '--wait'])).toMatchObject({
      status: 1,
      value: { state: 'unknown' },
    });
    expect((await run(['doctor'])).stdout).toMatch(`steward approvals show ${id}`);
    expect((await json(['approvals', 'resolve', id, 'failed'])).value).toEqual({ id, state: 'failed' });
  });
});

describe("an agent's request", () => {
  it('is listed until it is approved, once, and then the run finishes', async () => {
    const asked = await askToSend('Oslo');
    const [id] = asked.value.actionIds;
    expect(asked).toMatchObject({ status: 0, value: { status: 'awaiting-approval' } });
    expect((await json(['approvals', 'list'])).value).toEqual([
      { id, tool: 'post.send', state: 'pending', preview: 'Send a parcel to Oslo' },
    ]);

    expect(await json(['approvals', 'approve', id])).toEqual({ status: 0, value: { id, state: 'approved' } });

    expect((await json(['runs', 'show', asked.value.runId, '--wait'])).value).toEqual({
      status: 'done',
      text: 'Dealt with.',
    });
    expect(await json(['approvals', 'reject', id])).toEqual({ status: 1, value: { id, state: 'succeeded' } });
    expect((await json(['approvals', 'list'])).value).toEqual([]);
    expect((await json(['approvals', 'list', '--all'])).value[0]).toMatchObject({ id, state: 'succeeded' });
  });

  it('is shown with nothing hidden, and rejected with a reason', async () => {
    const { actionIds, runId } = (await askToSend('Riga\r\x1b[KO\u200bslo')).value;
    const [id] = actionIds;
    expect((await run(['approvals', 'show', id])).stdout).toContain(
      String.raw`│ Send a parcel to Riga\u000d\u001b[KO\u200bslo`,
    );

    expect((await json(['approvals', 'reject', id, '--reason', 'Wrong city'])).value).toEqual({
      id,
      state: 'rejected',
    });

    await run(['runs', 'show', runId, '--wait']);
    expect(JSON.stringify(steward.model.requests.at(-1))).toMatch('Wrong city');
  });

  it('takes its choices in a chat', async () => {
    steward.model.script(calls('post__send', { to: 'Bern' }), says('Dealt with.'));

    expect((await run(['chat', 'clerk'], 'Send it\ny\n7\n2\n')).stdout).toMatch(
      /Speed.*Speed.*fast parcel to Bern/s,
    );
  });

  it('takes a choice and a standing permission, which can be revoked', async () => {
    const [id] = (await askToSend('Lima')).value.actionIds;
    expect(await json(['approvals', 'approve', id, '--choice', 'speed=warp'])).toEqual({
      status: 1,
      value: { id, state: 'pending' },
    });

    const approved = await json([
      'approvals',
      'approve',
      id,
      '--choice',
      'speed=fast',
      '--remember',
      'always',
      '--wait',
    ]);
    expect(approved.value).toEqual({
      id,
      state: 'succeeded',
      output: 'fast parcel to Lima',
      text: 'Dealt with.',
    });

    const [permission] = (await json(['permissions', 'list'])).value;
    expect(permission).toMatchObject({ agentId: 'clerk', tool: 'post.send', conversationId: null });
    await run(['permissions', 'revoke', permission.id]);
    expect((await json(['permissions', 'list'])).value).toEqual([]);
  });
});
