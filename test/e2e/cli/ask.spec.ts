import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { startCli, tempFolder } from '../../harness/index.js';
import { calls, held, says, status } from '../../harness/model.js';
import { PIXEL, useSteward } from './steward.js';

const steward = useSteward();
const { run, json } = steward;
const lastRequest = () => JSON.stringify(steward.model.requests.at(-1));

describe('ask', () => {
  it('answers in the documented shape, and continues a conversation', async () => {
    steward.model.script(says('Tuesday.'), says('The green one.'));
    const first = await json(['ask', 'assistant', 'When is bin day?']);
    const { conversationId, runId } = first.value;

    expect(first).toEqual({
      status: 0,
      value: { conversationId: expect.any(String), runId, status: 'done', text: 'Tuesday.', actionIds: [] },
    });
    expect((await json(['runs', 'show', runId])).value).toEqual({ status: 'done', text: 'Tuesday.' });

    const second = await run(['ask', 'assistant', '-', '--conversation', conversationId], 'Which bin?\n');
    expect(second).toMatchObject({ status: 0, stdout: 'The green one.\n', stderr: '' });
    expect(lastRequest()).toMatch(/When is bin day\?.*Tuesday\..*Which bin\?/);
  });

  it('exits 1 when the run fails, in the same shape', async () => {
    steward.model.script(status(400, 'That model is retired'));

    expect(await json(['ask', 'assistant', 'Hello'])).toMatchObject({
      status: 1,
      value: { status: 'failed', text: expect.stringContaining('That model is retired'), actionIds: [] },
    });
  });

  it('exits 1 for an agent that does not exist', async () => {
    expect(await json(['ask', 'butler', 'Hello'])).toEqual({
      status: 1,
      value: { ok: false, reason: 'refused', message: expect.stringContaining('butler') },
    });
  });

  it('stops the run at Ctrl-C', async () => {
    const reply = held(says('Too late.'));
    steward.model.script(reply);
    const cli = startCli(['ask', 'assistant', 'Count the stars', '--json'], steward.server);
    await reply.reached;

    expect(await cli.signal('SIGINT')).toBe(1);
    expect(JSON.parse(cli.stdout).status).toBe('stopped');
  });

  it('attaches an image, and sends nothing if a file is not one', async () => {
    const folder = await tempFolder();
    await writeFile(join(folder, 'dot.png'), PIXEL);
    await writeFile(join(folder, 'list.png'), 'eggs, flour');
    const askWith = (name: string) =>
      run(['ask', 'assistant', 'What is this?', '--image', join(folder, name)]);

    expect(await askWith('list.png')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/Cannot attach .*list\.png/),
    });
    expect(steward.model.requests).toEqual([]);

    steward.model.script(says('A dot.'));
    await askWith('dot.png');
    expect(lastRequest()).toContain(PIXEL.toString('base64'));
  });

  it("does not let a model's words drive the terminal, and gives a script the exact text", async () => {
    const text = 'Hi\x1b]0;title\x07 \u202egnp.sh';
    steward.model.always(says(text));

    expect((await run(['ask', 'assistant', 'Hello'])).stdout).toBe(
      'Hi\\u001b]0;title\\u0007 \\u202egnp.sh\n',
    );
    expect((await json(['ask', 'assistant', 'Hello'])).value.text).toBe(text);
  });
});

describe('looking back', () => {
  it('lists, traces and searches what happened', async () => {
    steward.model.script(calls('memory__note', { text: 'Quinces ripen in October' }), says('Noted.'));
    const { conversationId, runId } = (await json(['ask', 'assistant', 'Remember the quinces'])).value;

    expect((await json(['runs', 'list', '--limit', '1'])).value).toMatchObject([
      { id: runId, status: 'done' },
    ]);
    expect((await run(['runs', 'trace', runId])).stdout).toMatch(
      /Step 1: scripted.*→ memory\.note.*✓.*Step 2.*Noted\./s,
    );
    expect((await run(['conversations', 'list'])).stdout).toMatch(
      new RegExp(`${conversationId}.*Remember the quinces`),
    );
    expect((await run(['conversations', 'show', conversationId])).stdout).toMatch(
      /^You, .*quinces.*assistant, .*Noted\.\n$/s,
    );
    expect((await json(['conversations', 'search', 'quinces'])).value).toMatchObject([{ conversationId }]);
  });

  it('shows a run in flight, and stops it', async () => {
    const reply = held(says('Too late.'));
    steward.model.script(reply);
    const { runId } = (
      await steward.server.api.post('/api/messages').send({ agentId: 'assistant', text: 'Go' })
    ).body;
    await reply.reached;

    expect((await json(['runs', 'show', runId])).value).toEqual({ status: 'running', text: '' });
    expect((await json(['runs', 'stop', runId])).status).toBe(0);
    expect((await json(['runs', 'show', runId, '--wait'])).value.status).toBe('stopped');
  });

  it('lists the agents, and shows the file of one', async () => {
    expect((await run(['agents', 'list'])).stdout).toMatch(/^assistant +ready +scripted/m);
    expect((await run(['agents', 'show', 'assistant'])).stdout).toMatch(/host\.exec.*---\n.*overview/s);
  });
});
