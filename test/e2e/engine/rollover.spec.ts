import { expect, it } from '@jest/globals';
import { chatSuite } from '../../harness/chat-suite.js';
import { calls, says, status, together } from '../../harness/model.js';
import { agentFile } from '../../harness/owner.js';
import { lab, throwing } from './lab.js';

const TOO_LONG = status(400, "This model's maximum context length is 4096 tokens.");

const { manifest, names } = lab(
  { read: {}, big: { execute: async () => 'y'.repeat(39_000) }, send: { tier: 'gated' } },
  {
    carryOver: {
      lines: async ({ reason }, { agentId }) => [
        `${agentId} was ${reason}`,
        'Remote: https://me:hunter2@git.example.test password=swordfish',
        ...Array.from({ length: 10 }, (_, index) => `Line ${index} ${'z'.repeat(300)}`),
      ],
    },
  },
);
const broken = { name: 'broken', version: '1', tools: [], carryOver: { lines: throwing('no lines') } };
const suite = chatSuite([manifest, broken]);
const { owner, heard } = suite;

it("opens on a note after three idle hours, with each plugin's lines in bounds", async () => {
  suite.model.script(says('Lisbon it is.'), says('We chose a city.'), says('Welcome back.'));
  const { conversationId } = await owner.ask('Book the crêperie in Lisbon.');
  suite.clock.passHours(3.1);
  expect(await owner.ask('Where were we?', { conversationId })).toMatchObject({
    conversationId,
    text: 'Welcome back.',
  });

  expect(heard('user', 1)[0]).toContain('Book the crêperie in Lisbon.');
  const [note, question] = heard('user');
  expect(question).toBe('Where were we?');
  expect(note).toContain('We chose a city.\n\nFrom lab:\nassistant was idle');
  expect(note).not.toMatch(/Lisbon|hunter2|swordfish|From broken/);
  expect(
    note!
      .split('From lab:\n')[1]!
      .split('\n')
      .map(({ length }) => length <= 200),
  ).toEqual(Array(8).fill(true));

  expect((await owner.transcript(conversationId)).map(({ carryOver }) => carryOver !== null)).toEqual([
    false,
    false,
    true,
    false,
  ]);
  const { items } = await owner.get('/api/conversations/search?q=creperie');
  expect(items).toMatchObject([{ conversationId, excerpt: 'Book the crêperie in Lisbon.' }]);
});

it('leaves alone an agent that never rolls over for idleness', async () => {
  await owner.writeAgent('patient', agentFile('patient', '', 'idleRollover: never'));
  suite.model.script(says('One.'), says('Two.'));
  const { conversationId } = await owner.ask('First.', { agentId: 'patient' });
  suite.clock.passHours(1000);
  await owner.ask('Second.', { agentId: 'patient', conversationId });
  expect(heard('user')).toEqual(['First.', 'Second.']);
});

it('rolls over mid-run when the context grows too long, and keeps the request in view', async () => {
  suite.model.script(
    together(...Array.from({ length: 8 }, () => calls('lab__big'))),
    says('Read eight.'),
    says('All read.'),
  );
  expect(await owner.ask('Read them all.')).toMatchObject({ status: 'done', text: 'All read.' });
  expect(heard('user')).toEqual([
    expect.stringContaining('assistant was length'),
    expect.stringContaining('Read them all.'),
  ]);
  expect(JSON.stringify(suite.model.requests.at(-1)).length).toBeLessThan(80_000);
});

it.each([0, 1, 2])(
  'never parts a call from its result when step %i overflows (field fault 9)',
  async (step) => {
    suite.model.script(says('Hello.'));
    const { conversationId } = await owner.ask('Hi.');
    const replies = [together(calls('lab__read'), calls('lab__read')), calls('lab__read'), says('Finished.')];
    suite.model.script(
      ...replies.slice(0, step),
      TOO_LONG,
      says('Notes.'),
      ...replies.slice(step),
      says('Still fine.'),
    );
    expect(await owner.ask('Go.', { conversationId })).toMatchObject({ text: 'Finished.' });
    expect(await owner.ask('Carry on.', { conversationId })).toMatchObject({ text: 'Still fine.' });
    expect(names()).toEqual(['read', 'read', 'read']);
  },
);

it('reports on a call that was approved after it had rolled out of view', async () => {
  suite.model.script(calls('lab__send'), says('Notes.'), says('Morning.'), says('Sent at last.'));
  const run = await owner.ask('Send it.');
  suite.clock.passHours(5);
  await owner.ask('Good morning.', { conversationId: run.conversationId });
  expect(await owner.allow(run)).toMatchObject({ text: 'Sent at last.' });
  expect(heard('tool')).toEqual([]);
  expect(heard('user').at(-1)).toMatch(/Send it\.[^]*send done/);
});

it('falls back on the last lines when the provider refuses to write the note', async () => {
  suite.model.script(says('Porto, then.'), status(400, 'Filtered.'), says('Welcome back.'));
  const { conversationId } = await owner.ask('Pick a city.');
  suite.clock.passHours(4);
  expect(await owner.ask('Hello again.', { conversationId })).toMatchObject({ text: 'Welcome back.' });
  expect(heard('user')[0]).toContain('Owner: Pick a city.\nYou: Porto, then.');
});

it('fails a lone message that the model cannot hold, without a loop', async () => {
  suite.model.script(TOO_LONG);
  expect(await owner.ask('A very long letter.')).toMatchObject({ status: 'failed' });
  expect(suite.model.requests).toHaveLength(1);
});
