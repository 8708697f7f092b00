import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { eventually, spawnServer, startCli, tempFolder } from '../../harness/index.js';
import { calls, held, says, status, together } from '../../harness/model.js';
import { PIXEL, useSteward } from './steward.js';

const steward = useSteward();
const lastRequest = () => JSON.stringify(steward.model.requests.at(-1));
const ADDS_UP = calls('host__exec', { command: 'echo $((1200 + 34))' });

function startChat(args: string[] = [], server: Parameters<typeof startCli>[1] = steward.server) {
  const cli = startCli(['chat', ...args], server);
  return Object.assign(cli, {
    type: (line: string) => cli.process.stdin!.write(`${line}\n`),
    sees: (text: string | RegExp) => eventually(() => expect(cli.stdout).toMatch(text)),
    leave() {
      cli.process.stdin!.end();
      return cli.exited;
    },
  });
}

it('shows an answer while it is being written, and each word once', async () => {
  const reply = held(says('The tide ', 'turns ', 'at noon.'), { eventsFirst: 2 });
  steward.model.script(reply);
  const chat = startChat();

  chat.type('When does the tide turn?');
  await chat.sees('The tide');
  expect(chat.stdout).not.toMatch('noon');
  reply.release();

  expect(await chat.leave()).toBe(0);
  expect(chat.stdout).toMatch(/commands\.\nThe tide turns at noon\.\n+To carry on/);
});

it('keeps one conversation until /new, and outlives a failed run', async () => {
  steward.model.script(says('One.'), status(400, 'Out of order'), says('Three.'), says('Four.'));

  const { status: exit, stdout } = await steward.run(
    ['chat'],
    'first\nsecond\n/etc/hosts is third\n/new\nfourth\n',
  );

  expect(stdout).toMatch(/One\..*Out of order.*Three\..*Four\./s);
  expect(JSON.stringify(steward.model.requests[2])).toMatch(/One\..*hosts is third/);
  expect(lastRequest()).not.toMatch('One.');
  expect(exit).toBe(1);
});

it('stops the run at Ctrl-C, and goes on chatting', async () => {
  const reply = held(says('Never sent.'));
  steward.model.script(reply, says('Still here.'));
  const chat = startChat();
  chat.type('Count the stars');
  await reply.reached;

  chat.process.kill('SIGINT');
  await chat.sees(/stopped/i);
  chat.type('Are you there?');

  await chat.sees('Still here.');
  expect(await chat.signal('SIGTERM')).toBeNull();
});

it('attaches an image that was dropped on the terminal', async () => {
  const path = join(await tempFolder(), 'a dot.png');
  await writeFile(path, PIXEL);
  steward.model.script(says('A dot.'));

  await steward.run(['chat'], `/image ${path.replaceAll(' ', '\\ ')}\nWhat is this?\n`);

  expect(lastRequest()).toContain(PIXEL.toString('base64'));
});

describe('an approval', () => {
  it('is asked in place until the answer is clear, and then the run carries on', async () => {
    steward.model.script(together(says('Let me add.'), ADDS_UP), says('That makes it.'));

    const { stdout } = await steward.run(['chat'], 'Add it up\nyesterday\ny\n');

    expect(stdout).toMatch(
      /Let me add\..*asks to use host\.exec.*│ .*1200 \+ 34.*Approve\?.*Approve\?.*1234.*That makes it\./s,
    );
  });

  it('is rejected with a reason that reaches the agent', async () => {
    steward.model.script(ADDS_UP, says('Understood.'));

    await steward.run(['chat'], 'Add it up\nno, use the abacus\n');

    expect(lastRequest()).toMatch('use the abacus');
    expect(lastRequest()).not.toMatch('1234');
  });

  it('is withdrawn when it is decided elsewhere', async () => {
    steward.model.script(ADDS_UP, says('That makes it.'));
    const chat = startChat();
    chat.type('Add it up');
    await chat.sees('Approve?');

    const [{ id }] = (await steward.server.api.get('/api/approvals?state=pending')).body.items;
    await steward.server.api.post(`/api/approvals/${id}/approve`).send({}).expect(200);

    await chat.sees(/no longer waits.*That makes it\./s);
    expect(await chat.leave()).toBe(0);
  });

  it('stays pending when the input ends, and is asked again on return', async () => {
    steward.model.script(ADDS_UP, says('That makes it.'));
    const { conversationId } = (await steward.json(['chat'], 'Add it up\n')).value;
    expect((await steward.json(['approvals', 'list'])).value).toHaveLength(1);

    const { stdout } = await steward.run(['chat', '--conversation', conversationId], 'y\n');

    expect(stdout).toMatch(/Approve\?.*1234.*That makes it\./s);
  });

  it('survives a server that is killed while the question is open', async () => {
    const server = await spawnServer({ env: steward.model.env });
    steward.model.script(ADDS_UP, says('That makes it.'));
    const chat = startChat([], server);
    chat.type('Add it up');
    await chat.sees('Approve?');

    await server.kill9();
    chat.type('y');
    await chat.sees('Waiting for it to come back');
    await server.restart();

    await chat.sees(/1234.*That makes it\./s);
    expect(await chat.leave()).toBe(0);
  });
});
